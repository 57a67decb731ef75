//! Tries a source of answers on the cases whose answers are trusted.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::input::Input;
use crate::judge::{Arbiter, Attempt, Executable, Role, StagedInput, Verdict};
use crate::leetcode::Signature;
use crate::run::Runner;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// How the names of the cases that `stress` and `gen` save begin.
pub const STRESS_PREFIX: &str = "stress-";
pub const GEN_PREFIX: &str = "gen-";

/// How many are taken of the problem's cases, and of the collection's.
const CASES: usize = 4;

pub struct Exam<'e> {
    pub workspace: &'e Workspace,
    pub arbiter: Arbiter<'e>,
    pub signature: Option<&'e Signature>,
    /// A collection's fixed inputs.
    pub collected: Vec<&'e Case>,
}

impl Exam<'_> {
    /// A case may well take `program` longer than `time`, which is no fault.
    pub fn first_wrong(
        &self,
        runner: &mut Runner,
        program: &Executable,
        time: Duration,
    ) -> Option<Case> {
        let problem = self.arbiter.problem;
        if !self.can_tell_wrong_answers() {
            return None;
        }
        let mut is_wrong_on = |case: &Case| -> Result<bool> {
            let Some(answer) = &case.answer else { return Ok(false) };
            let input = StagedInput::stage_for(runner, self.signature, &case.input, &case.name)?;
            let mut job = Attempt::job(runner, program, Role::Brute, &input, &problem.settings)?;
            (job.limits.cpu, job.limits.wall) = (time, time);
            let Attempt { outcome, output, .. } = Attempt::run(runner, Role::Brute, job)?;
            Ok(outcome.succeeded() && self.arbiter.rejects(runner, &input, &output, answer)?)
        };
        let answered = self.collected.iter().filter(|case| case.answer.is_some());
        let collected = answered.take(CASES).map(|&case| case.clone());
        let own = trusted_cases(self.workspace, problem);
        own.chain(collected).find(|case| is_wrong_on(case).unwrap_or(false))
    }

    /// Whether each of two answers is right by the other. A checker may accept a better one.
    pub fn agree(&self, runner: &mut Runner, input: &Input, a: &Path, b: &Path) -> Result<bool> {
        if !self.can_tell_wrong_answers() {
            return Ok(true);
        }
        for (output, answer) in [(a, b), (b, a)] {
            if self.arbiter.verdict(runner, &input.staged, output, answer)? != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn can_tell_wrong_answers(&self) -> bool {
        self.arbiter.checker.is_some() || !self.arbiter.problem.settings.several_answers
    }
}

/// The problem's first few cases, less the generated ones.
pub fn trusted_cases(
    workspace: &Workspace,
    problem: &Problem,
) -> impl Iterator<Item = Case> + use<> {
    let is_generated =
        |case: &Case| [STRESS_PREFIX, GEN_PREFIX].iter().any(|it| case.name.starts_with(it));
    let cases = problem.survey_cases(&workspace.cache).unwrap_or_default().cases;
    cases.into_iter().filter(move |case| !is_generated(case)).take(CASES)
}
