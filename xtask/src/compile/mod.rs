//! Compiles a bundle as its site would, and remembers the result by its content.

pub(crate) mod buffers;
mod cargo;
mod command;
mod compilation;
mod crates;
mod debuggable;
mod diagnostics;
mod emulation;
mod helper;
mod hints;
pub(crate) mod instrument;
mod originals;
mod platform;
pub(crate) mod probe;
mod relocator;
mod schedule;
pub(crate) mod sources;
mod standby;
pub(crate) mod store;
pub(crate) mod too_new;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::bundle::Bundle;
use crate::site::{Site, SiteBuild};

pub use crate::toolchain::Compiler;
pub(crate) use compilation::{Compilation, Portability};
pub(crate) use debuggable::Debuggable;
pub use diagnostics::{Errors, relocate};
pub(crate) use helper::{Helper, Linked};
pub(crate) use platform::stack_argument;
pub(crate) use relocator::Relocator;
pub(crate) use schedule::Schedule;
pub(crate) use standby::Standby;

/// A bundle, and all else that decides how it is compiled.
pub struct Unit<'u> {
    pub bundle: &'u Bundle,
    /// What the site appends to it.
    pub driver: &'u str,
    pub site: Option<&'u Site>,
    pub compiler: &'u Compiler,
    pub cache: &'u Path,
}

#[derive(Debug, Clone, Copy)]
pub struct Profile {
    /// An overflow panics, and so does a false `debug_assert!`.
    pub overflow_checks: bool,
    /// In bytes. Windows and macOS fix the main thread's stack when linking.
    pub stack: u64,
}

#[derive(Debug)]
pub struct Binary {
    pub path: PathBuf,
    /// It was compiled just now.
    pub fresh: bool,
}

impl Unit<'_> {
    /// Fails with [`Errors`] if the bundle does not compile.
    pub fn check(&self) -> Result<()> {
        self.as_known().check(None).map(drop)
    }

    /// Fails with [`Errors`] if the bundle does not compile.
    pub fn build(&self, profile: Profile) -> Result<Binary> {
        Ok(self.as_known().build(profile)?.0)
    }

    fn as_known(&self) -> Compilation<'_> {
        let Unit { bundle, driver, site, compiler, cache } = *self;
        let build = site.map(SiteBuild::known).unwrap_or_default();
        let schedule = Schedule::default();
        Compilation { bundle, driver, site, build, compiler, cache, schedule }
    }
}
