//! Bundles, compiles and runs one example.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use xtask::run::{Outcome, Runner};

use crate::cache::Cache;
use crate::extract::{Example, Expectation};
use crate::project::Project;
use crate::{baseline, process};

const RUSTC_SECONDS: u64 = 300;
/// At this level, debug assertions and overflow checks are on, as in Cargo's `dev` profile.
const RUSTC_FLAGS: [&str; 5] =
    ["-Copt-level=0", "-Cdebuginfo=0", "-Cstrip=debuginfo", "-Ccodegen-units=1", "-Awarnings"];

pub enum Verdict {
    Pass,
    FailsUnderCargo { error: String },
    Failed(Failure),
}

pub struct Failure {
    /// `bundle`, `compile` or `run`.
    pub stage: &'static str,
    pub error: String,
}

pub struct Checked {
    pub verdict: Verdict,
    pub bundle_bytes: Option<usize>,
    pub bundling_time: Duration,
    /// The warnings that ladle printed.
    pub warnings: Vec<String>,
}

pub struct Checker {
    pub ladle: PathBuf,
    pub ladle_cache: PathBuf,
    pub ladle_seconds: u64,
    pub rustc: PathBuf,
    pub cache: Cache,
}

impl Checker {
    /// Works in `folder`, which is inside the project. Only a real failure leaves it behind, with
    /// `main.rs`, `bundle.rs` and `error.txt`.
    pub fn check(
        &self,
        example: &Example,
        project: &Project,
        folder: &Path,
        runner: &mut Runner,
    ) -> Result<Checked> {
        let bundled = self.bundle(&example.program, project, folder, runner)?;
        let mut bundle_bytes = None;
        let failure = match process::error_of(&bundled, Expectation::Succeeds) {
            Some(error) => Some(Failure { stage: "bundle", error }),
            None => {
                let bundle = fs::read_to_string(folder.join("bundle.rs"))?;
                bundle_bytes = Some(bundle.len());
                let edition = edition_in(&bundled.stderr).unwrap_or(&project.library.edition);
                self.compile_and_run(&bundle, edition, example.expectation, folder, runner)?
            }
        };
        let verdict = match failure {
            None => Verdict::Pass,
            Some(failure) => match baseline::error_of(example, project, &self.cache, runner)? {
                Some(error) => Verdict::FailsUnderCargo { error },
                None => Verdict::Failed(failure),
            },
        };
        match &verdict {
            Verdict::Failed(failure) => fs::write(folder.join("error.txt"), &failure.error)?,
            _ => fs::remove_dir_all(folder)?,
        }
        let warnings = bundled.stderr.lines().filter(|line| line.starts_with("warning:"));
        let warnings = warnings.map(str::to_owned).collect();
        Ok(Checked { verdict, bundle_bytes, bundling_time: bundled.wall, warnings })
    }

    /// Lets ladle fill its caches, so that the times of the examples are warm ones.
    pub fn warm_up(&self, project: &Project, runner: &mut Runner) -> Result<()> {
        let program = format!("extern crate {};\nfn main() {{}}\n", project.library.name);
        let folder = project.folder.join("warm-up");
        self.bundle(&program, project, &folder, runner)?;
        Ok(fs::remove_dir_all(folder)?)
    }

    /// With `--no-check`, ladle cannot hide a wrong cut by falling back to the unpruned bundle.
    fn bundle(
        &self,
        program: &str,
        project: &Project,
        folder: &Path,
        runner: &mut Runner,
    ) -> Result<Outcome> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("main.rs"), program)?;
        let (arguments, bundle) = (["bundle", "--no-check", "main.rs"], folder.join("bundle.rs"));
        let mut job = process::job(&self.ladle, &arguments, folder, bundle, self.ladle_seconds);
        job.environment = vec![
            ("LADLE_CACHE".into(), self.ladle_cache.display().to_string()),
            ("CARGO_TARGET_DIR".into(), project.target.display().to_string()),
            ("NO_COLOR".into(), "1".into()),
        ];
        runner.run(job)
    }

    fn compile_and_run(
        &self,
        bundle: &str,
        edition: &str,
        expectation: Expectation,
        folder: &Path,
        runner: &mut Runner,
    ) -> Result<Option<Failure>> {
        let (flags, expected) = (RUSTC_FLAGS.join(" "), format!("{expectation:?}"));
        let key = ["passed", &flags, edition, &expected, bundle];
        if self.cache.get(&key).is_some() {
            return Ok(None);
        }

        // The runner's folder is emptied for each example, and removed at the end.
        let binary = runner.fresh_folder("build")?.join(format!("main{EXE_SUFFIX}"));
        let stdout = runner.fresh_file("stdout")?;
        let mut job = process::job(&self.rustc, &RUSTC_FLAGS, folder, stdout, RUSTC_SECONDS);
        job.arguments.extend(["bundle.rs", "--edition", edition, "-o"].map(Into::into));
        job.arguments.push(binary.clone().into());
        if let Some(error) = process::error_of(&runner.run(job)?, Expectation::Succeeds) {
            return Ok(Some(Failure { stage: "compile", error }));
        }
        if expectation != Expectation::Compiles {
            let outcome = process::run_example(runner, &binary)?;
            if let Some(error) = process::error_of(&outcome, expectation) {
                return Ok(Some(Failure { stage: "run", error }));
            }
        }
        self.cache.insert(&key, "")?;
        Ok(None)
    }
}

/// The bundle's edition, from the summary line that ladle prints.
fn edition_in(stderr: &str) -> Option<&str> {
    let summary = stderr.lines().rfind(|line| line.contains(" bytes, "))?;
    summary.split(", ").find_map(|part| part.strip_prefix("edition "))
}
