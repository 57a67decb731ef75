//! Runs `cargo check`, to learn what the build scripts set or whether Cargo accepts the solution.

use std::path::PathBuf;
use std::process::Output;

use anyhow::{Context, Result, bail};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;

use super::{CrateId, Graph, SOLUTION, cargo_in};
use crate::files;
use crate::text::complaint;

/// What Cargo makes of a solution.
pub enum CargoCheck {
    Accepted,
    /// With the file and the line of each error.
    Rejected(Vec<(PathBuf, usize)>),
    /// No manifest lists it as a program, or Cargo does not run.
    Unknown,
}

impl Graph {
    fn check(&self) -> Result<Output> {
        let solution = &self.crates[SOLUTION];
        let mut cargo = cargo_in(&solution.folder);
        cargo.args(["check", "--release", "--keep-going", "--message-format=json"]);
        cargo.args(["-p", &solution.package_id]);
        if let Some(program) = self.program(&solution.root) {
            cargo.arg(format!("--{}={}", program.kind, program.name));
        }
        cargo.output().context("cannot run `cargo`")
    }

    pub fn check_solution(&self) -> CargoCheck {
        let listed = self.program(&self.crates[SOLUTION].root);
        let Some(Ok(output)) = listed.map(|_| self.check()) else { return CargoCheck::Unknown };
        if output.status.success() {
            return CargoCheck::Accepted;
        }
        let mut places = Vec::new();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            let Message::CompilerMessage(said) = message else { continue };
            if said.message.level == DiagnosticLevel::Error {
                let spans = said.message.spans.into_iter().filter(|span| span.is_primary);
                let file = |name| files::tidied(&self.workspace.join(name));
                places.extend(spans.map(|span| (file(span.file_name), span.line_start)));
            }
        }
        CargoCheck::Rejected(places)
    }

    /// Whether the crate has a build script that has not been run.
    pub fn awaits_script(&self, id: CrateId) -> bool {
        self.crates[id].has_build_script && !self.crates[id].env.contains_key("OUT_DIR")
    }

    /// Runs every build script, and fails if that of `needed` does. Nothing is cached here, since
    /// only Cargo knows when a script must run again.
    pub fn run_scripts(&mut self, needed: CrateId) -> Result<()> {
        // The solution itself may not compile yet. That is reported later, and better.
        let output = self.check()?;
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            let Message::BuildScriptExecuted(script) = message else { continue };
            let crates = self.crates.iter_mut();
            for krate in crates.filter(|krate| krate.package_id == script.package_id.repr) {
                krate.cfgs.clone_from(&script.cfgs);
                krate.env.extend(script.env.iter().cloned());
                krate.env.insert("OUT_DIR".to_owned(), script.out_dir.to_string());
            }
        }
        if self.awaits_script(needed) {
            let package = &self.crates[needed].package;
            bail!("the build script of {package} did not run:\n{}", complaint(&output.stderr));
        }
        Ok(())
    }
}
