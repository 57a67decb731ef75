//! Runs cases again with the checks that sites leave off: for overflow, and `debug_assert!`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::builds::Builds;
use super::executable::Executable;
use super::panic::Panic;
use super::pool::Pool;
use super::referee::Referee;
use super::report::{CaseReport, preview};
use super::verdict::Verdict;
use crate::cancel::Cancellation;
use crate::compile::instrument::Instrumented;
use crate::run::{Job, Outcome, Runner};
use crate::workspace::cases::Case;

/// A backtrace is slow to make, so only the first few cases get one.
pub(super) const TRACED_CASES: usize = 3;

/// The time for making a backtrace, in a run that goes on after its panic until it is stopped.
const ENDLESS_TRACE_LIMIT: Duration = Duration::from_millis(500);

/// A case's input and answer.
pub(super) type CaseFiles<'f> = (&'f Path, Option<&'f Path>);

/// A panic in a run with the checks on.
pub(super) struct CheckedPanic {
    panic: Panic,
    /// The solution's own line on the way to a panic elsewhere.
    caller: Option<String>,
    input: String,
    /// What else than overflow checks was on, that could have caused it.
    switches: Vec<&'static str>,
    /// The solution's prints were on, so even an overflow may not be the site's.
    had_prints: bool,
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
    let is_suspect =
        |verdict: Verdict| verdict.is_wrong_or_crash() || all && verdict != Verdict::Failed;
    let suspects: Vec<_> = (0..cases.len()).filter(|&i| is_suspect(reports[i].verdict)).collect();
    if suspects.is_empty() {
        return Ok(());
    }
    let checked = Builds::of(referee, pool.cancellation())?.make(Instrumented::Checked)?;
    let find = |runner: &mut Runner, rank: usize| {
        let Case { input, answer, .. } = &cases[suspects[rank]];
        find_panic(referee, runner, &checked, (input, answer.as_deref()), rank < TRACED_CASES)
    };
    let panics = pool.map(0..suspects.len(), find, |_| false)?;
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
    pub fn build(referee: &Referee) -> Result<Self> {
        Ok(OverflowCheck(
            Builds::of(referee, &Cancellation::default())?.make(Instrumented::Checked)?,
        ))
    }

    /// Makes the report of a run that passed `RE`, if it overflows.
    pub fn examine(
        &self,
        referee: &Referee,
        runner: &mut Runner,
        files: (&Path, Option<&Path>),
        report: &mut CaseReport,
    ) -> Result<()> {
        if let Some(panic) = find_panic(referee, runner, &self.0, files, true)? {
            panic.add_to(report);
        }
        Ok(())
    }
}

/// `checked` has line tables.
pub(super) fn find_panic(
    referee: &Referee,
    runner: &mut Runner,
    checked: &Executable,
    files: CaseFiles,
    may_trace: bool,
) -> Result<Option<CheckedPanic>> {
    let outcome = referee.rerun(runner, checked, files, |_| {})?;
    let mut found = CheckedPanic::take_from(&mut checked.relocate(&outcome.stderr), checked, files);
    if let Some(panic) =
        found.as_mut().filter(|panic| may_trace && panic.needs_trace(checked, &outcome))
    {
        panic.find_caller(referee, runner, checked, files, &outcome)?;
    }
    Ok(found)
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
    /// Takes it out of what `build` wrote to stderr, which has been relocated.
    pub fn take_from(
        stderr: &mut String,
        build: &Executable,
        (input, _): CaseFiles,
    ) -> Option<Self> {
        let panic = Panic::take_from(stderr)?;
        let code = build.program().map_or("", |program| &program.bundle.text);
        let has_asserts = code.split("debug_assert").skip(1).any(|rest| !rest.starts_with("ions"));
        let switches = Vec::from_iter(has_asserts.then_some("`debug_assert!`"));
        Some(CheckedPanic {
            panic,
            caller: None,
            input: preview(input),
            switches,
            had_prints: false,
        })
    }

    /// Notes that the build had the solution's prints on too, whose arguments may panic.
    pub fn with_prints(mut self) -> Self {
        self.switches.insert(0, "`debug!`");
        self.had_prints = true;
        self
    }

    pub fn is_overflow(&self) -> bool {
        self.panic.is_overflow()
    }

    /// Whether its place is outside the solution's own file, and a backtrace could lead there. A run
    /// that had to be stopped is repeated only for a panic that is surely one.
    pub fn needs_trace(&self, build: &Executable, run: &Outcome) -> bool {
        !self.panic.place.starts_with(&build.name)
            && (run.exceeded.is_none() || Panic::is_backtrace_offered(&run.stderr))
    }

    /// Runs a build that has line tables again, for a backtrace of the panic in `run`.
    pub fn find_caller(
        &mut self,
        referee: &Referee,
        runner: &mut Runner,
        build: &Executable,
        files: CaseFiles,
        run: &Outcome,
    ) -> Result<()> {
        let traced = |job: &mut Job| {
            job.environment.push(("RUST_BACKTRACE".into(), "1".into()));
            // The panic came within the time that `run` had.
            if run.exceeded.is_some() {
                job.limits.shorten(run.cpu + ENDLESS_TRACE_LIMIT, build.limits.wall);
            }
        };
        let places = places_in_bundle(&referee.rerun(runner, build, files, traced)?.stderr, build);
        // A site's driver calls the solution, so its frames come after the solution's own.
        let caller = places.iter().find(|place| place.starts_with(&build.name)).or(places.first());
        self.caller = caller.filter(|&caller| *caller != self.panic.place).cloned();
        Ok(())
    }

    pub fn add_to(self, report: &mut CaseReport) {
        let CheckedPanic { panic, caller, input, switches, had_prints } = self;
        let is_same_panic = report.message.contains(&panic.place);
        let is_overflow = panic.is_overflow() && !had_prints;
        if !is_overflow && (is_same_panic || switches.is_empty()) {
            if let Some(caller) = caller.filter(|_| is_same_panic) {
                report.add_line(&format!("called from {caller}"));
            }
            return;
        }
        let Panic { place, message } = panic;
        let line = match caller {
            _ if !is_overflow => {
                format!("with {} on, it panics at {place}: {message}", switches.join(" and "))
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
