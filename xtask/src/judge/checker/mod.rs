//! Checkers and interactors: how they are called, and how far their word is taken.

mod answer_use;
mod audit;
mod call;
mod decoys;
mod foreign;
mod protocol;
mod typed;
mod unanswered;

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::attempt::Input;
use super::executable::Executable;
use super::verdict::Verdict;
use crate::run::{Job, Runner};
use crate::settings::Protocol;
use crate::workspace::{ForeignChecker, Problem, Workspace};
use crate::{files, leetcode};

pub use answer_use::{AnswerUse, is_swayed_by_any};
pub use audit::{AcceptedOutput, Audit, Standing};
pub use call::{CheckerCall, tail};
pub use protocol::CheckerResult;

/// A checker, or an interactor, which is a checker that talks to the solution while it runs.
pub struct Checker {
    pub executable: Executable,
    role: &'static str,
    protocol: Protocol,
    flags: Vec<String>,
    /// It is CPH's or cargo-compete's, and accepts by exiting with 0.
    foreign: Option<ForeignChecker>,
}

/// What a checker is asked: whether `output` is right for `input`.
#[derive(Clone, Copy)]
pub struct Question<'q> {
    pub input: &'q Path,
    /// The input once more, where it is LeetCode's.
    pub case: Option<&'q leetcode::Case>,
    pub output: &'q Path,
    pub answer: Option<&'q Path>,
    /// How long the checker may take, where that is less than usual.
    pub time: Option<Duration>,
}

impl<'q> Question<'q> {
    pub fn new(input: &'q Input, output: &'q Path, answer: Option<&'q Path>) -> Self {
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
    pub fn of_output(
        workspace: &Workspace,
        problem: &Problem,
        solution: Option<&leetcode::Signature>,
    ) -> Result<Option<Self>> {
        let Some(name) = &problem.settings.checker else {
            return Self::foreign(workspace, problem);
        };
        let executable =
            Executable::checker(workspace, problem, &problem.folder.join(name), solution)?;
        Self::new(executable, problem, "checker").map(Some)
    }

    /// The interactor that the settings name, if they name one.
    pub fn interactor(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let Some(name) = &problem.settings.interactor else { return Ok(None) };
        let role = "interactor";
        let executable = Executable::helper(workspace, problem, role, &problem.folder.join(name))?;
        Self::new(executable, problem, role).map(Some)
    }

    fn new(executable: Executable, problem: &Problem, role: &'static str) -> Result<Self> {
        let (protocol, flags) =
            (problem.settings.checker_protocol, problem.settings.checker_flags.clone());
        Ok(Checker { executable, role, protocol, flags, foreign: None })
    }

    /// The checker that CPH or cargo-compete has for the problem, if either has one.
    fn foreign(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let (role, foreign) = ("checker", problem.foreign_checker().cloned());
        let executable = match &foreign {
            None => return Ok(None),
            Some(ForeignChecker::Python(path)) => {
                Executable::helper(workspace, problem, role, path)?
            }
            Some(ForeignChecker::Bash { script, suite, .. }) => {
                Executable::bash(workspace, problem, script, suite)
            }
        };
        Ok(Some(Checker {
            executable,
            role,
            protocol: Protocol::Testlib,
            flags: Vec::new(),
            foreign,
        }))
    }

    /// "the checker solutions/a/check.rs"
    pub fn title(&self) -> String {
        format!("the {} {}", self.role, self.executable.name)
    }

    /// Whether it is CPH's or cargo-compete's.
    pub fn is_foreign(&self) -> bool {
        self.foreign.is_some()
    }

    /// What it must do to reject an output.
    pub fn way_to_reject(&self) -> &'static str {
        match self.protocol {
            _ if self.executable.signature().is_some() => "return an `Err`",
            Protocol::Testlib => "exit with 1",
            Protocol::Kattis => "exit with 43",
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
        let why = "the stored answer scores 0 too, so the output may be valid or not";
        Ok(CheckerResult {
            verdict: Verdict::Ran,
            message: format!("{why}\n{}", zero.message),
            ..zero
        })
    }

    /// What the checker says, taken as it is.
    pub fn ask(&self, runner: &mut Runner, question: Question) -> Result<CheckerResult> {
        if let Some(foreign) = &self.foreign {
            return foreign::check(&self.executable, foreign, runner, question);
        }
        if let (Some(case), Some(_)) = (question.case, self.executable.signature()) {
            return typed::check(&self.executable, runner, case, question);
        }
        // testlib opens the answer even if it never reads it.
        let empty = runner.empty_file()?;
        let with_answer = Question { answer: question.answer.or(Some(&empty)), ..question };
        let mut result = self.call_as_checker(runner, with_answer)?;
        let of_nothing =
            Question { input: &empty, output: &empty, answer: Some(&empty), ..question };
        let is_usage = protocol::may_be_usage(&result.message)
            && self.call_as_checker(runner, of_nothing)? == result;
        if is_usage {
            let why = format!("{} only prints its usage\n{}", self.title(), result.message);
            result = CheckerResult::unscored(Verdict::Failed, why);
        }
        // AtCoder's scorers take just two arguments. A checker that fails on a real answer may
        // have found that answer wrong, and gets no second call.
        let may_be_scorer =
            is_usage || result.verdict == Verdict::Failed && question.answer.is_none();
        if may_be_scorer && self.protocol == Protocol::Testlib {
            let scored = self.call_as_checker(runner, Question { answer: None, ..question })?;
            if scored.score.is_some() {
                return Ok(scored);
            }
        }
        Ok(result)
    }
}
