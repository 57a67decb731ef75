//! What may help with a case. A hint may be a guess, and so decides nothing.

use std::time::Duration;

use super::cause::{Cause, WayToReject};
use super::panic::{CheckedPanic, CodePlace};
use crate::compare::{Advice, Aspects};
use crate::run::Stall;

#[derive(Debug, Clone, PartialEq)]
pub enum Hint {
    // On the comparison.
    Advice(Advice),
    MayIgnoreCase,
    MayAllowAnyOrder(Aspects),
    MayBeAnotherAnswer,
    /// It differs only in these orders, which the statement has left open.
    OrderUndecided(Aspects),
    NeedsChecker,
    /// The site may have a checker only to allow an error in numbers.
    MayHaveOneAnswer,
    /// The site has rejected what the checker, or else the comparison, accepts.
    MayBeTooLax {
        has_checker: bool,
    },
    /// What ladle had found by itself, where the site's rejection has overruled that.
    Overruled(Cause),

    // On time.
    /// It has not failed, but took longer than the limit by the clock.
    Late {
        wall: Duration,
        limit: Duration,
        is_interactive: bool,
    },
    /// It had read this share of a large input when it was stopped.
    PartlyRead {
        percent: u64,
    },
    SystemTime {
        percent: u64,
        suspect: SystemTimeSuspect,
    },
    Stalled(Stall),

    // On the checker, the interactor or the brute force.
    /// What the checker itself made of the output.
    CheckerResult(Cause),
    /// Its words reject the output, and its exit status accepts it.
    StatusAccepts(WayToReject),
    StatusIsKattis,
    StatusIsNotKattis,
    StatusNeedsPoints,
    /// The case has an answer, so it may be a sample's dialogue, which no interactor can read.
    MayBeDialogue,
    BruteForceMayBeSlow,

    // On a generated input.
    /// It comes from an unedited generator or a collection's, and no validator has passed it.
    MayBeInvalidInput,
    /// The generator of this name has printed it, and it is invalid.
    MendGenerator(String),
    /// The validator also rejects the problem's case of this name.
    ValidatorRejectsCase(String),

    // On what makes it fail.
    OnlyWithCrlf,
    OnlyAfterAnotherCase,
    OnlyInSomeRuns,
    PanicsWhenChecked(CheckedPanic),
    /// The solution's own line on the way to a panic elsewhere.
    CalledFrom(CodePlace),
    /// The site lets an overflow wrap, which may be meant.
    MayMeanToWrap,
    /// It printed nothing, and has a `process::exit` at this place.
    MayExitEarly(CodePlace),
    /// `exit` is the `process::exit` that the run came to.
    LosesOutput {
        bytes: usize,
        buffer: OutputBuffer,
        exit: Option<CodePlace>,
    },
    /// `print` is a `println!` that the run came to.
    ReordersOutput {
        buffer: OutputBuffer,
        print: Option<CodePlace>,
    },
    WrongWithoutBuffersToo,

    // On where in the input it fails.
    FailingTest {
        index: usize,
        count: usize,
        kind: TestFailure,
    },
    /// The search for the failing test took all of this `time`.
    SearchTimedOut {
        time: Duration,
        can_be_longer: bool,
    },
    /// The output's `nth` line is wrong. Of the input's last `count` lines, the `nth` is this.
    InputLine {
        count: usize,
        nth: usize,
        number: usize,
        text: String,
    },
}

/// What the kernel may have spent a run's time on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SystemTimeSuspect {
    StderrBytes(u64),
    PrintedLines(u64),
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OutputBuffer {
    /// That of `algo`'s `Io`.
    Io,
    BufWriter,
    OneOfSeveral,
}

/// What is known of how one test of many fails.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TestFailure {
    Alone,
    /// It passes alone. `example` is one earlier test after which it fails.
    AfterEarlier {
        example: Option<usize>,
    },
    /// Lines are missing between its output and the next test's, and may be either's.
    LinesMissing,
    /// Its answer could not be told from the others', so an earlier test may be at fault.
    UnlessEarlier,
}

impl Hint {
    /// Whether it suggests having the output accepted in another order, or as another answer.
    pub fn suggests_other_output_is_right(&self) -> bool {
        match self {
            Hint::MayAllowAnyOrder(_) | Hint::MayBeAnotherAnswer => true,
            Hint::Advice(advice) => advice.frees_order(),
            _ => false,
        }
    }
}
