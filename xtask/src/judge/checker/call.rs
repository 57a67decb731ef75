//! One call of a checker or an interactor, by testlib's convention or Kattis's.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::protocol::{self, CheckerResult};
use super::{Checker, Question};
use crate::base::settings::Protocol;
use crate::base::text::abridged;
use crate::judge::report::{Cause, Hint, Points, Verdict, preview};
use crate::run::{Exit, Job, Outcome, Runner};

pub struct CheckerCall {
    pub job: Job,
    /// Where a testlib interactor writes what a checker is to see.
    pub log: Option<PathBuf>,
}

impl Checker {
    /// A testlib checker gets only two arguments if the question has no answer.
    pub fn call_as_checker(
        &self,
        runner: &mut Runner,
        question: Question,
    ) -> Result<CheckerResult> {
        let Question { input, output, answer, .. } = question;
        let mut call = self.call(runner, input, output, answer)?;
        if self.protocol == Protocol::Kattis {
            call.job.stdin = Some(output.to_owned());
        }
        question.limit(&mut call.job);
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
        let mut job = self.executable.job(runner, &self.role.to_string(), Vec::new())?;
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
        let failure = |hint: Option<Hint>| {
            let cause = Cause::HelperFailed(self.executable.failure(self.role, outcome));
            CheckerResult {
                hints: Vec::from_iter(hint),
                ..CheckerResult::new(Verdict::Failed, cause)
            }
        };
        let (Exit::Status(status), None) = (&outcome.exit, outcome.exceeded) else {
            return failure(None);
        };
        if *status == 1 && self.executable.exited_with_own_error(outcome) {
            return failure(None);
        }
        let feedback = job.folder.join("judgemessage.txt");
        let said = [tail(&job.stdout), outcome.stderr.clone(), tail(&feedback)].join("\n");
        let (verdict, mut score) = protocol::read(self.protocol, *status, &said);
        if verdict == Verdict::Failed {
            return failure(match (self.protocol, status) {
                (Protocol::Testlib, 42 | 43) => Some(Hint::StatusIsKattis),
                (Protocol::Testlib, 7) => Some(Hint::StatusNeedsPoints),
                (Protocol::Kattis, 0) => Some(Hint::StatusIsNotKattis),
                _ => None,
            });
        }
        if self.protocol == Protocol::Kattis {
            if verdict == Verdict::Accepted && job.folder.join("nextpass.in").exists() {
                return CheckerResult::new(Verdict::Failed, Cause::WantsAnotherPass(self.helper()));
            }
            score = Points::at_start_of(&tail(&job.folder.join("score.txt"))).or(score);
        }
        let shown = [preview(&feedback), abridged(&outcome.stderr), preview(&job.stdout)];
        let words = shown.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default();
        let is_zero = protocol::rejects_for_zero(verdict, *status, &said);
        CheckerResult { score, is_zero, ..CheckerResult::with_words(verdict, self.role, &words) }
    }
}

/// The end of a file, where a score would be. Empty if there is no such file.
pub fn tail(path: &Path) -> String {
    const BYTES: u64 = 16 << 10;
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES)))?;
        file.read_to_end(&mut bytes)
    });
    String::from_utf8_lossy(&bytes).into_owned()
}
