//! A collection's reference solutions, as the source of answers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::programs::Collection;
use crate::base::fault::Fault;
use crate::base::sort;
use crate::base::text::printable;
use crate::judge::report::{Cause, HelperRole};
use crate::judge::{Attempt, Executable, Role, Verdict};
use crate::run::Runner;
use crate::stress::exam::Exam;
use crate::stress::input::{Answer, Input};
use crate::stress::obstacle::Obstacle;
use crate::stress::omission::Reason;
use crate::workspace::collection::{Collected, CollectedProgram, SourceLanguage};

/// How long a reference may take on a case of its exam that is no sample.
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
    passes_exam: OnceLock<Result<bool, Fault>>,
    /// It has contradicted its own answer to some input, as one that follows a hash map's order may.
    is_unsteady: AtomicBool,
}

impl<'r> References<'r> {
    pub fn of(collection: Arc<Collection<'r>>) -> Self {
        let reference = |program| Reference {
            program,
            passes_exam: OnceLock::new(),
            is_unsteady: false.into(),
        };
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

    /// Whether each one cannot be built, or has failed its exam.
    pub fn are_all_lost(&self) -> bool {
        self.all.iter().all(|it| {
            matches!(it.passes_exam.get(), Some(Ok(false)))
                || !matches!(self.collection.built(it.program), Ok(Some(_)))
        })
    }

    /// That of the first reference that passes its exam and gives one. `None` if all are lost.
    pub fn answer(
        &self,
        runner: &mut Runner,
        exam: &Exam,
        input: &Input,
    ) -> Result<Option<Answer>, Obstacle> {
        for reference in &self.all {
            let Some(program) = self.collection.program(reference.program)? else { continue };
            if !self.passes_exam(exam, reference, &program)? {
                continue;
            }
            let Some(attempt) = self.run(runner, &program, input)? else { continue };
            // The next reference to run would print over it.
            let file = runner.fresh_file("reference.ans")?;
            std::fs::rename(&attempt.output, &file)?;
            return Ok(Some(Answer { file, by: program.name.clone(), brute_time: Duration::ZERO }));
        }
        if self.are_all_lost() {
            return Ok(None);
        }
        Err(self.leave_out(input, Reason::LacksProgram))
    }

    /// The answers of one that does not vouch for nothing, and a warning says so. They may still
    /// contradict another's, since the case may be what is wrong.
    fn passes_exam(
        &self,
        exam: &Exam,
        reference: &Reference,
        program: &Executable,
    ) -> Result<bool> {
        let examine = || {
            let cancellation = self.collection.cancellation();
            // The caller's scratch files are in use.
            let wrong = exam.first_wrong(&mut Runner::until(cancellation)?, program, EXAM_TIME);
            cancellation.check()?;
            let Some(case) = wrong else { return anyhow::Ok(true) };
            self.collection.warn(format!(
                "the reference solution {} gets case `{}` wrong, so its answers are not trusted",
                program.name,
                printable(&case.name)
            ));
            Ok(false)
        };
        Ok(reference.passes_exam.get_or_init(|| examine().map_err(|it| Fault::of(&it))).clone()?)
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
            let (problem, outcome) = (self.collection.problem, &attempt.outcome);
            let used = Usage { cpu: outcome.cpu, memory: outcome.peak_memory };
            let limits = Usage { cpu: problem.time_limit(), memory: problem.memory_limit() };
            if is_over_limit_too(verdict, program.is_python(), used, limits) {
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
            } else if self.passes_exam(exam, reference, &program)? {
                return Ok(());
            }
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
            let own = (&*attempt.output, &*program.name);
            if let Some(reason) = exam.conflict(runner, input, (&answer.file, &answer.by), own)? {
                let is_unsteady = is_own && matches!(reason, Reason::Disagreement(..));
                reference.is_unsteady.fetch_or(is_unsteady, Ordering::Relaxed);
                return Err(self.leave_out(input, reason));
            }
            (runs, spent) = (runs + 1, spent + attempt.outcome.cpu);
            if !is_own || runs == REPEATS || spent >= REPEAT_TIME {
                return Ok(Some(attempt));
            }
        }
        Ok(None)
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

#[derive(Clone, Copy)]
struct Usage {
    cpu: Duration,
    /// In bytes.
    memory: u64,
}

/// Whether a reference is over the limit that has given the solution its `verdict`. Then the input
/// is too hard, or this machine too slow. Python gets more on the site.
fn is_over_limit_too(
    verdict: Option<Verdict>,
    is_python: bool,
    used: Usage,
    limits: Usage,
) -> bool {
    let is_over = match verdict {
        Some(Verdict::TimeLimit) => used.cpu > limits.cpu,
        Some(Verdict::MemoryLimit) => used.memory > limits.memory,
        _ => false,
    };
    is_over && !is_python
}

#[cfg(test)]
mod tests {
    use super::Verdict::{MemoryLimit, TimeLimit, WrongAnswer};
    use super::*;

    #[test]
    fn only_a_compiled_reference_over_the_same_limit_excuses_the_solution() {
        let usage = |ms, memory| Usage { cpu: Duration::from_millis(ms), memory };
        for (verdict, is_python, used, wanted) in [
            (Some(TimeLimit), false, usage(1001, 0), true),
            (Some(TimeLimit), false, usage(1000, 129), false),
            (Some(TimeLimit), true, usage(1001, 0), false),
            (Some(MemoryLimit), false, usage(0, 129), true),
            (Some(MemoryLimit), false, usage(1001, 128), false),
            (Some(WrongAnswer), false, usage(1001, 129), false),
            (None, false, usage(1001, 129), false),
        ] {
            let found = is_over_limit_too(verdict, is_python, used, usage(1000, 128));
            assert_eq!(found, wanted, "{verdict:?} {is_python} {:?} {}", used.cpu, used.memory);
        }
    }
}
