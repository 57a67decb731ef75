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

use std::path::PathBuf;

pub use crate::toolchain::Compiler;
pub(crate) use compilation::{Compilation, Portability};
pub(crate) use debuggable::Debuggable;
pub use diagnostics::{Errors, relocate};
pub(crate) use helper::{Helper, Linked};
pub(crate) use platform::stack_argument;
pub(crate) use relocator::Relocator;
pub(crate) use schedule::Schedule;
pub(crate) use standby::Standby;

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
}
