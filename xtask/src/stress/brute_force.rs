//! The user's brute force, as the source of answers.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::exam::Exam;
use super::input::{Answer, Input};
use super::obstacle::Unjudged;
use super::recipe::Recipe;
use crate::base::lock::locked;
use crate::judge::report::{Cause, HelperRole, Hint};
use crate::judge::{Attempt, Executable, Role};
use crate::run::{Limit, Runner};
use crate::workspace::Problem;

/// An altered input gets this many times as long as the slowest other one has taken, and at least
/// this long. One shape may take for ever where chance takes a moment, as `1 1000000000000` does in a
/// search for the gcd by subtraction.
const ALTERED_FACTOR: u32 = 20;
const ALTERED_TIME: Duration = Duration::from_millis(500);

pub struct BruteForce {
    pub program: Arc<Executable>,
    /// On an input that was not altered.
    slowest: Mutex<Duration>,
}

impl BruteForce {
    pub fn new(program: Arc<Executable>) -> Self {
        BruteForce { program, slowest: Mutex::default() }
    }

    pub fn solve(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        input: &Input,
    ) -> Result<Answer, Unjudged> {
        let (brute, is_altered) = (&self.program, matches!(input.recipe, Recipe::Altered(..)));
        let error = |error: anyhow::Error| Unjudged::on(input, Cause::error(&error));
        let mut job = Attempt::job(runner, brute, Role::Brute, &input.staged, &problem.settings)
            .map_err(error)?;
        if is_altered {
            job.limits.cpu =
                (ALTERED_FACTOR * *locked(&self.slowest)).max(ALTERED_TIME).min(job.limits.cpu);
        }
        let attempt = Attempt::run(runner, Role::Brute, job).map_err(error)?;
        let outcome = &attempt.outcome;
        if !outcome.succeeded() {
            let cause = Cause::HelperFailed(brute.failure(HelperRole::BruteForce, outcome));
            let is_slow =
                matches!(outcome.exceeded, Some(Limit::Cpu | Limit::Wall | Limit::Memory));
            let hints = Vec::from_iter(is_slow.then_some(Hint::BruteForceMayBeSlow));
            return Err(Unjudged { hints, ..Unjudged::on(input, cause) });
        }
        if !is_altered {
            let slowest = &mut *locked(&self.slowest);
            *slowest = outcome.cpu.max(*slowest);
        }
        let origin = format!("the output of the brute force {}", brute.name);
        input.staged.validate_answer(&attempt.output, &origin).map_err(error)?;
        Ok(Answer { by: brute.name.clone(), brute_time: outcome.cpu, file: attempt.output })
    }

    /// A warning if it gets one of the problem's own cases wrong.
    pub fn check(&self, runner: &mut Runner, exam: &Exam) -> Option<String> {
        let wrong = exam.first_wrong(runner, &self.program, Duration::from_millis(300))?;
        Some(format!(
            "the brute force {} gets case `{}` wrong, so its answers are not saved",
            self.program.name, wrong.name
        ))
    }
}
