//! Runs a case again with the checks that sites leave off: for overflow, and `debug_assert!`.

use std::time::Duration;

use anyhow::Result;

use super::Diagnosis;
use crate::compile::instrument::Instrumented;
use crate::judge::program::Executable;
use crate::judge::report::{
    CaseReport, Cause, CheckedPanic, CodePlace, Hint, Panic, RunFault, Verdict, preview,
};
use crate::run::{Job, Outcome, Runner};
use crate::workspace::cases::Case;

/// The time for making a backtrace, in a run that goes on after its panic until it is stopped.
const ENDLESS_TRACE_LIMIT: Duration = Duration::from_millis(500);

/// What is to be run again, and how.
#[derive(Clone, Copy)]
pub struct Rerun<'r> {
    pub case: &'r Case,
    pub build: Instrumented,
    /// In place of the build's own limit.
    pub time: Option<Duration>,
    /// A panic elsewhere is followed back to the solution's line, which takes another run.
    pub is_traced: bool,
}

pub struct CheckedRun {
    pub outcome: Outcome,
    pub panic: Option<CheckedPanic>,
    /// Without the panic.
    pub stderr: String,
}

impl Diagnosis<'_> {
    pub(super) fn run_checked(&self, runner: &mut Runner, rerun: Rerun) -> Result<CheckedRun> {
        let build = self.builds.get(rerun.build)?;
        let outcome = self.referee.rerun(runner, &build, rerun.case, |job: &mut Job| {
            if let Some(time) = rerun.time {
                job.limits.shorten(time, build.limits.wall);
            }
        })?;
        let mut stderr = build.relocate(&outcome.stderr);
        let Some(panic) = Panic::take_from(&mut stderr) else {
            return Ok(CheckedRun { outcome, panic: None, stderr });
        };
        // A run that had to be stopped is repeated only for a panic that is surely one.
        let can_be_traced =
            outcome.exceeded.is_none() || Panic::is_backtrace_offered(&outcome.stderr);
        let mut caller = None;
        if rerun.is_traced && can_be_traced && panic.place.file != build.name {
            caller = self.find_caller(runner, rerun, &outcome)?.filter(|it| *it != panic.place);
        }
        let with_prints = matches!(rerun.build, Instrumented::Debug { prints: true, .. });
        let with_asserts = has_debug_asserts(&self.builds.bundle.text);
        let panic = CheckedPanic { panic, caller, with_prints, with_asserts };
        Ok(CheckedRun { outcome, panic: Some(panic), stderr })
    }

    /// Runs a build that has line tables, for a backtrace of the panic in the `first` run.
    fn find_caller(
        &self,
        runner: &mut Runner,
        rerun: Rerun,
        first: &Outcome,
    ) -> Result<Option<CodePlace>> {
        let build = self.builds.get(match rerun.build {
            Instrumented::Debug { prints, .. } => Instrumented::Debug { prints, line_tables: true },
            other => other,
        })?;
        let traced = self.referee.rerun(runner, &build, rerun.case, |job: &mut Job| {
            job.environment.push(("RUST_BACKTRACE".into(), "1".into()));
            // The panic came within the time that the first run had.
            if first.exceeded.is_some() {
                job.limits.shorten(first.cpu + ENDLESS_TRACE_LIMIT, build.limits.wall);
            }
        })?;
        let places = places_in_bundle(&traced.stderr, &build);
        // A site's driver calls the solution, so its frames come after the solution's own.
        Ok(places.iter().find(|place| place.file == build.name).or(places.first()).cloned())
    }
}

fn has_debug_asserts(code: &str) -> bool {
    code.split("debug_assert").skip(1).any(|rest| !rest.starts_with("ions"))
}

