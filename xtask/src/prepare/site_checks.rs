//! Checks, beside a build, for the ways in which the site's platform and compiler differ from ours.

use std::thread;

use anyhow::Result;

use crate::compile::too_new::Verdict;
use crate::compile::{Compilation, Errors, Portability};

/// What the compiler made of a bundle that compiles for the site, as far as can be told.
pub struct Compiled<T> {
    /// It may still fail on this machine, as Unix's fast input for Baekjoon does on Windows.
    pub made: Result<T, Errors>,
    pub warnings: Vec<String>,
    /// What it uses that the site's compiler lacks.
    pub version: Verdict,
}

impl<T> Compiled<T> {
    pub fn unchecked(made: T) -> Self {
        Compiled { made: Ok(made), warnings: Vec::new(), version: Verdict::default() }
    }

    /// Runs `compile`, which is for this machine, and the checks for the site side by side.
    pub fn with_site_checks(
        compilation: &Compilation,
        compile: impl FnOnce() -> Result<T>,
    ) -> Result<Self> {
        let (made, (portability, version)) = thread::scope(|scope| {
            let checks = scope.spawn(|| (compilation.check_platform(), compilation.too_new()));
            (compile(), checks.join().expect("a check panicked"))
        });
        let errors = match made {
            Ok(made) => {
                return Ok(Compiled { made: Ok(made), warnings: portability?.warnings, version });
            }
            Err(error) => error.downcast::<Errors>()?,
        };
        match portability {
            // An error with no line is the linker's, and nothing was linked for the site.
            Ok(Portability { is_proven: true, warnings, .. }) if !errors.diagnostics.is_empty() => {
                Ok(Compiled { made: Err(errors), warnings, version })
            }
            Ok(portability) => Err(portability.explained(errors).into()),
            Err(_) => Err(errors.into()),
        }
    }
}
