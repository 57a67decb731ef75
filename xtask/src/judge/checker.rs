//! Calls checkers and interactors by testlib's convention or Kattis's, and reads their verdicts.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::attempt::Input;
use super::executable::Executable;
use super::protocol::{self, CheckerResult, is_rejection};
use super::report::{abridged, preview};
use super::verdict::Verdict;
use super::{foreign_checker, typed_checker};
use crate::run::{Exit, Job, Outcome, Runner};
use crate::settings::Protocol;
use crate::workspace::{Foreign, ForeignChecker, Problem, Workspace};

/// A checker, or an interactor, which is a checker that talks to the solution while it runs.
pub struct Checker {
    pub executable: Executable,
    role: &'static str,
    protocol: Protocol,
    flags: Vec<String>,
    /// It is CPH's or cargo-compete's, and accepts by exiting with 0.
    foreign: Option<ForeignChecker>,
}

/// One call of a checker.
pub struct CheckerCall {
    pub job: Job,
    /// Where a testlib interactor writes what a checker is to see.
    pub log: Option<PathBuf>,
}

impl Checker {
    /// The checker that the settings name, or else another tool's, if there is either.
    pub fn of_output(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let Some(name) = &problem.settings.checker else {
            return Self::foreign(workspace, problem);
        };
        let executable = Executable::checker(workspace, problem, &problem.folder.join(name))?;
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
            (problem.settings.checker_protocol, problem.more_settings()?.checker_flags);
        Ok(Checker { executable, role, protocol, flags, foreign: None })
    }

