//! `gen`: one generated input, or several as cases. The solution is neither built nor run.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::answers::Answers;
use super::collected::{self, Collection};
use super::events::StressEvent;
use super::exam::Exam;
use super::generator::{Generator, Generators};
use super::input::Input;
use super::obstacle::Obstacle;
use super::recipe::Recipe;
use super::subject::Subject;
use super::validation::Validation;
use crate::base::process::Schedule;
use crate::base::text::counted;
use crate::base::{cache, files};
use crate::judge::report::HelperRole;
use crate::judge::{
    Activity, Arbiter, Executable, HelperBuilder, Pool, Progress, UnvalidatedCases,
};
use crate::leetcode::Signature;
use crate::run::Runner;
use crate::workspace::case_text;
use crate::workspace::cases::{self, Case, GEN_PREFIX};

/// Small enough to read, and for any brute force.
const DEFAULT_SIZE: u64 = 10;
/// After this many seeds in a row with nothing new, the generator is taken to have no more.
const FRUITLESS_SEEDS: usize = 100;

#[derive(Debug, Clone, Copy)]
pub struct GenOptions {
    /// The first seed. Each further input takes the next.
    pub seed: u64,
    pub size: Option<u64>,
}

/// The bytes that the generator prints.
pub fn one_input(
    subject: Subject,
    options: GenOptions,
    pool: &mut Pool,
) -> Result<Vec<u8>, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    // Only a validator needs a LeetCode input in the form that the solution is given.
    let problem = subject.problem;
    let is_needed = problem.has_driver() && problem.settings.validator.is_some();
    let signature = is_needed.then(|| problem.signature().ok()).flatten();
    let source = Source::build(subject, options, signature, pool)?;
    let runner = pool.alone()?;
    let input = source.generators.make(runner, &source.recipe(0)?)?;
    source.validation.check(runner, &input)?;
    Ok(fs::read(input.file)?)
}

/// Saves `count` inputs that the problem lacks. Nothing is saved unless all of them are valid.
pub fn save_inputs(
    subject: Subject,
    options: GenOptions,
    count: usize,
    pool: &mut Pool,
) -> Result<Vec<Case>, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    let Subject { workspace, problem, .. } = subject;
    let schedule = &Schedule::until(pool.cancellation());
    let signature = problem.has_driver().then(|| problem.signature().ok()).flatten();
    let builder = HelperBuilder { workspace, problem, signature: signature.as_ref(), schedule };
    let brute = brute_force(subject, builder)?;
    let signature = signature.or_else(|| brute.as_ref()?.signature().cloned());
    let source = Source::build(subject, options, signature, pool)?;

    let folder = TempDir::new()?;
    let drafts = source.new_inputs(pool.alone()?, count, &folder).and_then(|mut drafts| {
        source.add_answers(pool, brute, &mut drafts)?;
        Ok(drafts)
    });
    source.collection().inspect(|it| it.tell_omissions());
    let drafts = drafts?;
    pool.cancellation().check()?;

    let mut saved = Vec::new();
    for Draft { recipe, file, answer } in drafts {
        let answer = answer.map(fs::read).transpose()?;
        let case = cases::save(&problem.cases, GEN_PREFIX, &fs::read(file)?, answer.as_deref())?;
        UnvalidatedCases::of(problem).set(&case, source.validation.may_be_invalid(&recipe))?;
        saved.push(case);
    }
    if !saved.is_empty() && source.validation.may_be_invalid(&source.recipe(0)?) {
        let warning = "the inputs may be invalid: you have not edited the generator, and no \
                       validator has passed them";
        subject.sink.warn(warning.to_owned());
    }
    Ok(saved)
}

/// The user's, unless it would give the solution's own output.
fn brute_force(subject: Subject, builder: HelperBuilder) -> Result<Option<Arc<Executable>>> {
    let Some(path) = subject.brute_force()? else { return Ok(None) };
    if subject.is_copy_of_solution(&path) {
        let name = files::shown(&path);
        subject.sink.warn(format!("{name} is a copy of the solution, so it gives no answers"));
        return Ok(None);
    }
    Ok(Some(Arc::new(builder.build(HelperRole::BruteForce, &path)?)))
}

/// A case in a temporary folder.
struct Draft {
    recipe: Recipe,
    file: PathBuf,
    answer: Option<PathBuf>,
}

/// The user's generator, or else the collection's.
struct Source<'s> {
    subject: Subject<'s>,
    options: GenOptions,
    generators: Generators<'s>,
    validation: Validation<'s>,
}

impl<'s> Source<'s> {
    fn build(
        subject: Subject<'s>,
        options: GenOptions,
        signature: Option<Signature>,
        pool: &Pool,
    ) -> Result<Self> {
        let Subject { workspace, problem, sink, .. } = subject;
        let path = subject.generator(|it| !it.generators.is_empty(), "--gen")?;
        let collection = subject.collection(pool.cancellation());
        if let Some(collection) = collection.as_ref().filter(|_| path.is_none()) {
            if options.size.is_some() {
                sink.warn("--size is not used: the collection's generators take none".to_owned());
            }
            let first = collected::generator_for(collection.contents, options.seed);
            collection
                .prepare(&Vec::from_iter(subject.collected_validator().into_iter().chain(first)));
        }
        let schedule = &Schedule::until(pool.cancellation());
        let builder = HelperBuilder { workspace, problem, signature: signature.as_ref(), schedule };
        let own = path.as_deref().map(|path| Generator::build(builder, path)).transpose()?;
        let validation = Validation::build(builder, path.as_deref(), collection.clone())?;
        let generators = Generators { own, signature, collection };
        Ok(Source { subject, options, generators, validation })
    }

