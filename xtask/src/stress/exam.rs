//! Tries a source of answers on the cases whose answers are trusted.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::input::Input;
use super::omission::Reason;
use crate::judge::{Arbiter, Attempt, Executable, Role, StagedInput, Verdict};
use crate::leetcode::Signature;
use crate::run::Runner;
use crate::workspace::cases::Case;
use crate::workspace::collection::Collected;
use crate::workspace::{Problem, Workspace};

/// How many are taken of the problem's cases, and of a collection's that are no samples.
const CASES: usize = 4;

pub struct Exam<'e> {
    pub workspace: &'e Workspace,
    pub arbiter: Arbiter<'e>,
    pub signature: Option<&'e Signature>,
    /// Where its references are the ones to be tried.
    pub collected: Option<&'e Collected>,
}

impl Exam<'_> {
    /// `program` must pass each of a collection's samples. Any other case may be invalid, or take
    /// it longer than `time`, so only a wrong answer fails that.
    pub fn first_wrong(
        &self,
        runner: &mut Runner,
        program: &Executable,
        time: Duration,
    ) -> Option<Case> {
        let mut samples = self.collected.iter().flat_map(|it| &it.samples);
        let failed = samples.find(|sample| {
            sample.answer.is_some()
                && !matches!(self.is_right(runner, program, sample, None), Ok(Some(true)))
        });
        let fixed = self.collected.iter().flat_map(|it| &it.fixed_inputs);
        let fixed = fixed.filter(|case| case.answer.is_some()).take(CASES).cloned();
        failed.cloned().or_else(|| {
            let mut others = trusted_cases(self.workspace, self.arbiter.problem).chain(fixed);
            others.find(|it| {
                matches!(self.is_right(runner, program, it, Some(time)), Ok(Some(false)))
            })
        })
    }

    /// `None` if the case has no answer, or if the program or the checker fails on it.
    fn is_right(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<Option<bool>> {
        let Some(answer) = &case.answer else { return Ok(None) };
        if !self.can_tell_wrong_answers() {
            return Ok(Some(true));
        }
        let input = StagedInput::stage_for(runner, self.signature, &case.input, &case.name)?;
        let settings = &self.arbiter.problem.settings;
        let mut job = Attempt::job(runner, program, Role::Brute, &input, settings)?;
        if let Some(time) = time {
            (job.limits.cpu, job.limits.wall) = (time, time);
        }
        let Attempt { outcome, output, .. } = Attempt::run(runner, Role::Brute, job)?;
        if !outcome.succeeded() {
            return Ok(None);
        }
        Ok(match self.arbiter.verdict(runner, &input, &output, answer)? {
            Verdict::Accepted => Some(true),
            Verdict::WrongAnswer => Some(false),
            // A broken checker is no fault of a program that gives the very answer.
            _ => {
                let plain = Arbiter { checker: None, ..self.arbiter };
                (!plain.rejects(runner, &input, &output, answer)?).then_some(true)
            }
        })
    }

    /// `None` if each of two answers is right by the other. A checker may accept a better one.
    /// Each comes with the name of its source.
    pub fn conflict(
        &self,
        runner: &mut Runner,
        input: &Input,
        (a, a_by): (&Path, &str),
        (b, b_by): (&Path, &str),
    ) -> Result<Option<Reason>> {
        if !self.can_tell_wrong_answers() {
            return Ok(None);
        }
        for (output, answer) in [(b, a), (a, b)] {
            match self.arbiter.ruling(runner, &input.staged, output, answer)? {
                (Verdict::Accepted, _) => {}
                (Verdict::Failed, Some(cause)) => return Ok(Some(Reason::NoVerdict(cause))),
                _ => return Ok(Some(Reason::Disagreement(a_by.to_owned(), b_by.to_owned()))),
            }
        }
        Ok(None)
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
    let cases = problem.survey_cases(&workspace.cache).unwrap_or_default().cases;
    cases.into_iter().filter(|case| !case.is_generated()).take(CASES)
}
