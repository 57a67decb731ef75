//! Why a case has its verdict.

use std::fmt;
use std::time::Duration;

use super::panic::{CheckedPanic, Panic};
use super::verdict::Verdict;
use crate::base::fault::Fault;
use crate::compare::Difference;

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// The solution's run did not end well.
    Run(RunFault),
    /// It passes as the site builds it, and panics with the checks on.
    PanicsWhenChecked(Box<CheckedPanic>),
    /// The problem names this output file, and the solution did not write it.
    NoOutputFile(String),
    Differs(Box<Difference>),
    /// There is neither an answer nor a checker.
    NoAnswer,
    /// The case has no answer, and its output depends on the line ends of its input.
    OtherOutputWithCrlf,
    /// The case has no answer, and gives this one in a process of its own.
    OtherAnswerAlone(String),
    /// With `is_reproduced`, the site showed no output, and the rejected code gives this one here.
    RejectedBySite {
        is_reproduced: bool,
    },

    /// A checker or an interactor has judged, in these words.
    CheckerSays {
        role: HelperRole,
        words: String,
    },
    RejectedSilently(HelperRole),
    /// The checker's verdict rests on an answer, and the case has none.
    CheckerNeedsAnswer,
    /// The output scores 0, as an invalid one would, and so does the stored answer.
    AnswerScoresZero,

    /// The validator has rejected a generated input, in these words. They may be empty.
    InvalidInput {
        validator: Helper,
        words: String,
    },
    HelperFailed(Box<HelperFailure>),
    /// A collection's checker does not accept the answer as an output.
    RejectsAnswer(Helper),
    /// It says the same of any files.
    OnlyPrintsUsage(Helper),
    /// A Kattis validator has asked for another pass.
    WantsAnotherPass(Helper),
    /// A typed checker has ended the process before its method returned.
    EndedEarly(Helper),
    AcceptsAnything(Box<LaxChecker>),
    /// Something else kept the case from being judged.
    Error(Box<Fault>),
}

impl Cause {
    pub fn error(error: &anyhow::Error) -> Self {
        Cause::Error(Box::new(Fault::of(error)))
    }
}

/// How a run ended, if not with status 0. Sizes are the limits that it met, in bytes.
#[derive(Debug, Clone, PartialEq)]
pub enum RunFault {
    CpuTime {
        limit: Duration,
    },
    Waiting {
        waited: Duration,
    },
    Memory {
        limit: u64,
    },
    Output {
        limit: u64,
    },
    StackOverflow {
        stack: u64,
    },
    /// In a thread that the program has started, whose stack no setting changes.
    ThreadStackOverflow,
    /// By the signal or the exception that the system names so.
    Killed(String),
    Panic(Box<Panic>),
    ExitStatus(i32),
}

impl RunFault {
    pub fn verdict(&self) -> Verdict {
        match self {
            RunFault::CpuTime { .. } | RunFault::Waiting { .. } => Verdict::TimeLimit,
            RunFault::Memory { .. } => Verdict::MemoryLimit,
            RunFault::Output { .. } => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        }
    }

    pub fn is_stack_overflow(&self) -> bool {
        matches!(self, RunFault::StackOverflow { .. } | RunFault::ThreadStackOverflow)
    }
}

/// A program that serves the solution.
#[derive(Debug, Clone, PartialEq)]
pub struct Helper {
    pub role: HelperRole,
    /// Its source file, as messages show it.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HelperRole {
    Checker,
    Interactor,
    Generator,
    BruteForce,
    Validator,
    /// A collection's solution.
    Reference,
}

impl fmt::Display for HelperRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            HelperRole::Checker => "checker",
            HelperRole::Interactor => "interactor",
            HelperRole::Generator => "generator",
            HelperRole::BruteForce => "brute force",
            HelperRole::Validator => "validator",
            HelperRole::Reference => "reference solution",
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct HelperFailure {
    pub helper: Helper,
    /// `None` for status 0, which Kattis's convention does not allow.
    pub fault: Option<RunFault>,
    /// What it has printed, abridged.
    pub printed: String,
}

/// A checker or an interactor that has accepted every made-up output.
#[derive(Debug, Clone, PartialEq)]
pub struct LaxChecker {
    pub helper: Helper,
    pub way_to_reject: WayToReject,
    /// Its words on one of them. They may be empty.
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WayToReject {
    ReturnErr,
    ExitWith(i32),
}
