//! The user's brute force, as the source of answers.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::input::Input;
use super::obstacle::Unjudged;
use crate::judge::report::{Cause, HelperRole, Hint};
use crate::judge::{Arbiter, Attempt, Executable, Role, StagedInput};
use crate::leetcode::Signature;
use crate::run::{Limit, Runner};
use crate::workspace::Problem;
use crate::workspace::cases::Case;

/// How the names of the cases that `stress` and `gen` save begin.
pub const STRESS_PREFIX: &str = "stress-";
pub const GEN_PREFIX: &str = "gen-";

pub struct BruteForce(pub Arc<Executable>);

impl BruteForce {
    pub fn solve(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        input: &Input,
    ) -> Result<Attempt, Unjudged> {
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
        Ok(attempt)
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

/// Cases whose answers are trusted, on which a source of answers is tried.
pub struct Exam<'e> {
    pub cases: Vec<Case>,
    arbiter: Arbiter<'e>,
    signature: Option<&'e Signature>,
}

impl<'e> Exam<'e> {
    /// The problem's first few cases, less those whose answers came from such a source.
    pub fn new(arbiter: Arbiter<'e>, signature: Option<&'e Signature>, cache: &Path) -> Self {
        const CASES: usize = 4;
        let is_generated =
            |case: &Case| [STRESS_PREFIX, GEN_PREFIX].iter().any(|it| case.name.starts_with(it));
        let cases = arbiter.problem.survey_cases(cache).unwrap_or_default().cases.into_iter();
        let cases = cases.filter(|case| !is_generated(case)).take(CASES).collect();
        Exam { cases, arbiter, signature }
    }

    /// A case may well take `program` longer than `time`, which is no fault.
    pub fn first_wrong(
        &self,
        runner: &mut Runner,
        program: &Executable,
        time: Duration,
    ) -> Option<&Case> {
        let settings = &self.arbiter.problem.settings;
        let mut is_wrong_on = |case: &Case| -> Result<bool> {
            let Some(answer) = &case.answer else { return Ok(false) };
            let input = StagedInput::stage_for(runner, self.signature, &case.input, &case.name)?;
            let mut job = Attempt::job(runner, program, Role::Brute, &input, settings)?;
            (job.limits.cpu, job.limits.wall) = (time, time);
            let Attempt { outcome, output, .. } = Attempt::run(runner, Role::Brute, job)?;
            Ok(outcome.succeeded() && self.arbiter.rejects(runner, &input, &output, answer)?)
        };
        self.cases.iter().find(|case| is_wrong_on(case).unwrap_or(false))
    }
}