/// The frames of a backtrace that lie in the bundle, innermost first, at their original places.
fn places_in_bundle(trace: &str, build: &Executable) -> Vec<CodePlace> {
    let frames = trace.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let places = frames.filter_map(|path| path.rsplit(['/', '\\']).next());
    let original = |place| Some(build.relocate(place)).filter(|moved| moved != place);
    places.filter_map(|place| CodePlace::parse(&original(place)?)).collect()
}

/// Adds what is new in `found` to the report. A case that has passed becomes `RE`.
pub fn add_panic(report: &mut CaseReport, found: CheckedPanic) {
    let place = &found.panic.place;
    let is_known_place = report.checked_panics().any(|known| known.panic.place == *place)
        || matches!(report.run_fault(), Some(RunFault::Panic(own)) if own.place == *place);
    if is_known_place && !found.is_overflow() {
        let hint = found.caller.map(Hint::CalledFrom);
        report.hints.extend(hint.filter(|hint| !report.hints.contains(hint)));
        return;
    }
    // With no check to blame, the two runs differ by chance.
    let is_due_to_a_check = found.is_overflow() || found.with_prints || found.with_asserts;
    let is_known = report.checked_panics().any(|known| {
        known.panic == found.panic && (found.caller.is_none() || known.caller == found.caller)
    });
    if !is_due_to_a_check || is_known {
        return;
    }
    if report.verdict.is_failure() {
        report.hints.push(Hint::PanicsWhenChecked(found));
        return;
    }
    let advice = found.is_overflow().then_some(Hint::MayMeanToWrap);
    report.set_verdict(Verdict::RuntimeError, Cause::PanicsWhenChecked(Box::new(found)));
    report.hints.extend(advice);
    report.evidence.input = Some(preview(&report.case.input));
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERFLOW: &str = "attempt to add with overflow";

    fn found(line: usize, message: &str, caller: Option<usize>) -> CheckedPanic {
        let place = |line| CodePlace { file: "a.rs".to_owned(), line, column: Some(1) };
        let panic = Panic { place: place(line), message: message.to_owned() };
        CheckedPanic { panic, caller: caller.map(place), with_prints: false, with_asserts: false }
    }

    #[test]
    fn an_overflow_fails_a_pass_and_only_explains_a_failure() {
        let overflow = found(3, OVERFLOW, None);
        let mut passed = CaseReport::example("1", Verdict::Accepted);
        let mut wrong = CaseReport::example("2", Verdict::WrongAnswer);
        for _ in 0..2 {
            add_panic(&mut passed, overflow.clone());
            add_panic(&mut wrong, overflow.clone());
        }
        assert_eq!(
            (passed.verdict, passed.hints),
            (Verdict::RuntimeError, vec![Hint::MayMeanToWrap])
        );
        assert_eq!(passed.cause, Some(Cause::PanicsWhenChecked(Box::new(overflow.clone()))));
        assert_eq!(
            (wrong.verdict, wrong.hints),
            (Verdict::WrongAnswer, vec![Hint::PanicsWhenChecked(overflow)])
        );
    }

    #[test]
    fn the_panic_that_failed_the_case_only_gains_its_caller() {
        let again = found(3, "no", Some(9));
        let mut report = CaseReport::example("1", Verdict::RuntimeError);
        report.cause = Some(Cause::Run(RunFault::Panic(Box::new(again.panic.clone()))));
        for _ in 0..2 {
            add_panic(&mut report, again.clone());
        }
        assert_eq!(report.hints, [Hint::CalledFrom(again.caller.unwrap())]);
    }

    #[test]
    fn a_panic_that_no_check_can_have_caused_fails_nothing() {
        let mut report = CaseReport::example("1", Verdict::Accepted);
        add_panic(&mut report, found(3, "no", None));
        assert_eq!(report.verdict, Verdict::Accepted);
        add_panic(&mut report, CheckedPanic { with_asserts: true, ..found(3, "no", None) });
        assert_eq!((report.verdict, report.hints), (Verdict::RuntimeError, vec![]));
    }
}
