//! Checkers and interactors: how they are called, and how far their word is taken.

mod answer_use;
mod audit;
mod call;
mod collected;
mod decoys;
mod foreign;
mod protocol;
mod typed;
mod unanswered;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::base::files;
use crate::base::settings::Protocol;
use crate::judge::program::{Executable, HelperBuilder, StagedInput};
use crate::judge::report::{Cause, Helper, HelperRole, Verdict, WayToReject};
use crate::leetcode;
use crate::run::{Job, Runner};
use crate::workspace::{ForeignChecker, Problem};

pub use answer_use::{AnswerUse, is_swayed_by_any};
pub use audit::{AcceptedOutput, Audit, Standing};
pub use call::{CheckerCall, tail};
pub use protocol::CheckerResult;

/// A checker, or an interactor, which is a checker that talks to the solution while it runs.
pub struct Checker {
    pub executable: Executable,
    role: HelperRole,
    protocol: Protocol,
    flags: Vec<String>,
    /// It is CPH's or cargo-compete's, and accepts by exiting with 0.
    foreign: Option<ForeignChecker>,
    /// It is a collection's, which the user has not chosen and may not have read.
    is_collected: bool,
}

/// What a checker is asked: whether `output` is right for `input`.
#[derive(Clone, Copy)]
pub struct Question<'q> {
    pub input: &'q Path,
    /// The input once more, where it is LeetCode's.
    pub case: Option<&'q leetcode::TypedCase>,
    pub output: &'q Path,
    pub answer: Option<&'q Path>,
    /// How long the checker may take, where that is less than usual.
    pub time: Option<Duration>,
}

impl<'q> Question<'q> {
    pub fn new(input: &'q StagedInput, output: &'q Path, answer: Option<&'q Path>) -> Self {
        let case = input.leetcode.as_ref().map(|(case, _)| case);
        Question { case, ..Question::plain(&input.path, output, answer) }
    }

    /// Of an input that is not LeetCode's.
    pub fn plain(input: &'q Path, output: &'q Path, answer: Option<&'q Path>) -> Self {
        Question { input, case: None, output, answer, time: None }
    }

    /// False where the site has a type for answers, and `text` is not of it.
    pub fn admits(&self, text: &[u8]) -> bool {
        self.case.is_none_or(|case| case.has_type_of(&String::from_utf8_lossy(text)))
    }

    /// Whether the output has the words of the answer, if there is one.
    pub fn has_stored_answer(&self) -> Result<bool> {
        let Some(answer) = self.answer else { return Ok(false) };
        if let Some(case) = self.case {
            let results = |path| anyhow::Ok(case.results(&files::read_text(path)?, "").ok());
            let got = results(self.output)?;
            return Ok(got.is_some() && got == results(answer)?);
        }
        fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
        }
        Ok(words(&fs::read(self.output)?).eq(words(&fs::read(answer)?)))
    }

    pub fn limit(&self, job: &mut Job) {
        if let Some(time) = self.time {
            job.limits.shorten(time.min(job.limits.cpu), job.limits.wall);
        }
    }
}

