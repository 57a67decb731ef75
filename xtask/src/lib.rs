//! ladle turns a contest solution and its libraries into one file to paste, and judges that file.
//!
//! Data moves one way, and only [`cli`] prints:
//!
//! ```text
//! workspace ─▶ bundle ─▶ compile ─▶ run ─▶ compare ─▶ cli
//! ```
//!
//! [`prepare`], [`judge`], [`stress`], [`import`] and [`submit`] compose those stages.

mod bundle;
mod cache;
mod cancel;
mod cli;
mod compare;
mod compile;
mod extension;
mod fault;
mod files;
mod import;
mod in_use;
mod isolate;
mod judge;
mod leetcode;
mod listen;
mod lock;
mod net;
mod prepare;
mod process;
mod run;
mod saved;
mod scaffold;
mod settings;
mod site;
mod sort;
mod stress;
mod submit;
mod syntax;
mod text;
mod toolchain;
mod workspace;

pub mod internals;

pub use cli::main;
