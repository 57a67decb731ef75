//! Has Cargo run the build scripts, and takes what they set.

use anyhow::{Context, Result, bail};
use cargo_metadata::Message;

use super::{CrateId, Graph, SOLUTION, cargo_in, complaint};

impl Graph {
    /// Whether the crate has a build script that has not been run.
    pub fn awaits_script(&self, id: CrateId) -> bool {
        self.crates[id].has_build_script && !self.crates[id].env.contains_key("OUT_DIR")
    }

    /// Runs every build script, and fails if that of `needed` does. Nothing is cached here, since
    /// only Cargo knows when a script must run again.
    pub fn run_scripts(&mut self, needed: CrateId) -> Result<()> {
        let solution = &self.crates[SOLUTION];
        let mut cargo = cargo_in(&solution.folder);
        cargo.args(["check", "--release", "--keep-going", "--message-format=json"]);
        cargo.args(["-p", &solution.package_id]);
        if let Some(program) = self.program(&solution.root) {
            cargo.arg(format!("--{}={}", program.kind, program.name));
        }
        // The solution itself may not compile yet. That is reported later, and better.
        let output = cargo.output().context("cannot run `cargo`")?;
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