    /// The checker that CPH or cargo-compete has for the problem, if either has one.
    fn foreign(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let (role, foreign) = ("checker", Foreign::of(&problem.entry)?.checker);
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

    /// As [`Self::check`], or with typed values if it is a LeetCode checker that takes them.
    pub fn check_staged(
        &self,
        runner: &mut Runner,
        input: &Input,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<CheckerResult> {
        match (&input.leetcode, self.executable.signature()) {
            (Some((case, _)), Some(_)) => {
                typed_checker::check(&self.executable, runner, case, output, answer)
            }
            _ => self.check(runner, &input.path, output, answer),
        }
    }

    /// The verdict on `output`. With no answer it stands only if the checker does not need one.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<CheckerResult> {
        if let Some(foreign) = &self.foreign {
            return foreign_checker::check(
                &self.executable,
                foreign,
                runner,
                [input, output],
                answer,
            );
        }
        // A checker that reads the answer breaks on a missing file, or passes anything at all.
        let missing = runner.fresh_file("no-answer")?;
        let mut result =
            self.check_against(runner, input, output, Some(answer.unwrap_or(&missing)))?;
        // A checker that fails on a real answer file may have found that answer wrong, so it is
        // tried as a scorer only if it printed its usage.
        if result.verdict == Verdict::Failed
            && (answer.is_none() || protocol::shows_usage(&result.message))
            && let Some(scored) = self.try_as_scorer(runner, input, output, answer.is_some())?
        {
            return Ok(scored);
        }
        if answer.is_some() || result.score.is_some() {
            return Ok(result);
        }
        if result.verdict == Verdict::WrongAnswer {
            result.message += "\nthe checker had no answer file to read";
            return Ok(result);
        }
        if result.verdict == Verdict::Accepted {
            let empty = runner.empty_file()?;
            let on_empty_output = self.check_against(runner, input, &empty, Some(&missing))?;
            if on_empty_output.verdict != Verdict::Accepted {
                return Ok(result);
            }
        }
        let why =
            format!("the checker gives no verdict without an answer file\n{}", result.message);
        Ok(CheckerResult::unscored(Verdict::Ran, why.trim_end().to_owned()))
    }

    /// Calls a checker that has failed as though it were a scorer, which has no use for an answer.
    /// AtCoder's take just two arguments, and testlib opens the third even if it never reads it.
    fn try_as_scorer(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        has_answer: bool,
    ) -> Result<Option<CheckerResult>> {
        if self.protocol != Protocol::Testlib {
            return Ok(None);
        }
        let empty = runner.empty_file()?;
        let answers = if has_answer { &[None][..] } else { &[None, Some(&*empty)] };
        for &answer in answers {
            let result = self.check_against(runner, input, output, answer)?;
            if result.score.is_some() {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn check_against(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<CheckerResult> {
        let mut call = self.call(runner, input, output, answer)?;
        if self.protocol == Protocol::Kattis {
            call.job.stdin = Some(output.to_owned());
        }
        let outcome = runner.run(call.job.clone())?;
        Ok(self.read_result(&call, &outcome))
    }

    pub fn interactor_call(
        &self,
        runner: &Runner,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<CheckerCall> {
        let log = runner.file_with("log", "")?;
        let call = self.call(runner, input, &log, answer)?;
        Ok(CheckerCall { log: (self.protocol == Protocol::Testlib).then_some(log), ..call })
    }

    fn call(
        &self,
        runner: &Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<CheckerCall> {
        let mut job = self.executable.job(runner, self.role, Vec::new())?;
        let mut add = |path: &Path| job.arguments.push(OsString::from(path));
        add(input);
        match self.protocol {
            Protocol::Testlib => [output].into_iter().chain(answer).for_each(add),
            Protocol::Kattis => {
                add(answer.unwrap_or(&runner.empty_file()?));
                add(&job.folder.join(""));
            }
        }
        job.arguments.extend(self.flags.iter().map(OsString::from));
        Ok(CheckerCall { job, log: None })
    }

    pub fn read_result(
        &self,
        CheckerCall { job, .. }: &CheckerCall,
        outcome: &Outcome,
    ) -> CheckerResult {
        let failure = |advice: &str| {
            CheckerResult::unscored(
                Verdict::Failed,
                self.executable.failure(self.role, outcome) + advice,
            )
        };
        let (Exit::Status(status), None) = (&outcome.exit, outcome.exceeded) else {
            return failure("");
        };
        if *status == 1 && self.executable.exited_with_own_error(outcome) {
            return failure("");
        }
        let feedback = job.folder.join("judgemessage.txt");
        let said = [tail(&job.stdout), outcome.stderr.clone(), tail(&feedback)];
        let (verdict, mut score) = protocol::read(self.protocol, *status, &said.join("\n"));
        if verdict == Verdict::Failed {
            return failure(match (self.protocol, status) {
                (Protocol::Testlib, 42 | 43) => "\nset `checker_protocol = \"kattis\"` for it",
                (Protocol::Testlib, 7) => "\nwith this status it must print `points` and a number",
                (Protocol::Kattis, 0) => "\nby Kattis's convention it must exit with 42 or 43",
                _ => "",
            });
        }
        if self.protocol == Protocol::Kattis {
            score = protocol::number(&tail(&job.folder.join("score.txt"))).or(score);
        }
        let shown = [preview(&feedback), abridged(&outcome.stderr), preview(&job.stdout)];
        let message = match shown.into_iter().find(|text| !text.trim().is_empty()) {
            Some(text) if verdict == Verdict::Accepted && is_rejection(&text) => {
                let wrong = if self.protocol == Protocol::Testlib { 1 } else { 43 };
                let why = format!(
                    "the {} {} says `{}`, yet its exit status accepts; to reject, exit with {wrong}",
                    self.role,
                    self.executable.name,
                    text.trim()
                );
                return CheckerResult::unscored(Verdict::Failed, why);
            }
            Some(text) => format!("{}: {}", self.role, text.trim()),
            None if verdict == Verdict::Accepted => String::new(),
            None => format!("the {} rejected it", self.role),
        };
        CheckerResult { verdict, message, score }
    }
}

/// The end of a file, where a score would be. Empty if there is no such file.
fn tail(path: &Path) -> String {
    const BYTES: u64 = 16 << 10;
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES)))?;
        file.read_to_end(&mut bytes)
    });
    String::from_utf8_lossy(&bytes).into_owned()
}
