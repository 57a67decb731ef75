//! The user's brute force, as the source of answers.

use std::sync::Arc;
use std::time::Duration;

use super::exam::Exam;
use super::input::{Answer, Input};
use super::obstacle::Unjudged;
use crate::judge::report::{Cause, HelperRole, Hint};
use crate::judge::{Attempt, Executable, Role};
use crate::run::{Limit, Runner};
use crate::workspace::Problem;

pub struct BruteForce(pub Arc<Executable>);

impl BruteForce {
    pub fn solve(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        input: &Input,
    ) -> Result<Answer, Unjudged> {
        let BruteForce(brute) = self;
        let error = |error: anyhow::Error| Unjudged::on(input, Cause::error(&error));
        let job = Attempt::job(runner, brute, Role::Brute, &input.staged, &problem.settings)
            .map_err(error)?;
        let attempt = Attempt::run(runner, Role::Brute, job).map_err(error)?;
        let outcome = &attempt.outcome;
        if !outcome.succeeded() {
            let cause = Cause::HelperFailed(brute.failure(HelperRole::BruteForce, outcome));
            let is_slow =
                matches!(outcome.exceeded, Some(Limit::Cpu | Limit::Wall | Limit::Memory));
            let hints = Vec::from_iter(is_slow.then_some(Hint::BruteForceMayBeSlow));
            return Err(Unjudged { hints, ..Unjudged::on(input, cause) });
        }
        let origin = format!("the output of the brute force {}", brute.name);
        input.staged.validate_answer(&attempt.output, &origin).map_err(error)?;
        Ok(Answer { by: brute.name.clone(), brute_time: outcome.cpu, file: attempt.output })
    }

    /// A warning if it gets one of the problem's own cases wrong.
    pub fn check(&self, runner: &mut Runner, exam: &Exam) -> Option<String> {
        let wrong = exam.first_wrong(runner, &self.0, Duration::from_millis(300))?;
        Some(format!(
            "the brute force {} gets case `{}` wrong, so its answers are not saved",
            self.0.name, wrong.name
        ))
    }
}
