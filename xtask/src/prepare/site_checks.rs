//! Checks, beside a build, for the ways in which the site's platform and compiler differ from ours.

use std::thread;

use anyhow::Result;

use crate::compile::too_new::VersionReport;
use crate::compile::{Compilation, Compiled, Portability};

/// What is known of a bundle that compiles for the site, as far as can be told.
pub struct SiteChecked<T> {
    /// It may still fail on this machine, as Unix's fast input for Baekjoon does on Windows.
    pub here: Compiled<T>,
    pub platform_warnings: Vec<String>,
    /// What it uses that the site's compiler lacks.
    pub version: VersionReport,
}

/// Runs `compile`, which is for this machine, and the checks for the site side by side.
pub fn beside<T>(
    compilation: &Compilation,
    compile: impl FnOnce() -> Result<Compiled<T>>,
) -> Result<Compiled<SiteChecked<T>>> {
    let (here, (on_site, version)) = thread::scope(|scope| {
        let checks = scope.spawn(|| (compilation.check_platform(), compilation.too_new()));
        (compile(), checks.join().expect("a check panicked"))
    });
    combine(here?, on_site, version)
}

/// Decides whether the bundle compiles for the site. Where it fails on both platforms, this
/// machine's errors are the ones to report, since the user's editor shows them too.
pub fn combine<T>(
    here: Compiled<T>,
    on_site: Result<Compiled<Portability>>,
    version: VersionReport,
) -> Result<Compiled<SiteChecked<T>>> {
    let checked = |here, portability: Portability| SiteChecked {
        here,
        platform_warnings: portability.warnings,
        version,
    };
    let errors = match here {
        Ok(made) => return Ok(on_site?.map(|portability| checked(Ok(made), portability))),
        Err(errors) => errors,
    };
    let Ok(Ok(portability)) = on_site else { return Ok(Err(errors)) };
    // An error with no line is the linker's, and nothing was linked for the site.
    let is_of_linker = errors.diagnostics.is_empty();
    if portability.is_proven && !is_of_linker {
        Ok(Ok(checked(Err(errors), portability)))
    } else {
        Ok(Err(portability.explained(errors)))
    }
}
