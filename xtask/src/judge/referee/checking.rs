//! Has a checker judge an output, and takes its word only as far as it has earned.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Referee;
use super::stored_answers::StoredAnswers;
use crate::judge::checker::{AcceptedOutput, Checker, CheckerResult, Question, Standing, tail};
use crate::judge::report::{CaseReport, Hint, LaxChecker, Verdict};
use crate::run::Runner;

impl Referee<'_> {
    pub fn check(
        &self,
        runner: &mut Runner,
        checker: &Checker,
        question: Question,
        report: &mut CaseReport,
    ) -> Result<()> {
        let began = Instant::now();
        let mut result = checker.judge(runner, question)?;
        let elapsed = began.elapsed();
        if question.answer.is_none() && result.score.is_none() {
            let needs_answer = match result.verdict {
                Verdict::WrongAnswer => !self.stored_answers(checker).are_outputs,
                Verdict::Accepted => {
                    self.stored_answers(checker).sway(checker, runner, question)?
                }
                _ => false,
            };
            if needs_answer {
                result = CheckerResult::without_answer();
            }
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

    /// What cannot be read says nothing here. It fails its own case.
    fn stored_answers(&self, checker: &Checker) -> &StoredAnswers {
        self.stored_answers.get_or_init(|| StoredAnswers::of(self, checker).unwrap_or_default())
    }

    /// Gives the checker decoys of an output that it has accepted, until it has rejected one.
    pub fn audit(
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
        // Decoys miss a checker that rejects some wrong outputs, and only prints its verdict on
        // others. Its words decide nothing, but can keep an output from being accepted.
        if report.rests_on_checker && result.sounds_like_rejection() {
            let on_answer = |output| ask(runner, Question { output, ..question });
            let on_answer = question.answer.map(on_answer).transpose()?;
            if on_answer.is_none_or(|it| !it.sounds_like_rejection()) {
                report.verdict = Verdict::Failed;
                let way = self.deciding_program().map(Checker::way_to_reject);
                report.hints.extend(way.map(Hint::StatusAccepts));
                report.rests_on_checker = false;
            }
        }
        if !report.rests_on_checker || !self.audit.wants_next_case() {
            return Ok(());
        }
        let (output, answer) =
            (fs::read(question.output)?, question.answer.map(fs::read).transpose()?);
        let (input_end, answer) = (&tail(question.input), answer.as_deref());
        let accepted = AcceptedOutput { input_end, output: &output, answer, result, elapsed };
        self.audit.try_case(accepted, |text, time| {
            if !question.admits(text) {
                return Ok(None);
            }
            let output = &runner.file_with("decoy.out", text)?;
            ask(runner, Question { output, time: Some(time), ..question }).map(Some)
        })
    }

    fn deciding_program(&self) -> Option<&Checker> {
        self.checker.as_deref().or(self.interactor.as_ref().map(|interactor| &*interactor.program))
    }

    /// What is wrong with the checker or the interactor, if it has accepted all decoys.
    pub fn laxity(&self) -> Option<Laxity> {
        let Standing::AcceptsAnything { words } = self.audit.standing() else { return None };
        let program = self.deciding_program()?;
        let is_only_partner = self.checker.is_none() && words.is_empty();
        let lax =
            LaxChecker { helper: program.helper(), way_to_reject: program.way_to_reject(), words };
        Some(if is_only_partner { Laxity::Partner(lax) } else { Laxity::Broken(lax) })
    }
}

pub enum Laxity {
    /// Nothing that it has accepted is known to be right.
    Broken(LaxChecker),
    /// An interactor that gives no opinion at all, and so only shows that the dialogue ends.
    Partner(LaxChecker),
}
