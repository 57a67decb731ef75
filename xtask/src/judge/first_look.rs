//! Provisional results from the debug build, for while the site's build is still compiling.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::events::{Event, FirstLook, Sink};
use super::referee::Referee;
use super::report::{CaseReport, RunFault, Verdict};
use crate::base::cancel::Cancellation;
use crate::run::Runner;
use crate::workspace::cases::Case;

/// For a first result. A solution may have a table to fill before it answers anything.
const FIRST_CASE_LIMIT: Duration = Duration::from_millis(300);
/// For all the cases after that, so that the look is shown well before the verdict.
const LATER_CASES_LIMIT: Duration = Duration::from_millis(20);

/// `referee` has the debug build. Where no case passes or fails in time, there is no look.
pub fn take(
    mut referee: Referee,
    cases: &[Case],
    cancellation: &Cancellation,
    sink: Sink,
) -> Result<()> {
    if referee.lacks_interactor() {
        return Ok(());
    }
    let limits = &mut referee.solution.limits;
    limits.shorten(FIRST_CASE_LIMIT, limits.wall);
    let mut runner = Runner::until(cancellation)?;
    let mut deadline = Instant::now() + FIRST_CASE_LIMIT;
    let mut look = FirstLook { passed: 0, total: cases.len(), failure: None };
    for case in cases {
        let report = referee.judge(&mut runner, case);
        if !is_telling(&report) {
            break;
        }
        sink(Event::ProvisionalCase(&report));
        if report.verdict.is_failure() {
            look.failure = Some(report);
            break;
        }
        look.passed += usize::from(report.verdict == Verdict::Accepted);
        if look.passed == 1 {
            deadline = deadline.min(Instant::now() + LATER_CASES_LIMIT);
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
        referee.solution.limits.cpu = left.max(LATER_CASES_LIMIT / 2);
    }
    if look.passed > 0 || look.failure.is_some() {
        sink(Event::FirstLook(&look));
    }
    Ok(())
}

/// An unoptimised build takes more time, memory and stack, so a limit that it meets says nothing.
fn is_telling(report: &CaseReport) -> bool {
    match report.verdict {
        Verdict::Accepted | Verdict::Ran | Verdict::WrongAnswer => true,
        Verdict::RuntimeError => !report.run_fault().is_some_and(RunFault::is_stack_overflow),
        _ => false,
    }
}
