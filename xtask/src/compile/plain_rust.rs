//! Compiles one Rust file that belongs to no package, as Baekjoon would.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::process::Schedule;
use crate::toolchain::{Compiler, stack_argument};

/// The binary, with a stack of `stack` bytes, or else the compiler's messages.
pub fn build(
    compiler: &Compiler,
    source: &Path,
    stack: u64,
    cache: &Path,
    schedule: &Schedule,
) -> Result<Result<PathBuf, String>> {
    let name = Path::new("main").with_extension(env::consts::EXE_EXTENSION);
    let flags = ["--edition=2021", "-O", "--crate-name=main", "--cap-lints=allow"];
    let mut flags = flags.map(str::to_owned).to_vec();
    flags.extend(stack_argument(&compiler.host, stack).map(|it| format!("-Clink-arg={it}")));
    let compile_in = |folder: &Path| {
        let command = compiler.command(schedule).args(&flags);
        let output = command.args([source, Path::new("-o"), &folder.join(&name)]).output();
        let output = output.context("cannot run rustc")?;
        let messages = || String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(if output.status.success() { Ok(()) } else { Err(messages()) })
    };
    let entry =
        Entry::new(cache, Folder::Builds, flags.iter().chain([&compiler.identity]), schedule);
    let folder = entry.try_folder(|| Inputs::none().contents([source]), compile_in)?;
    Ok(folder.map(|folder| folder.join(&name)))
}
