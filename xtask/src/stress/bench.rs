//! What `stress` and `scale` both need: the built solution, its judges and its generator.

use std::path::PathBuf;

use anyhow::Result;

use super::events::StressSink;
use super::generator::{Generator, Generators};
use super::input::Input;
use super::obstacle::{Obstacle, Unjudged};
use super::validator::Validator;
use crate::base::process::Schedule;
use crate::base::{cache, files};
use crate::judge::{
    self, Activity, Builds, CaseReport, Checkers, Diagnosis, Effort, Executable, HelperBuilder,
    KeptOutputs, Pool, Referee,
};
use crate::run::Runner;
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub workspace: &'s Workspace,
    pub problem: &'s Problem,
    /// Where the output of a run that fails is kept, if anywhere.
    pub kept_outputs: Option<&'s KeptOutputs>,
    pub sink: StressSink<'s>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    FindingFailures,
    /// No output is checked, so the checker is not built.
    Timing,
}

pub struct Bench<'b> {
    pub referee: Referee<'b>,
    pub builds: Builds<'b>,
    pub generators: Generators,
    validator: Option<Validator>,
    pub sink: StressSink<'b>,
}

impl<'b> Bench<'b> {
    pub fn build(subject: Subject<'b>, purpose: Purpose, pool: &Pool) -> Result<Self, Obstacle> {
        let Subject { workspace, problem, kept_outputs, sink } = subject;
        let schedule = &Schedule::until(pool.cancellation());
        let flags = if purpose == Purpose::Timing { "--gen" } else { "--gen --brute" };
        let generator = Generator::find(problem, flags)?;

        sink.progress(Activity::Compiling);
        let solution = Executable::for_site(workspace, problem, schedule)?;
        if let Some(program) = solution.program() {
            sink.judging(judge::Event::Diagnostics(&program.lints));
            program.warnings.iter().for_each(|warning| sink.warn(warning.clone()));
        }
        let signature = solution.signature().cloned();
        let builder = HelperBuilder { workspace, problem, signature: signature.as_ref(), schedule };
        let mut referee = match purpose {
            Purpose::FindingFailures => {
                let checkers = Checkers::build(builder)?;
                Referee::new(workspace, problem, solution, checkers)?
            }
            Purpose::Timing => {
                let checkers = Checkers::only_interactor(builder)?;
                Referee::unaware_of_rejections(workspace, problem, solution, checkers)
            }
        };
        referee.kept_outputs = kept_outputs;
        if referee.lacks_interactor() {
            return Err(Obstacle::NeedsInteractor);
        }
        let own = Some(Generator::build(builder, &generator)?);
        let validator = Validator::of_user(builder)?;
        let generators = Generators { own, signature };
        let builds = Builds::of(&referee, pool.cancellation())?;
        Ok(Bench { referee, builds, generators, validator, sink })
    }

    /// Fails unless the problem's validator passes the input, if it has one.
    pub fn validate(&self, runner: &mut Runner, input: &Input) -> Result<(), Obstacle> {
        let Some(validator) = &self.validator else { return Ok(()) };
        Ok(validator.check(runner, input).map_err(|cause| Unjudged::on(input, cause))?)
    }

    pub fn diagnosis(&self) -> Diagnosis<'_> {
        Diagnosis { referee: &self.referee, builds: &self.builds }
    }

    /// Adds hints to the report of a failure, with no search for a test in it.
    pub fn explain(&self, pool: &mut Pool, report: &mut CaseReport) {
        let effort = Effort { detailed: 1, search_time: None };
        let (reports, sink) = (std::slice::from_mut(report), self.sink);
        if let Some(warning) =
            self.diagnosis().explain(pool, reports, effort, &|it| sink.judging(it))
        {
            sink.warn(warning);
        }
    }

    /// Puts an input in the cache, in place of the problem's last.
    pub fn keep_input(&self, input: &[u8]) -> Result<PathBuf> {
        let Referee { workspace, problem, .. } = self.referee;
        let name = &problem.cache_key()[..8];
        let path = cache::Folder::Slowest.path(&workspace.cache).join(name).with_extension("in");
        files::write_atomic(&path, input).map(|()| path)
    }
}
