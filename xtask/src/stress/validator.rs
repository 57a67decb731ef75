//! The program that says whether an input is one that the problem allows.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use crate::judge::report::{Cause, HelperRole, RunFault, preview};
use crate::judge::{Executable, crlf_copy};
use crate::run::{Outcome, Runner};

/// It reads the input on stdin, and exits with 0 if that is valid.
pub struct Validator {
    pub program: Arc<Executable>,
    /// Those with which it has passed an input.
    line_ends: OnceLock<LineEnds>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum LineEnds {
    Lf,
    Crlf,
}

impl Validator {
    pub fn new(program: Arc<Executable>) -> Self {
        Validator { program, line_ends: OnceLock::new() }
    }

    /// `input` holds clean text. The cause is [`Cause::InvalidInput`], unless the validator itself has failed.
    pub fn check(&self, runner: &mut Runner, input: &Path) -> Result<(), Cause> {
        let is_cpp = !self.program.is_rust() && !self.program.is_python();
        let mut first_refusal = None;
        for line_ends in to_try(self.line_ends.get().copied(), cfg!(windows) && is_cpp) {
            let outcome = self.run(runner, input, line_ends).map_err(|it| Cause::error(&it))?;
            if outcome.succeeded() {
                self.line_ends.get_or_init(|| line_ends);
                return Ok(());
            }
            first_refusal.get_or_insert_with(|| self.refusal(&outcome));
        }
        first_refusal.map_or(Ok(()), Err)
    }

    fn run(&self, runner: &mut Runner, input: &Path, line_ends: LineEnds) -> Result<Outcome> {
        let mut job = self.program.job(runner, "validator", Vec::new())?;
        job.stdin = Some(match line_ends {
            LineEnds::Lf => input.to_owned(),
            LineEnds::Crlf => crlf_copy(input, runner, "validator.stdin")?,
        });
        let stdout = job.stdout.clone();
        let mut outcome = runner.run(job)?;
        if outcome.stderr.trim().is_empty() && !outcome.succeeded() {
            outcome.stderr = preview(&stdout);
        }
        Ok(outcome)
    }

    /// An exit status or a false assertion rejects the input. Any other end is a crash.
    fn refusal(&self, outcome: &Outcome) -> Cause {
        let failure = self.program.failure(HelperRole::Validator, outcome);
        let is_assertion = |line: &str| line.starts_with("AssertionError");
        let words = match &failure.fault {
            Some(RunFault::ExitStatus(_))
                if !self.program.raised_exception(outcome)
                    || outcome.stderr.lines().any(is_assertion) =>
            {
                failure.printed.trim_end().to_owned()
            }
            Some(RunFault::Panic(panic)) if panic.message.starts_with("assertion ") => {
                format!("{}: {}", panic.place, panic.message)
            }
            // C's `assert` says so, and aborts.
            Some(RunFault::Killed(_)) if outcome.stderr.contains("Assertion ") => {
                failure.printed.trim_end().to_owned()
            }
            _ => return Cause::HelperFailed(failure),
        };
        Cause::InvalidInput { validator: failure.helper, words }
    }
}

/// On Windows, testlib takes only CRLF, unless it was compiled with `FOR_LINUX`.
fn to_try(known: Option<LineEnds>, may_want_crlf: bool) -> Vec<LineEnds> {
    match known {
        Some(known) => vec![known],
        None if may_want_crlf => vec![LineEnds::Crlf, LineEnds::Lf],
        None => vec![LineEnds::Lf],
    }
}

#[cfg(test)]
mod tests {
    use super::LineEnds::{Crlf, Lf};
    use super::*;

    #[test]
    fn both_line_ends_are_tried_until_one_has_passed() {
        assert_eq!(to_try(None, true), [Crlf, Lf]);
        assert_eq!(to_try(Some(Lf), true), [Lf]);
        assert_eq!(to_try(Some(Crlf), true), [Crlf]);
        assert_eq!(to_try(None, false), [Lf]);
    }
}
