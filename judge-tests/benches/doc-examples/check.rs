//! Bundles, compiles and runs one example.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use judge_tests::oracle::{self, CallGraph};
use xtask::internals::{Outcome, Runner};

use crate::cache::Cache;
use crate::extract::{Example, Expectation};
use crate::project::Project;
use crate::{baseline, process};

const RUSTC_SECONDS: u64 = 300;
/// With the oracle's flags, debug assertions and overflow checks are on, as in Cargo's `dev` profile.
const RUSTC_FLAGS: [&str; 3] = ["-Cdebuginfo=0", "-Cstrip=debuginfo", "-Awarnings"];

pub enum Verdict {
    Pass,
    /// It passes, and the oracle finds no difference.
    Compared,
    /// It passes, but the oracle has nothing to compare it with, as the whole bundle fails.
    NoWholeBundle {
        error: String,
    },
    FailsUnderCargo {
        error: String,
    },
    Failed(Failure),
}

pub struct Failure {
    /// `bundle`, `compile`, `run` or `oracle`.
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
    pub asks_oracle: bool,
    pub rustc: PathBuf,
    pub cache: Cache,
}

/// The pruned bundle of an example, which is `bundle.rs` in `folder`.
struct Bundle<'b> {
    text: &'b str,
    edition: &'b str,
    project: &'b Project,
    folder: &'b Path,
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
        fs::create_dir_all(folder)?;
        fs::write(folder.join("main.rs"), &example.program)?;
        let bundled = self.bundle(&[], "bundle.rs", project, folder, runner)?;
        let mut bundle_bytes = None;
        let mut verdict = match process::error_of(&bundled, Expectation::Succeeds) {
            Some(error) => Verdict::Failed(Failure { stage: "bundle", error }),
            None => {
                let text = fs::read_to_string(folder.join("bundle.rs"))?;
                bundle_bytes = Some(text.len());
                let edition = edition_in(&bundled.stderr).unwrap_or(&project.edition);
                let bundle = Bundle { text: &text, edition, project, folder };
                self.verdict_on(&bundle, example.expectation, runner)?
            }
        };
        if matches!(verdict, Verdict::Failed(_))
            && let Some(error) = baseline::error_of(example, project, &self.cache, runner)?
        {
            verdict = Verdict::FailsUnderCargo { error };
        }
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
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("main.rs"), program)?;
        self.bundle(&[], "bundle.rs", project, &folder, runner)?;
        Ok(fs::remove_dir_all(folder)?)
    }

    /// Bundles the folder's `main.rs` into its `file`. With `--no-check`, ladle cannot hide a wrong
    /// cut by falling back to the unpruned bundle.
    fn bundle(
        &self,
        flags: &[&str],
        file: &str,
        project: &Project,
        folder: &Path,
        runner: &mut Runner,
    ) -> Result<Outcome> {
        let (arguments, bundle) =
            ([&["bundle", "--no-check", "main.rs"], flags].concat(), folder.join(file));
        let mut job = process::job(&self.ladle, &arguments, folder, bundle, self.ladle_seconds);
        job.environment = vec![
            ("LADLE_CACHE".into(), self.ladle_cache.display().to_string()),
            ("CARGO_TARGET_DIR".into(), project.target.display().to_string()),
            ("NO_COLOR".into(), "1".into()),
        ];
        runner.run(job)
    }

    fn verdict_on(
        &self,
        bundle: &Bundle,
        expectation: Expectation,
        runner: &mut Runner,
    ) -> Result<Verdict> {
        let flags = [&RUSTC_FLAGS[..], &oracle::RUSTC_FLAGS].concat().join(" ");
        let expected = format!("{expectation:?}");
        let key = |stage: &'static str| [stage, &flags, bundle.edition, &expected, bundle.text];
        if self.asks_oracle && self.cache.get(&key("compared")).is_some() {
            return Ok(Verdict::Compared);
        }
        if !self.asks_oracle && self.cache.get(&key("passed")).is_some() {
            return Ok(Verdict::Pass);
        }

        // The runner's folders are emptied for each example, and removed at the end.
        let built = runner.fresh_folder("build")?;
        if let Some(error) = self.compile(bundle, "bundle.rs", "link,obj", &built, runner)? {
            return Ok(Verdict::Failed(Failure { stage: "compile", error }));
        }
        if expectation != Expectation::Compiles {
            let outcome = process::run_example(runner, &built.join(format!("main{EXE_SUFFIX}")))?;
            if let Some(error) = process::error_of(&outcome, expectation) {
                return Ok(Verdict::Failed(Failure { stage: "run", error }));
            }
        }
        self.cache.insert(&key("passed"), "")?;
        if !self.asks_oracle {
            return Ok(Verdict::Pass);
        }
        let verdict = self.ask_oracle(bundle, &call_graph(&built)?, runner)?;
        if matches!(verdict, Verdict::Compared) {
            self.cache.insert(&key("compared"), "")?;
        }
        Ok(verdict)
    }

    /// Makes `whole.rs`, and compares its calls with those of the pruned bundle.
    fn ask_oracle(
        &self,
        bundle: &Bundle,
        pruned: &CallGraph,
        runner: &mut Runner,
    ) -> Result<Verdict> {
        let bundled =
            self.bundle(&["--no-prune"], "whole.rs", bundle.project, bundle.folder, runner)?;
        let built = runner.fresh_folder("whole")?;
        let error = match process::error_of(&bundled, Expectation::Succeeds) {
            None => self.compile(bundle, "whole.rs", "obj", &built, runner)?,
            error => error,
        };
        if let Some(error) = error {
            return Ok(Verdict::NoWholeBundle { error });
        }
        let differences = pruned.differences_from(&call_graph(&built)?);
        if differences.is_empty() {
            return Ok(Verdict::Compared);
        }
        let error = differences.iter().map(|line| format!("error: {line}\n")).collect();
        Ok(Verdict::Failed(Failure { stage: "oracle", error }))
    }

    /// Compiles a `file` beside the bundle into the folder `built`, and gives any error.
    fn compile(
        &self,
        bundle: &Bundle,
        file: &str,
        emit: &str,
        built: &Path,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let own = [file, "--edition", bundle.edition, "--emit", emit, "--out-dir"];
        let arguments = [&RUSTC_FLAGS[..], &oracle::RUSTC_FLAGS, &own].concat();
        let stdout = runner.fresh_file("stdout")?;
        let mut job = process::job(&self.rustc, &arguments, bundle.folder, stdout, RUSTC_SECONDS);
        job.arguments.push(built.into());
        Ok(process::error_of(&runner.run(job)?, Expectation::Succeeds))
    }
}

fn call_graph(built: &Path) -> Result<CallGraph> {
    Ok(CallGraph::read(&fs::read(built.join("main.o"))?)?)
}

/// The bundle's edition, from the summary line that ladle prints.
fn edition_in(stderr: &str) -> Option<&str> {
    let summary = stderr.lines().rfind(|line| line.contains(" bytes, "))?;
    summary.split(", ").find_map(|part| part.strip_prefix("edition "))
}
