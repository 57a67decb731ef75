//! The program that prints an input for a seed and a size.

use std::path::PathBuf;
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, ensure};

use crate::judge::{Executable, Input};
use crate::run::Runner;
use crate::workspace::{Problem, Workspace};

/// The arguments that make the generator print one input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u64,
}

impl fmt::Display for GeneratorArgs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

pub(super) struct Generator(Executable);

impl Generator {
    /// Its file. `options` are those of `new` that the caller's job needs.
    pub fn find(problem: &Problem, options: &str) -> Result<PathBuf> {
        let name = &problem.name;
        let missing = || {
            format!("{name} has no gen.rs, gen.cpp or gen.py; `new {name} {options}` starts one")
        };
        problem.program("gen")?.with_context(missing)
    }

    pub fn build(workspace: &Workspace, problem: &Problem, path: PathBuf) -> Result<Self> {
        Ok(Generator(Executable::helper(workspace, problem, "generator", &path)?))
    }

    /// The file that it printed, and that file made ready for `solution`.
    pub fn run(
        &self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        solution: &Executable,
    ) -> Result<(PathBuf, Input)> {
        let generate = |runner: &mut Runner| {
            let (GeneratorArgs { seed, size }, name) = (arguments, &self.0.name);
            let job = self.0.job(
                runner,
                "generator",
                [seed, size].map(|it| it.to_string().into()).to_vec(),
            )?;
            let printed = job.stdout.clone();
            let outcome = runner.run(job)?;
            ensure!(outcome.succeeded(), self.0.failure("generator", &outcome));
            ensure!(fs::metadata(&printed)?.len() > 0, "the generator {name} printed nothing");
            let origin = format!("the generator {name} printed no case: its output");
            let staged = Input::stage(runner, solution, &printed, &origin)?;
            Ok((printed, staged))
        };
        generate(runner).map_err(|error| anyhow!("{arguments}: {error:#}"))
    }
}
