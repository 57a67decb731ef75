//! Compiles a bundle as its site would, and remembers the result by its content.

pub mod buffers;
mod command;
mod compilation;
pub mod cpp;
mod crates;
mod debuggable;
mod diagnostics;
mod emulation;
mod helper;
mod hints;
pub mod instrument;
mod originals;
pub mod plain_rust;
pub mod probe;
mod relocator;
pub mod too_new;

use std::path::PathBuf;

use crate::base::fault::Diagnostic;

pub use compilation::{Compilation, Portability};
pub use debuggable::Debuggable;
pub use diagnostics::{Compiled, Errors, relocate};
pub use helper::{Helper, Linked, Route};
pub use relocator::Relocator;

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
    /// The compiler's warnings about the program's own code.
    pub lints: Vec<Diagnostic>,
}
