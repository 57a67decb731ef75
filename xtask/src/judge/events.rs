//! What is told of one problem while it is judged. Every front end renders only this.

use super::report::{CaseReport, ProblemReport, Warning};
use crate::base::fault::Diagnostic;
use crate::workspace::cases::Case;

/// Hears events, from any thread.
pub type Sink<'s> = &'s (dyn Fn(Event) + Sync);

/// In about the order in which they come.
#[derive(Clone, Copy)]
pub enum Event<'e> {
    /// The cases that are about to run.
    Cases(&'e [Case]),
    Progress(Progress),
    Warning(&'e Warning),
    /// The compiler's errors, or else its warnings.
    Diagnostics(&'e [Diagnostic]),
    /// A result of the debug build, for while the site's is compiling. None follows a final one.
    ProvisionalCase(&'e CaseReport),
    /// What the provisional results come to.
    FirstLook(&'e FirstLook),
    /// A result. A later one of the same case replaces it.
    Case(&'e CaseReport),
    /// The problem has failed, and no verdict or cause will change. Hints are still looked for.
    Failed(&'e ProblemReport),
    /// The last event, unless judging is cancelled.
    Finished(&'e ProblemReport),
}

/// The cases are run in order, up to the first that fails or is too much for a debug build.
pub struct FirstLook {
    pub passed: usize,
    pub total: usize,
    /// A wrong answer or a crash.
    pub failure: Option<CaseReport>,
}

/// How far a long job has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    pub activity: Activity,
    pub done: usize,
    /// Zero where the steps are not counted.
    pub total: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Activity {
    Compiling,
    Judging,
    CheckingForOverflow,
    LookingForCause,
    LookingForTest,
    RunningDebugBuild,
    /// `stress` is trying generated inputs.
    Searching,
    Shrinking,
    /// `scale` is running the sizes.
    Timing,
    /// `gen` is making inputs, and then their answers.
    Generating,
    Answering,
    /// `list` is finding out which verdicts are outdated.
    Comparing,
}

impl From<Activity> for Progress {
    fn from(activity: Activity) -> Self {
        Progress { activity, done: 0, total: 0 }
    }
}