impl Checker {
    /// The checker that the settings name, or else another tool's, if there is either.
    fn of_output(builder: HelperBuilder) -> Result<Option<Self>> {
        match (&builder.problem.settings.checker, builder.problem.foreign_checker()) {
            (Some(name), _) => Self::named(builder, HelperRole::Checker, name).map(Some),
            (None, Some(foreign)) => Self::foreign(builder, foreign).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// The one whose file the settings call `name`.
    fn named(builder: HelperBuilder, role: HelperRole, name: &str) -> Result<Self> {
        let Problem { folder, settings, .. } = builder.problem;
        let executable = builder.build(role, &folder.join(name))?;
        let (protocol, flags) = (settings.checker_protocol, settings.checker_flags.clone());
        Ok(Checker { executable, role, protocol, flags, foreign: None, is_collected: false })
    }

    fn foreign(builder: HelperBuilder, foreign: &ForeignChecker) -> Result<Self> {
        let role = HelperRole::Checker;
        let executable = match foreign {
            ForeignChecker::Python(path) => builder.build(role, path)?,
            ForeignChecker::Bash { script, suite, .. } => builder.bash(script, suite),
        };
        let (protocol, flags) = (Protocol::Testlib, Vec::new());
        Ok(Checker {
            executable,
            role,
            protocol,
            flags,
            foreign: Some(foreign.clone()),
            is_collected: false,
        })
    }

    pub fn helper(&self) -> Helper {
        self.executable.as_helper(self.role)
    }

    /// Whether it is CPH's or cargo-compete's.
    pub fn is_foreign(&self) -> bool {
        self.foreign.is_some()
    }

    /// What it must do to reject an output.
    pub fn way_to_reject(&self) -> WayToReject {
        match self.protocol {
            _ if self.executable.signature().is_some() => WayToReject::ReturnErr,
            Protocol::Testlib => WayToReject::ExitWith(1),
            Protocol::Kattis => WayToReject::ExitWith(43),
        }
    }

    /// The verdict on an output. With no answer it stands only if the checker does not need one.
    pub fn judge(&self, runner: &mut Runner, question: Question) -> Result<CheckerResult> {
        let result = self.ask(runner, question)?;
        let ignores_answers = matches!(self.foreign, Some(ForeignChecker::Python(_)));
        match question.answer {
            None if ignores_answers || result.score.is_some() => Ok(result),
            None => unanswered::confirm(self, runner, question, result),
            Some(answer) if result.is_zero => self.judge_zero(runner, question, answer, result),
            Some(answer) if self.is_collected && result.verdict == Verdict::WrongAnswer => {
                self.confirm_rejection(runner, Question { output: answer, ..question }, result)
            }
            Some(_) => Ok(result),
        }
    }

    /// Scorers give 0 to an invalid output. Where the stored answer gets 0 too, that says nothing.
    fn judge_zero(
        &self,
        runner: &mut Runner,
        question: Question,
        answer: &Path,
        zero: CheckerResult,
    ) -> Result<CheckerResult> {
        if question.has_stored_answer()? {
            return Ok(CheckerResult { verdict: Verdict::Accepted, ..zero });
        }
        if !self.ask(runner, Question { output: answer, ..question })?.is_zero {
            return Ok(zero);
        }
        Ok(zero.overruled(Verdict::Ran, Cause::AnswerScoresZero))
    }

    /// What the checker says, taken as it is.
    pub fn ask(&self, runner: &mut Runner, question: Question) -> Result<CheckerResult> {
        if let Some(foreign) = &self.foreign {
            return foreign::check(&self.executable, foreign, runner, question);
        }
        if let (Some(case), Some(_)) = (question.case, self.executable.signature()) {
            return typed::check(&self.executable, runner, case, question);
        }
        self.ask_by_protocol(runner, question)
    }

    /// Calls it as `checker_protocol` says. The default also covers AtCoder's scorers, which take
    /// no answer, so one that refuses three arguments gets a second call with two.
    fn ask_by_protocol(&self, runner: &mut Runner, question: Question) -> Result<CheckerResult> {
        // testlib opens the answer even if it never reads it.
        let empty = runner.empty_file()?;
        let with_answer = Question { answer: question.answer.or(Some(&empty)), ..question };
        let result = self.call_as_checker(runner, with_answer)?;

        let is_usage = self.only_prints_usage(runner, question, &result)?;
        // A checker that fails on a real answer may have found that answer wrong.
        let fails_without_answer = result.verdict == Verdict::Failed && question.answer.is_none();
        if self.protocol == Protocol::Testlib && (is_usage || fails_without_answer) {
            let as_scorer = self.call_as_checker(runner, Question { answer: None, ..question })?;
            if as_scorer.score.is_some() {
                return Ok(as_scorer);
            }
        }
        if is_usage {
            let failed = result.overruled(Verdict::Failed, Cause::OnlyPrintsUsage(self.helper()));
            return Ok(CheckerResult { score: None, is_zero: false, ..failed });
        }
        Ok(result)
    }

    /// The word "usage" only suggests it. It is known once empty files give the very same `result`.
    fn only_prints_usage(
        &self,
        runner: &mut Runner,
        question: Question,
        result: &CheckerResult,
    ) -> Result<bool> {
        if !result.mentions_usage() {
            return Ok(false);
        }
        let empty = &runner.empty_file()?;
        let of_nothing = Question { input: empty, output: empty, answer: Some(empty), ..question };
        Ok(self.call_as_checker(runner, of_nothing)? == *result)
    }
}

/// The programs that judge a problem's outputs, where it has any.
#[derive(Clone, Default)]
pub struct Checkers {
    pub of_output: Option<Arc<Checker>>,
    pub interactor: Option<Arc<Checker>>,
    /// Why a collection's checker is not among them.
    pub warning: Option<String>,
}

impl Checkers {
    pub fn build(builder: HelperBuilder) -> Result<Self> {
        const EFFECT: &str = "an output that differs from the answer is left undecided";
        let (of_output, warning) = match Checker::collected(builder)? {
            Ok(None) => (Checker::of_output(builder)?, None),
            Ok(collected) => (collected, None),
            Err(why) => (None, Some(format!("{EFFECT}: {why}"))),
        };
        Ok(Checkers {
            of_output: of_output.map(Arc::new),
            warning,
            ..Self::only_interactor(builder)?
        })
    }

    /// With these, a case that has no answer gives `RAN`, unless it has an interactor.
    pub fn only_interactor(builder: HelperBuilder) -> Result<Self> {
        let name = builder.problem.settings.interactor.as_ref();
        let interactor = name.map(|name| Checker::named(builder, HelperRole::Interactor, name));
        Ok(Checkers { interactor: interactor.transpose()?.map(Arc::new), ..Self::default() })
    }

    pub fn executables(&self) -> impl Iterator<Item = &Executable> {
        self.of_output.iter().chain(&self.interactor).map(|checker| &checker.executable)
    }
}
