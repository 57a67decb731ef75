//! Has a checker judge an output, and takes its word only as far as it has earned.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::checker::{Checker, CheckerResult, Question, Standing};
use super::clean::cleaned;
use super::referee::Referee;
use super::report::CaseReport;
use super::verdict::Verdict;
use crate::run::Runner;

impl Referee<'_> {
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        checker: &Checker,
        question: Question,
        report: &mut CaseReport,
    ) -> Result<()> {
        let began = Instant::now();
        let mut result = checker.judge(runner, question)?;
        let elapsed = began.elapsed();
        let is_rejected = result.verdict == Verdict::WrongAnswer && result.score.is_none();
        if is_rejected && question.answer.is_none() && !self.are_answers_outputs(checker) {
            result = CheckerResult::without_answer();
        }
        self.record_result(&result, question.output, report)?;
        if let Some(answer_use) = &self.answer_use
            && result.verdict == Verdict::Accepted
            && result.score.is_none()
        {
            answer_use.note(checker, runner, question)?;
        }
        // The other tool's stored answer is right, whatever its checker is worth.
        if checker.is_foreign() && question.has_stored_answer()? {
            return Ok(());
        }
        self.audit(runner, question, (&result, elapsed), report, |runner, decoy| {
            checker.ask(runner, decoy)
        })
    }

    /// False if the checker is seen to reject a stored answer as an output. Answers may then hold
    /// something else, such as only the best value, and no output can stand in for one.
    fn are_answers_outputs(&self, checker: &Checker) -> bool {
        let rejects_one = || -> Result<bool> {
            let cases = self.problem.survey_cases(&self.workspace.cache)?.found.cases;
            let has_text = |path: &&_| fs::metadata(path).is_ok_and(|file| file.len() > 0);
            let answered =
                cases.iter().find_map(|it| Some((it, it.answer.as_ref().filter(has_text)?)));
            let Some((case, answer)) = answered else { return Ok(false) };
            // The caller's scratch files are in use.
            let runner = &mut Runner::start()?;
            let (input, answer) =
                (self.stage(runner, &case.input)?, cleaned(answer, runner, "answer")?.path);
            let result = checker.ask(runner, Question::new(&input, &answer, Some(&answer)))?;
            Ok(result.verdict == Verdict::WrongAnswer)
        };
        *self.answers_are_outputs.get_or_init(|| !rejects_one().unwrap_or(false))
    }

    /// Gives the checker decoys of an output that it has accepted, until it has rejected one.
    pub(super) fn audit(
        &self,
        runner: &mut Runner,
        question: Question,
        (result, elapsed): (&CheckerResult, Duration),
        report: &mut CaseReport,
        ask: impl Fn(&mut Runner, Question) -> Result<CheckerResult>,
    ) -> Result<()> {
        // A scorer tells its verdict by the score.
        if result.score.is_some() {
            return Ok(());
        }
        if result.verdict == Verdict::WrongAnswer {
            self.audit.note_rejection();
        }
        report.rests_on_checker = result.verdict == Verdict::Accepted;
        if !report.rests_on_checker || !self.audit.wants_next_case() {
            return Ok(());
        }
        let (output, answer) =
            (fs::read(question.output)?, question.answer.map(fs::read).transpose()?);
        self.audit.try_case((&output, answer.as_deref()), (result, elapsed), |text, time| {
            if !question.admits(text) {
                return Ok(None);
            }
            let output = &runner.file_with("decoy.out", text)?;
            ask(runner, Question { output, time: Some(time), ..question }).map(Some)
        })
    }

    /// What is wrong with the checker or the interactor, if it has accepted all decoys.
    pub(crate) fn laxity(&self) -> Option<Laxity> {
        let Standing::AcceptsAnything { said } = self.audit.standing() else { return None };
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.program);
        let program = self.checker.as_ref().or(interactor)?;
        let mut message = format!(
            "{} accepts anything, even made-up outputs; to reject, it must {}",
            program.title(),
            program.way_to_reject()
        );
        if !said.is_empty() {
            message += &format!("\nof one that it accepted, {said}");
        }
        let is_only_partner = self.checker.is_none() && said.is_empty();
        Some(if is_only_partner { Laxity::Partner(message) } else { Laxity::Broken(message) })
    }
}

/// Each has its message.
pub(crate) enum Laxity {
    /// Nothing that it has accepted is known to be right.
    Broken(String),
    /// An interactor that gives no opinion at all, and so only shows that the dialogue ends.
    Partner(String),
}
