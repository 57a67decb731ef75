//! A collection's reference solutions, as the source of answers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::programs::Collection;
use crate::base::sort;
use crate::judge::report::{Cause, HelperRole};
use crate::judge::{Attempt, Executable, Role, Verdict};
use crate::run::Runner;
use crate::stress::exam::Exam;
use crate::stress::input::{Answer, Input};
use crate::stress::obstacle::Obstacle;
use crate::stress::omission::Reason;
use crate::workspace::collection::{Collected, CollectedProgram, SourceLanguage};

/// How long a reference may take on a case of its exam.
const EXAM_TIME: Duration = Duration::from_secs(5);

/// The reference that gave an answer must give it this many more times, or for this much CPU time.
const REPEATS: usize = 8;
const REPEAT_TIME: Duration = Duration::from_millis(100);

pub struct References<'r> {
    collection: Arc<Collection<'r>>,
    all: Vec<Reference<'r>>,
}

struct Reference<'r> {
    program: &'r CollectedProgram,
    /// The name of a case with a trusted answer that it gets wrong.
    wrong_on: OnceLock<Option<String>>,
    /// It has contradicted its own answer to some input, as one that follows a hash map's order may.
    is_unsteady: AtomicBool,
}

impl<'r> References<'r> {
    pub fn of(collection: Arc<Collection<'r>>) -> Self {
        let reference =
            |program| Reference { program, wrong_on: OnceLock::new(), is_unsteady: false.into() };
        let all = Self::in_order(collection.contents).into_iter().map(reference).collect();
        References { collection, all }
    }

    /// The first answers every input, so one that is compiled goes before one in Python.
    pub fn in_order(contents: &Collected) -> Vec<&CollectedProgram> {
        let mut all = Vec::from_iter(&contents.references);
        sort::by_key(&mut all, |program| match program.language {
            SourceLanguage::Cpp(_) | SourceLanguage::C(_) | SourceLanguage::Rust => 0,
            SourceLanguage::Python => 1,
            SourceLanguage::Unsupported(_) => 2,
        });
        all
    }

    pub fn can_none_be_built(&self) -> bool {
        self.all.iter().all(|it| !matches!(self.collection.built(it.program), Ok(Some(_))))
    }

    /// That of the first reference that gives one. `None` if none can be built.
    pub fn answer(&self, runner: &mut Runner, input: &Input) -> Result<Option<Answer>, Obstacle> {
        for reference in &self.all {
            let Some(program) = self.collection.program(reference.program)? else { continue };
            let Some(attempt) = self.run(runner, &program, input)? else { continue };
            // The next reference to run would print over it.
            let file = runner.fresh_file("reference.ans")?;
            std::fs::rename(&attempt.output, &file)?;
            return Ok(Some(Answer { file, by: program.name.clone(), brute_time: Duration::ZERO }));
        }
        if self.can_none_be_built() {
            return Ok(None);
        }
        Err(self.leave_out(input, Reason::LacksProgram))
    }

    /// Fails unless every reference agrees with `answer`, and one of them passes its exam. `verdict`
    /// is the solution's, if that has run.
    pub fn confirm(
        &self,
        runner: &mut Runner,
        exam: &Exam,
        (input, answer): (&Input, &Answer),
        verdict: Option<Verdict>,
    ) -> Result<(), Obstacle> {
        self.collection.prepare(&Vec::from_iter(self.all.iter().map(|it| it.program)));
        let mut agreeing = Vec::new();
        for reference in &self.all {
            let Some(program) = self.collection.program(reference.program)? else { continue };
            let Some(attempt) =
                self.second(runner, exam, (reference, &program), (input, answer))?
            else {
                continue;
            };
            if self.is_over_limit_too(&program, &attempt, verdict) {
                let reason = Reason::OverLimitsToo(program.as_helper(HelperRole::Reference));
                return Err(self.leave_out(input, reason));
            }
            agreeing.push((reference, program));
        }
        if input.stored_answer.is_some() {
            return Ok(());
        }
        let mut doubt = None;
        for (reference, program) in agreeing {
            if reference.is_unsteady.load(Ordering::Relaxed) {
                doubt.get_or_insert(Reason::Disagreement(
                    program.name.clone(),
                    program.name.clone(),
                ));
                continue;
            }
            let examine = || Some(exam.first_wrong(runner, &program, EXAM_TIME)?.name);
            let Some(case) = reference.wrong_on.get_or_init(examine).clone() else { return Ok(()) };
            let reference = program.as_helper(HelperRole::Reference);
            doubt.get_or_insert(Reason::Doubted { reference, case });
        }
        Err(self.leave_out(input, doubt.unwrap_or(Reason::LacksProgram)))
    }

    /// A run of `reference` that agrees with `answer`, or `None` if it crashes. The one that gave
    /// `answer` runs several times: it may be unsteady, or fail its own checker.
    fn second(
        &self,
        runner: &mut Runner,
        exam: &Exam,
        (reference, program): (&Reference, &Executable),
        (input, answer): (&Input, &Answer),
    ) -> Result<Option<Attempt>, Obstacle> {
        let is_own = program.name == answer.by;
        let (mut runs, mut spent) = (0, Duration::ZERO);
        while let Some(attempt) = self.run(runner, program, input)? {
            if !exam.agree(runner, input, &attempt.output, &answer.file)? {
                reference.is_unsteady.fetch_or(is_own, Ordering::Relaxed);
                let names = Reason::Disagreement(answer.by.clone(), program.name.clone());
                return Err(self.leave_out(input, names));
            }
            (runs, spent) = (runs + 1, spent + attempt.outcome.cpu);
            if !is_own || runs == REPEATS || spent >= REPEAT_TIME {
                return Ok(Some(attempt));
            }
        }
        Ok(None)
    }

    /// Then the input is too hard, or this machine too slow. Python gets more on the site.
    fn is_over_limit_too(
        &self,
        reference: &Executable,
        attempt: &Attempt,
        verdict: Option<Verdict>,
    ) -> bool {
        let (problem, outcome) = (self.collection.problem, &attempt.outcome);
        let is_over = match verdict {
            Some(Verdict::TimeLimit) => outcome.cpu > problem.time_limit(),
            Some(Verdict::MemoryLimit) => outcome.peak_memory > problem.memory_limit(),
            _ => false,
        };
        is_over && !reference.is_python()
    }

    /// `None` if it fails, which is noted.
    fn run(
        &self,
        runner: &mut Runner,
        program: &Executable,
        input: &Input,
    ) -> Result<Option<Attempt>> {
        let settings = &self.collection.problem.settings;
        let job = Attempt::job(runner, program, Role::Brute, &input.staged, settings)?;
        let attempt = Attempt::run(runner, Role::Brute, job)?;
        if attempt.outcome.succeeded() {
            return Ok(Some(attempt));
        }
        let failure = program.failure(HelperRole::Reference, &attempt.outcome);
        self.leave_out(input, Reason::Fault(Cause::HelperFailed(failure)));
        Ok(None)
    }

    fn leave_out(&self, input: &Input, reason: Reason) -> Obstacle {
        self.collection.leave_out(&input.recipe, reason)
    }
}
