//! Calls checkers and interactors by testlib's convention or Kattis's, and reads their verdicts.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::executable::Executable;
use super::report::{abridged, preview};
use super::ruling::{self, Ruling, is_rejection};
use super::verdict::Verdict;
use crate::run::{Exit, Job, Outcome, Runner};
use crate::settings::Protocol;
use crate::workspace::{Problem, Workspace};

/// A checker or an interactor.
pub struct Arbiter {
    pub executable: Executable,
    role: &'static str,
    protocol: Protocol,
    flags: Vec<String>,
}

/// One call of an arbiter.
pub struct Call {
    pub job: Job,
    /// Where a testlib interactor writes what a checker is to see.
    pub log: Option<PathBuf>,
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
        let (protocol, flags) =
            (problem.settings.checker_protocol, problem.more_settings()?.checker_flags);
        Ok(Some(Arbiter { executable, role, protocol, flags }))
    }

    /// The verdict on `output`. With no answer it stands only if the checker does not need one.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Ruling> {
        // A checker that reads the answer breaks on a missing file, or passes anything at all.
        let missing = runner.fresh_file("no-answer")?;
        let mut ruling =
            self.check_against(runner, input, output, Some(answer.unwrap_or(&missing)))?;
        // One that fails on a real answer may have found that answer wrong.
        if ruling.verdict == Verdict::Failed
            && (answer.is_none() || ruling::shows_usage(&ruling.message))
            && let Some(scored) = self.score(runner, input, output, answer.is_some())?
        {
            return Ok(scored);
        }
        if answer.is_some() || ruling.score.is_some() {
            return Ok(ruling);
        }
        let empty = runner.empty_file()?;
        match ruling.verdict {
            Verdict::WrongAnswer => ruling.message += "\nthe checker had no answer file to read",
            Verdict::Accepted
                if self.check_against(runner, input, &empty, Some(&missing))?.verdict
                    != Verdict::Accepted => {}
            _ => {
                let why = format!(
                    "the checker gives no verdict without an answer file\n{}",
                    ruling.message
                );
                ruling = Ruling::unscored(Verdict::Ran, why.trim_end().to_owned());
            }
        }
        Ok(ruling)
    }

    /// Calls a checker that has failed as though it were a scorer, which has no use for an answer.
    /// AtCoder's take just two arguments, and testlib opens the third even if it never reads it.
    fn score(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        has_answer: bool,
    ) -> Result<Option<Ruling>> {
        let empty = runner.empty_file()?;
        let stand_ins = if has_answer { &[None][..] } else { &[None, Some(&*empty)] };
        for &answer in stand_ins.iter().filter(|_| self.protocol == Protocol::Testlib) {
            let ruling = self.check_against(runner, input, output, answer)?;
            if ruling.score.is_some() {
                return Ok(Some(ruling));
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
    ) -> Result<Ruling> {
        let mut call = self.call(runner, input, output, answer)?;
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
        job.arguments.extend(self.flags.iter().map(OsString::from));
        Ok(Call { job, log: None })
    }

    pub fn ruling(&self, Call { job, .. }: &Call, outcome: &Outcome) -> Ruling {
        let failure = |advice: &str| {
            Ruling::unscored(Verdict::Failed, self.executable.failure(self.role, outcome) + advice)
        };
        let (Exit::Status(status), None) = (&outcome.exit, outcome.exceeded) else {
            return failure("");
        };
        if *status == 1 && self.executable.broke_by_itself(outcome) {
            return failure("");
        }
        let feedback = job.folder.join("judgemessage.txt");
        let said = [tail(&job.stdout), outcome.stderr.clone(), tail(&feedback)];
        let (verdict, mut score) = ruling::read(self.protocol, *status, &said.join("\n"));
        if verdict == Verdict::Failed {
            return failure(match (self.protocol, status) {
                (Protocol::Testlib, 42 | 43) => "\nset `checker_protocol = \"kattis\"` for it",
                (Protocol::Testlib, 7) => "\nwith this status it must print `points` and a number",
                (Protocol::Kattis, 0) => "\nby Kattis's convention it must exit with 42 or 43",
                _ => "",
            });
        }
        if self.protocol == Protocol::Kattis {
            score = ruling::number(&tail(&job.folder.join("score.txt"))).or(score);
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
                return Ruling::unscored(Verdict::Failed, why);
            }
            Some(text) => format!("{}: {}", self.role, text.trim()),
            None if verdict == Verdict::Accepted => String::new(),
            None => format!("the {} rejected it", self.role),
        };
        Ruling { verdict, message, score }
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
