//! Builds a solution from its own files, and not from its bundle, so that a debugger can show them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;

use super::{Compiler, stack_argument};
use crate::bundle::metadata;
use crate::fault::Fault;
use crate::settings::Edition;
use crate::{bundle, files};

pub(crate) struct Debuggable<'d> {
    pub entry: &'d Path,
    /// For a file that no manifest lists.
    pub edition: Edition,
    pub stack: u64,
    pub compiler: &'d Compiler,
    pub cache: &'d Path,
}

impl Debuggable<'_> {
    /// Leaves the binary in `folder` as `main`, a fixed path for an editor's launch configuration.
    pub fn build_into(&self, folder: &Path) -> Result<PathBuf> {
        let binary = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
        let _ = fs::remove_file(&binary);
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", files::shown(folder)))?;
        let Some(mut cargo) = bundle::cargo_for_program(self.entry, self.cache, "rustc")? else {
            let mut rustc = Command::new(&self.compiler.rustc);
            rustc.arg(self.entry).arg(format!("--edition={}", self.edition));
            self.run(rustc.args(["--crate-name=main", "-o"]).arg(&binary))?;
            return Ok(binary);
        };
        let messages =
            self.run(cargo.args(["--quiet", "--message-format=json-render-diagnostics", "--"]))?;
        for message in metadata::messages(&messages) {
            if let Message::CompilerArtifact(artifact) = message
                && let Some(executable) = artifact.executable
            {
                fs::copy(executable, &binary)?;
                // On Windows the symbols are in a file of their own, which is looked for beside it.
                for file in artifact.filenames.iter().filter(|it| it.extension() == Some("pdb")) {
                    fs::copy(file, folder.join(file.file_name().unwrap_or_default()))?;
                }
            }
        }
        ensure!(binary.is_file(), "Cargo reported no binary of {}", files::shown(self.entry));
        Ok(binary)
    }

    /// Runs a command that ends in rustc's flags. These hold whatever the user's profile says.
    fn run(&self, command: &mut Command) -> Result<Vec<u8>> {
        command.args(["-Cdebuginfo=2", "-Copt-level=0", "-Cstrip=none"]);
        let stack = stack_argument(&self.compiler.host, self.stack);
        command.args(stack.map(|argument| format!("-Clink-arg={argument}")));
        let output = command.output().context("cannot run the compiler")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            Fault::in_solution(errors.trim_start_matches("error: ").to_owned())
        );
        Ok(output.stdout)
    }
}
