//! What `stress` and `scale` both need: the built solution, its judges and its generator.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};

use super::collected::{Collection, References};
use super::events::StressSink;
use super::generator::{Generator, Generators};
use super::obstacle::Obstacle;
use super::subject::Subject;
use super::validation::Validation;
use crate::base::process::Schedule;
use crate::base::{cache, files};
use crate::judge::{
    self, Activity, Builds, CaseReport, Checkers, Diagnosis, Effort, Executable, HelperBuilder,
    Pool, Referee,
};
use crate::workspace::collection::{Collected, CollectedProgram};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    FindingFailures,
    /// No output is checked, so the checker is not built.
    Timing,
}

pub struct Bench<'b> {
    pub referee: Referee<'b>,
    pub builds: Builds<'b>,
    pub generators: Generators<'b>,
    pub validation: Validation<'b>,
    pub sink: StressSink<'b>,
}

impl<'b> Bench<'b> {
    /// What the first run needs of a collection is built beside the user's programs.
    pub fn build(subject: Subject<'b>, purpose: Purpose, pool: &Pool) -> Result<Self, Obstacle> {
        let generator = find_generator(subject, purpose)?;
        subject.sink.progress(Activity::Compiling);
        let Some(collection) = subject.collection(pool.cancellation()) else {
            return Self::assemble(subject, purpose, generator, None, pool);
        };
        let needed = first_needed(subject, purpose, generator.is_some())?;
        thread::scope(|scope| {
            scope.spawn(|| collection.prepare(&needed));
            Self::assemble(subject, purpose, generator, Some(Arc::clone(&collection)), pool)
                .inspect_err(|_| collection.stop_building())
        })
    }

    fn assemble(
        subject: Subject<'b>,
        purpose: Purpose,
        generator: Option<PathBuf>,
        collection: Option<Arc<Collection<'b>>>,
        pool: &Pool,
    ) -> Result<Self, Obstacle> {
        let Subject { workspace, problem, kept_outputs, sink, .. } = subject;
        let schedule = &Schedule::until(pool.cancellation());
        let solution = Executable::for_site(workspace, problem, schedule)?;
        if let Some(program) = solution.program() {
            sink.judging(judge::Event::Diagnostics(&program.lints));
            program.warnings.iter().for_each(|warning| sink.warn(warning.clone()));
        }
        let signature = solution.signature().cloned();
        let builder = HelperBuilder { workspace, problem, signature: signature.as_ref(), schedule };
        let mut referee = match purpose {
            Purpose::FindingFailures => {
                let checkers = subject.checkers(builder)?;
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
        let own = generator.as_deref().map(|path| Generator::build(builder, path)).transpose()?;
        let validation = Validation::build(builder, generator.as_deref(), collection.clone())?;
        let generators = Generators { own, collection, signature };
        let builds = Builds::of(&referee, pool.cancellation())?;
        Ok(Bench { referee, builds, generators, validation, sink })
    }

    pub fn collection(&self) -> Option<&Arc<Collection<'b>>> {
        self.generators.collection.as_ref()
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

/// The user's. `None` where a collection's inputs do without it.
fn find_generator(subject: Subject, purpose: Purpose) -> Result<Option<PathBuf>> {
    if purpose == Purpose::FindingFailures {
        let has_answers = subject.collected.is_some_and(|it| !it.references.is_empty());
        return subject
            .generator(Collected::has_inputs, if has_answers { "--gen" } else { "--gen --brute" });
    }
    match subject.generator(|_| false, "--gen") {
        Err(missing) if subject.collected.is_some() => Err(anyhow!(
            "{missing:#}\n\
             `scale` cannot use a collection's generators: they take no size, and make small inputs\n\
             `stress` holds the solution to the limits on all its inputs, and names the slowest"
        )),
        found => found,
    }
}

/// The collection's programs that the first runs need.
fn first_needed(
    subject: Subject<'_>,
    purpose: Purpose,
    has_generator: bool,
) -> Result<Vec<&CollectedProgram>> {
    let mut needed = Vec::from_iter(subject.collected_validator());
    if let (Some(contents), Purpose::FindingFailures) = (subject.collected, purpose) {
        if subject.problem.stress_program("brute")?.is_none() {
            needed.extend(References::in_order(contents).first());
        }
        needed.extend(contents.generators.first().filter(|_| !has_generator));
    }
    Ok(needed)
}
