//! Reads what went wrong in a run from how it ended, and from what its language's runtime wrote.

use super::executable::Executable;
use crate::base::text::abridged;
use crate::judge::report::{Helper, HelperFailure, HelperRole, Panic, RunFault};
use crate::run::{Exit, Limit, Limits, Outcome};

impl Executable {
    /// What was wrong with a run, if anything, and the rest of what it wrote to stderr.
    pub fn fault(&self, outcome: &Outcome) -> (Option<RunFault>, String) {
        let Limits { cpu, memory, output, stack, .. } = self.limits;
        let mut stderr =
            if self.is_spoiler { String::new() } else { self.relocate(&outcome.stderr) };
        let fault = match (outcome.exceeded, &outcome.exit) {
            (Some(Limit::Cpu), _) => RunFault::CpuTime { limit: cpu },
            (Some(Limit::Wall), _) => RunFault::Waiting { waited: outcome.wall },
            (Some(Limit::Memory), _) => RunFault::Memory { limit: memory },
            (Some(Limit::Output), _) => RunFault::Output { limit: output },
            (None, Exit::Status(0)) => return (None, abridged(&stderr)),
            (None, Exit::StackOverflow) if overflowed_in_own_thread(&outcome.stderr) => {
                RunFault::ThreadStackOverflow
            }
            (None, Exit::StackOverflow) => RunFault::StackOverflow { stack },
            (None, Exit::Killed(cause)) => RunFault::Killed(cause.clone()),
            (None, Exit::Status(status)) => match Panic::take_from(&mut stderr) {
                Some(panic) => RunFault::Panic(Box::new(panic)),
                None => RunFault::ExitStatus(*status),
            },
        };
        (Some(fault), abridged(&stderr))
    }

    /// How its run as a helper program went wrong.
    pub fn failure(&self, role: HelperRole, outcome: &Outcome) -> Box<HelperFailure> {
        let (fault, printed) = self.fault(outcome);
        Box::new(HelperFailure { helper: self.as_helper(role), fault, printed })
    }

    pub fn as_helper(&self, role: HelperRole) -> Helper {
        Helper { role, name: self.name.clone() }
    }

    /// Whether a status of 1, which is testlib's for a wrong answer, is rather the language's own:
    /// for an exception in Python, or for an I/O error that Rust's `main` returned.
    pub fn exited_with_own_error(&self, outcome: &Outcome) -> bool {
        let marks = ["Os {", "(os error ", "Custom { kind", "Error { kind", "Kind("];
        // `ParseIntError { kind: … }` is about the output, and is no `Error { kind: … }`.
        let has_mark = |error: &str, mark: &&str| {
            error.match_indices(mark).any(|(at, _)| !error[..at].ends_with(char::is_alphanumeric))
        };
        let returned = outcome.stderr.rsplit_once("Error: ").map(|(_, error)| error);
        let is_io_error =
            returned.is_some_and(|error| marks.iter().any(|mark| has_mark(error, mark)));
        self.raised_exception(outcome) || self.is_rust() && is_io_error
    }

    /// Python exits with 1 on an exception, which is also testlib's code for a wrong answer.
    pub fn raised_exception(&self, outcome: &Outcome) -> bool {
        let marks = ["Traceback (most recent call last)", "  File \"", "SyntaxError"];
        let is_mark = |line: &str| marks.iter().any(|mark| line.starts_with(mark));
        self.is_python() && outcome.stderr.lines().any(is_mark)
    }
}

/// Rust's runtime says `thread 'main' has overflowed its stack`.
fn overflowed_in_own_thread(stderr: &str) -> bool {
    let report = stderr.lines().rfind(|line| line.contains("has overflowed its stack"));
    report.is_some_and(|line| !line.contains("'main'"))
}
