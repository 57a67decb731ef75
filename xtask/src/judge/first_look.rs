//! A provisional result from the debug build, for while the site's build is still compiling.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::executable::Executable;
use super::referee::Referee;
use super::report::CaseReport;
use super::verdict::Verdict;
use crate::cancel::Cancellation;
use crate::run::Runner;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// For a first result. A solution may have a table to fill before it answers anything.
const FIRST_CASE_LIMIT: Duration = Duration::from_millis(300);
/// For the cases after that. A look that comes late is of no use.
const LATER_CASES_LIMIT: Duration = Duration::from_millis(20);

/// The cases are run in order, up to the first that fails or is too much for an unoptimised build.
pub(crate) struct FirstLook {
    pub passed: usize,
    pub total: usize,
    /// A wrong answer or a crash.
    pub failure: Option<CaseReport>,
}

/// `None` if there is nothing to tell.
pub fn take(
    workspace: &Workspace,
    problem: &Problem,
    mut build: Executable,
    cases: &[Case],
    cancellation: &Cancellation,
) -> Result<Option<FirstLook>> {
    build.limits.shorten(FIRST_CASE_LIMIT, build.limits.wall);
    let mut referee = Referee::for_solution(workspace, problem, build);
    referee.build_checkers()?;
    if referee.why_not_judgeable().is_some() {
        return Ok(None);
    }
    let (mut runner, mut deadline) =
        (Runner::until(cancellation)?, Instant::now() + FIRST_CASE_LIMIT);
    let mut look = FirstLook { passed: 0, total: cases.len(), failure: None };
    for Case { name, input, answer } in cases {
        let report = referee.judge(&mut runner, name, input, answer.as_deref());
        match report.verdict {
            Verdict::Accepted => look.passed += 1,
            Verdict::Ran => {}
            Verdict::RuntimeError if report.message.starts_with("stack overflow") => break,
            Verdict::WrongAnswer | Verdict::RuntimeError => {
                look.failure = Some(report);
                break;
            }
            _ => break,
        }
        if look.passed == 1 {
            deadline = deadline.min(Instant::now() + LATER_CASES_LIMIT);
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
        referee.solution.limits.cpu = left.max(LATER_CASES_LIMIT / 2);
    }
    Ok(Some(look).filter(|look| look.passed > 0 || look.failure.is_some()))
}
