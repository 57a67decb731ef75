//! Finds and starts Cargo, rustc, clippy's driver and the C++ compiler.
//!
//! Each is started as an [`Invocation`], which runs only under the caller's [`Schedule`]. So
//! cancelling that ends every process of a build, down to the linker.
//!
//! [`Schedule`]: crate::base::process::Schedule

pub mod cargo;
mod compiler;
mod cpp;
mod invocation;
mod platform;
mod rustup;

pub use compiler::{Compiler, cfg_flags, identity, path_flag};
pub use cpp::CppCompiler;
pub use invocation::Invocation;
pub use platform::{Platform, stack_argument};
