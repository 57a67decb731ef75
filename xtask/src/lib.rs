//! ladle turns a contest solution and its libraries into one file to paste, and judges that file.
//!
//! Each module imports only from those before it, and only [`cli`] prints:
//!
//! | Layer | Modules |
//! |---|---|
//! | Base | [`base`], [`toolchain`] |
//! | Bundling | [`syntax`], [`bundle`] |
//! | Running and comparing | [`run`], [`compare`], [`isolate`], [`leetcode`] |
//! | Problems | [`workspace`], [`import`], [`scaffold`] |
//! | Building | [`compile`], [`prepare`] |
//! | Judging | [`judge`], [`stress`] |
//! | Remote | [`net`], [`extension`], [`submit`], [`listen`] |
//! | Front end | [`cli`] |
//!
//! `docs/architecture.md` follows one problem through them.

mod base;
mod bundle;
mod cli;
mod compare;
mod compile;
mod extension;
mod import;
mod isolate;
mod judge;
mod leetcode;
mod listen;
mod net;
mod prepare;
mod run;
mod scaffold;
mod stress;
mod submit;
mod syntax;
mod toolchain;
mod workspace;

pub mod internals;

pub use cli::main;
