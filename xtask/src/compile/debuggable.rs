//! Builds a solution from its own files, and not from its bundle, so that a debugger can show them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::base::fault::Fault;
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::toolchain::cargo::{BuildReport, Cargo, ListedProgram};
use crate::toolchain::{Compiler, Invocation, stack_argument};

pub struct Debuggable<'d> {
    pub entry: &'d Path,
    /// For a file that no manifest lists.
    pub edition: Edition,
    pub stack: u64,
    pub compiler: &'d Compiler,
    pub cache: &'d Path,
    pub schedule: &'d Schedule,
}

impl Debuggable<'_> {
    /// Leaves the binary in `folder` as `main`, a fixed path for an editor's launch configuration.
    pub fn build_into(&self, folder: &Path) -> Result<PathBuf> {
        let binary = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
        let _ = fs::remove_file(&binary);
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", files::shown(folder)))?;
        let Some(program) = ListedProgram::at(self.entry, self.cache, self.schedule)? else {
            let rustc = self.compiler.command(self.schedule).arg(self.entry);
            let rustc = rustc.arg(format!("--edition={}", self.edition)).arg("--crate-name=main");
            self.run(rustc.arg("-o").arg(&binary))?;
            return Ok(binary);
        };
        let cargo = Cargo::in_folder(&program.folder, self.schedule)
            .command(&["rustc", "--quiet", "--message-format=json-render-diagnostics"])
            .args(&program.selection)
            .arg("--");
        for artifact in BuildReport::read(&self.run(cargo)?).artifacts {
            if let Some(executable) = artifact.executable {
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
    fn run(&self, command: Invocation) -> Result<Vec<u8>> {
        let stack = stack_argument(&self.compiler.host, self.stack);
        let output = command
            .args(["-Cdebuginfo=2", "-Copt-level=0", "-Cstrip=none"])
            .args(stack.map(|argument| format!("-Clink-arg={argument}")))
            .output()
            .context("cannot run the compiler")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            Fault::in_solution(errors.trim_start_matches("error: ").to_owned())
        );
        Ok(output.stdout)
    }
}
