//! Runs cases again with the checks that sites leave off: for overflow, and `debug_assert!`.

use std::path::Path;

use anyhow::Result;

use super::executable::Executable;
use super::panic::Panic;
use super::pool::Pool;
use super::referee::Referee;
use super::report::{CaseReport, preview};
use super::verdict::Verdict;
use crate::prepare::{self, Overflow};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// A backtrace is slow to make, so only the first few cases get one.
const TRACED_CASES: usize = 3;

/// A panic in a run with the checks on.
struct CheckedPanic {
    panic: Panic,
    /// The solution's own line on the way to a panic elsewhere.
    caller: Option<String>,
    input: String,
    has_debug_asserts: bool,
}

/// Runs wrong answers and crashes again, or else `all` cases, and adds any panic to their reports.
///
/// A case that passed despite an overflow becomes `RE`.
pub fn check_for_overflow(
    referee: &Referee,
    pool: &mut Pool,
    cases: &[Case],
    reports: &mut [CaseReport],
    all: bool,
) -> Result<()> {
    let is_suspect = |verdict| match verdict {
        Verdict::WrongAnswer | Verdict::RuntimeError => true,
        Verdict::Failed => false,
        _ => all,
    };
    let suspects: Vec<_> = (0..cases.len()).filter(|&i| is_suspect(reports[i].verdict)).collect();
    if suspects.is_empty() {
        return Ok(());
    }
    let check = OverflowCheck::build(referee)?;
    let find_panic = |runner: &mut Runner, rank: usize| {
        let Case { input, answer, .. } = &cases[suspects[rank]];
        check.find_panic(referee, runner, (input, answer.as_deref()), rank < TRACED_CASES)
    };
    let panics = pool.map(0..suspects.len(), find_panic, |_| false)?;
    for (&index, panic) in suspects.iter().zip(panics) {
        if let Some(panic) = panic? {
            panic.add_to(&mut reports[index]);
        }
    }
    Ok(())
}

/// The solution, built with overflow checks on.
pub struct OverflowCheck(Executable);

impl OverflowCheck {
    pub fn build(&Referee { workspace, problem, style, .. }: &Referee) -> Result<Self> {
        let program = prepare::solution_with_style(workspace, problem, style, Overflow::Panics)?;
        let mut checked = Executable::solution(workspace, problem, program);
        // Checks cost time, and a backtrace memory.
        checked.limits.cpu *= 2;
        checked.limits.memory += 128 << 20;
        Ok(OverflowCheck(checked))
    }

    /// Makes the report of a run that passed `RE`, if it overflows.
    pub fn examine(
        &self,
        referee: &Referee,
        runner: &mut Runner,
        files: (&Path, Option<&Path>),
        report: &mut CaseReport,
    ) -> Result<()> {
        if let Some(panic) = self.find_panic(referee, runner, files, true)? {
            panic.add_to(report);
        }
        Ok(())
    }

    fn find_panic(
        &self,
        referee: &Referee,
        runner: &mut Runner,
        files: (&Path, Option<&Path>),
        may_trace: bool,
    ) -> Result<Option<CheckedPanic>> {
        let checked = &self.0;
        let outcome = referee.rerun(runner, checked, files, Vec::new())?;
        let Some(panic) = Panic::take_from(&mut checked.relocate(&outcome.stderr)) else {
            return Ok(None);
        };
        let is_own = |place: &str| place.starts_with(&checked.name);
        let mut caller = None;
        if may_trace && !is_own(&panic.place) {
            let traced = vec![("RUST_BACKTRACE".to_owned(), "1".to_owned())];
            let trace = referee.rerun(runner, checked, files, traced)?.stderr;
            let places = places_in_bundle(&trace, checked);
            // A site's driver calls the solution, so its frames come after the solution's own.
            caller = places.iter().find(|place| is_own(place)).or(places.first()).cloned();
        }
        let caller = caller.filter(|caller| *caller != panic.place);
        let has_debug_asserts =
            checked.program().is_some_and(|it| it.bundle.text.contains("debug_assert"));
        Ok(Some(CheckedPanic { panic, caller, input: preview(files.0), has_debug_asserts }))
    }
}

/// The frames of a backtrace that lie in the bundle, innermost first, at their original places.
fn places_in_bundle(trace: &str, checked: &Executable) -> Vec<String> {
    let frames = trace.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let places = frames.filter_map(|path| path.rsplit(['/', '\\']).next());
    places
        .filter_map(|place| Some(checked.relocate(place)).filter(|moved| moved != place))
        .collect()
}

impl CheckedPanic {
    fn add_to(self, report: &mut CaseReport) {
        let CheckedPanic { panic, caller, input, has_debug_asserts } = self;
        let is_same_panic = report.message.contains(&panic.place);
        let is_overflow = panic.is_overflow();
        if !is_overflow && (is_same_panic || !has_debug_asserts) {
            if let Some(caller) = caller.filter(|_| is_same_panic) {
                report.add_line(&format!("called from {caller}"));
            }
            return;
        }
        let Panic { place, message } = panic;
        let line = match caller {
            _ if !is_overflow => {
                format!("with `debug_assert!` on, it panics at {place}: {message}")
            }
            Some(caller) if place.contains("/rustc/") => format!("overflow at {caller}: {message}"),
            Some(caller) => format!("overflow at {place}: {message}, called from {caller}"),
            None => format!("overflow at {place}: {message}"),
        };
        if report.message.contains(&line) {
            return;
        }
        if report.verdict.is_failure() {
            report.add_line(&line);
        } else {
            report.set_verdict((Verdict::RuntimeError, line));
            report.evidence.input = Some(input);
            if is_overflow {
                report.add_line(
                    "the site lets it wrap; if that is meant, use the `wrapping_` methods",
                );
            }
        }
    }
}
