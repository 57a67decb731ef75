//! ladle turns a contest solution and its libraries into one file to paste, and judges that file.
//!
//! Data moves one way, and only [`cli`] prints:
//!
//! ```text
//! workspace ─▶ bundle ─▶ compile ─▶ run ─▶ compare ─▶ cli
//! ```
//!
//! [`prepare`], [`judge`], [`stress`], [`import`] and [`submit`] compose those stages.

pub mod bundle;
mod cache;
mod cancel;
pub mod cli;
pub mod compare;
pub mod compile;
mod extension;
pub mod fault;
pub mod files;
pub mod import;
mod in_use;
mod isolate;
pub mod judge;
mod last_parsed;
pub mod leetcode;
mod lock;
pub mod net;
pub mod prepare;
pub mod run;
mod saved;
mod scaffold;
pub mod settings;
pub mod site;
mod sort;
pub mod stress;
pub mod submit;
pub mod text;
mod toolchain;
pub mod workspace;