    fn collection(&self) -> Option<&Arc<Collection<'s>>> {
        self.generators.collection.as_ref()
    }

    fn recipe(&self, run: u64) -> Result<Recipe> {
        let seed = self.options.seed.wrapping_add(run);
        match self.subject.collected.filter(|_| self.generators.own.is_none()) {
            Some(contents) => collected::seeded(contents, seed).context("there is no generator"),
            None => Ok(Recipe::own(seed, self.options.size.unwrap_or(DEFAULT_SIZE))),
        }
    }

    /// Up to `count` valid inputs, each unlike the others and unlike the problem's cases.
    fn new_inputs(
        &self,
        runner: &mut Runner,
        count: usize,
        folder: &TempDir,
    ) -> Result<Vec<Draft>, Obstacle> {
        let Subject { workspace, problem, sink, .. } = self.subject;
        let mut known = HashSet::new();
        for case in problem.survey_cases(&workspace.cache)?.cases {
            // It is compared as the solution is given it. One that cannot be read equals none.
            if let Ok(input) = self.generators.stage(runner, &self.recipe(0)?, case.input, "") {
                known.insert(case_text::digest(&input.staged.path)?);
            }
        }
        let (mut drafts, mut fruitless, mut is_any_valid) = (Vec::new(), 0, false);
        let mut run = 0;
        while drafts.len() < count && fruitless < FRUITLESS_SEEDS {
            let done = drafts.len();
            sink.progress(Progress { activity: Activity::Generating, done, total: count });
            let made = self.generators.make(runner, &self.recipe(run)?);
            let valid = made.and_then(|it| self.validation.check(runner, &it).map(|()| it));
            (run, fruitless) = (run + 1, fruitless + 1);
            let input = match valid {
                Err(Obstacle::LeftOut(_)) if is_any_valid || fruitless < FRUITLESS_SEEDS => {
                    continue;
                }
                other => other?,
            };
            is_any_valid = true;
            if known.insert(case_text::digest(&input.staged.path)?) {
                let file = folder.path().join(format!("{done}.in"));
                fs::write(&file, &input.bytes)?;
                drafts.push(Draft { recipe: input.recipe, file, answer: None });
                fruitless = 0;
            }
        }
        if drafts.len() < count {
            let (seeds, new) = (counted(run as usize, "seed"), counted(drafts.len(), "new input"));
            let has_size = self.generators.own.is_some();
            let way_out = if has_size { "; a larger --size may give more" } else { "" };
            sink.warn(format!("{seeds} gave only {new}{way_out}"));
        }
        Ok(drafts)
    }

    /// Gives an answer to each draft for which one is sure. A warning says why another has none.
    fn add_answers(
        &self,
        pool: &mut Pool,
        brute: Option<Arc<Executable>>,
        drafts: &mut [Draft],
    ) -> Result<(), Obstacle> {
        let Subject { workspace, problem, sink, .. } = self.subject;
        let answers = Answers::new(brute, self.collection().cloned());
        if !answers.has_source() {
            return Ok(());
        }
        let (signature, schedule) =
            (self.generators.signature.as_ref(), &Schedule::until(pool.cancellation()));
        let builder = HelperBuilder { workspace, problem, signature, schedule };
        let checkers = self.subject.checkers(builder)?;
        let arbiter = Arbiter { problem, checker: checkers.of_output.as_deref() };
        let (exam, runner) = (answers.exam(workspace, arbiter, signature), pool.alone()?);
        if let Some(warning) = answers.brute.as_ref().and_then(|it| it.check(runner, &exam)) {
            sink.warn(warning);
            return Ok(());
        }
        let (activity, total) = (Activity::Answering, drafts.len());
        for (done, draft) in drafts.iter_mut().enumerate() {
            sink.progress(Progress { activity, done, total });
            let input = self.generators.stage(runner, &draft.recipe, draft.file.clone(), "")?;
            match sure_answer(runner, &answers, &exam, &input) {
                Ok(None) | Err(Obstacle::LeftOut(_)) => {}
                Ok(Some(answer)) => {
                    let file = draft.file.with_extension("out");
                    fs::write(&file, answer)?;
                    draft.answer = Some(file);
                }
                Err(obstacle @ Obstacle::OnInput(_)) => {
                    sink.tell(StressEvent::Interrupted { activity, obstacle: &obstacle });
                    break;
                }
                Err(obstacle) => return Err(obstacle),
            }
        }
        Ok(())
    }
}

fn sure_answer(
    runner: &mut Runner,
    answers: &Answers,
    exam: &Exam,
    input: &Input,
) -> Result<Option<Vec<u8>>, Obstacle> {
    let Some(answer) = answers.first(runner, exam, input)? else { return Ok(None) };
    answers.confirm(runner, exam, (input, &answer), None)?;
    Ok(Some(fs::read(answer.file)?))
}
