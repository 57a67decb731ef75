//! Calls checkers and interactors by testlib's convention or Kattis's, and reads their verdicts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::executable::Executable;
use super::report::{abridged, preview};
use super::verdict::Verdict;
use crate::run::{Exit, Job, Outcome, Runner};
use crate::settings::Protocol;
use crate::workspace::{Problem, Workspace};

/// A checker or an interactor.
pub struct Arbiter {
    pub executable: Executable,
    role: &'static str,
    protocol: Protocol,
}

/// One call of an arbiter, and where it leaves its message.
pub struct Call {
    pub job: Job,
    /// Where a testlib interactor writes what a checker is to see.
    pub log: Option<PathBuf>,
    feedback: PathBuf,
}

impl Arbiter {
    /// Builds the file of this name beside the solution, where the settings give a name.
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        role: &'static str,
        name: Option<&str>,
    ) -> Result<Option<Self>> {
        let Some(name) = name else { return Ok(None) };
        let executable = Executable::tool(workspace, problem, role, &problem.folder.join(name))?;
        Ok(Some(Arbiter { executable, role, protocol: problem.settings.checker_protocol }))
    }

    /// The verdict on `output`. With no answer it stands only if the checker does not need one.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<(Verdict, String)> {
        if let Some(answer) = answer {
            return self.check_against(runner, input, output, answer);
        }
        // A checker that reads the answer breaks on a missing file, or passes anything at all.
        let (missing, empty) = (runner.fresh_file("no-answer")?, runner.empty_file()?);
        Ok(match self.check_against(runner, input, output, &missing)? {
            (Verdict::WrongAnswer, message) => {
                (Verdict::WrongAnswer, format!("{message}\nthe checker had no answer file to read"))
            }
            accepted @ (Verdict::Accepted, _)
                if self.check_against(runner, input, &empty, &missing)?.0 != Verdict::Accepted =>
            {
                accepted
            }
            (_, message) => {
                let why = format!("the checker gives no verdict without an answer file\n{message}");
                (Verdict::Ran, why.trim_end().to_owned())
            }
        })
    }

    fn check_against(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<(Verdict, String)> {
        let mut call = self.call(runner, input, output, Some(answer))?;
        if self.protocol == Protocol::Kattis {
            call.job.stdin = Some(output.to_owned());
        }
        let outcome = runner.run(call.job.clone())?;
        Ok(self.ruling(&call, &outcome))
    }

    pub fn interaction(
        &self,
        runner: &Runner,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Call> {
        let log = runner.fresh_file("log")?;
        std::fs::write(&log, "")?;
        let call = self.call(runner, input, &log, answer)?;
        Ok(Call { log: (self.protocol == Protocol::Testlib).then_some(log), ..call })
    }

    fn call(
        &self,
        runner: &Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Call> {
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
        Ok(Call { feedback: job.folder.join("judgemessage.txt"), job, log: None })
    }

    pub fn ruling(&self, call: &Call, outcome: &Outcome) -> (Verdict, String) {
        let status = match outcome.exit {
            Exit::Status(status) if outcome.exceeded.is_none() => Some(status),
            _ => None,
        };
        let verdict = match (self.protocol, status) {
            (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => Verdict::Accepted,
            (Protocol::Testlib, Some(1)) if self.executable.raised_exception(outcome) => {
                Verdict::Failed
            }
            // Wrong, badly formatted, followed by extra text, or cut short.
            (Protocol::Testlib, Some(1 | 2 | 4 | 8)) | (Protocol::Kattis, Some(43)) => {
                Verdict::WrongAnswer
            }
            _ => Verdict::Failed,
        };
        if verdict == Verdict::Failed {
            let advice = match (self.protocol, status) {
                (Protocol::Testlib, Some(42 | 43)) => {
                    "\nset `checker_protocol = \"kattis\"` for it"
                }
                (Protocol::Kattis, Some(0)) => {
                    "\nby Kattis's convention it must exit with 42 or 43"
                }
                _ => "",
            };
            return (verdict, self.executable.failure(self.role, outcome) + advice);
        }
        let said = [preview(&call.feedback), abridged(&outcome.stderr), preview(&call.job.stdout)];
        let message = match said.into_iter().find(|text| !text.trim().is_empty()) {
            Some(text) if verdict == Verdict::Accepted && is_rejection(&text) => {
                let wrong = if self.protocol == Protocol::Testlib { 1 } else { 43 };
                let why = format!(
                    "the {} {} says `{}`, yet its exit status accepts; to reject, exit with {wrong}",
                    self.role,
                    self.executable.name,
                    text.trim()
                );
                return (Verdict::Failed, why);
            }
            Some(text) => format!("{}: {}", self.role, text.trim()),
            None if verdict == Verdict::Accepted => String::new(),
            None => format!("the {} rejected it", self.role),
        };
        (verdict, message)
    }
}

/// Whether a message is how checkers of other conventions, which always exit with 0, say no.
fn is_rejection(message: &str) -> bool {
    let message = message.trim().to_lowercase();
    message.starts_with("wrong answer")
        || message.split([' ', ':', '\n']).next() == Some("wa")
        || matches!(&*message, "wrong" | "incorrect")
}
