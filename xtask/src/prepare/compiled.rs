//! What the compiler makes of a bundle, with the code's errors apart from all others.

use std::path::PathBuf;

use anyhow::Result;

use crate::compile::{self, Errors};
use crate::fault::Diagnostic;

pub type Compiled<T> = Result<T, Errors>;

pub struct Binary {
    pub path: PathBuf,
    pub lints: Vec<Diagnostic>,
}

pub fn typed<T>(result: Result<T>) -> Result<Compiled<T>> {
    result.map(Ok).or_else(|error| error.downcast().map(Err))
}

pub fn binary(result: Result<(compile::Binary, Vec<Diagnostic>)>) -> Result<Compiled<Binary>> {
    typed(result.map(|(binary, lints)| Binary { path: binary.path, lints }))
}
