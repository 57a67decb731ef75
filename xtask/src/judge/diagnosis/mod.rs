//! Runs other builds of the solution, for what the site's build hides.
//!
//! Only [`Diagnosis::check_for_overflow`] and
//! [`Diagnosis::check_case_for_overflow`] can change a verdict. The rest adds hints and evidence.

mod buffering;
mod builds;
mod checked_run;
mod debug_run;
mod failing_test;
mod input_line;
mod isolated;

use std::time::Duration;

use anyhow::Result;

use super::events::{Activity, Event, Sink};
use super::program::Pool;
use super::referee::Referee;
use super::report::{CaseReport, Hint, IsolatedTest, Verdict, Warning};
use crate::base::fault;
use crate::base::settings::Compare;
use crate::compile::instrument::Instrumented;
use crate::isolate::{FailingTest, Stop};
use crate::run::Runner;
use buffering::Buffering;
use checked_run::{Rerun, add_panic};
use failing_test::Isolator;

pub use builds::Builds;
pub use failing_test::{LONG_SEARCH_TIME, SEARCH_TIME};
pub use isolated::{hint as hint_on_test, save_all as save_isolated_tests};

/// How many failures a report shows in full.
pub const DETAILED: usize = 3;

/// A backtrace is slow to make, so only the first few cases get one.
const TRACED: usize = 3;

#[derive(Clone, Copy)]
pub struct Diagnosis<'d> {
    pub referee: &'d Referee<'d>,
    pub builds: &'d Builds<'d>,
}

/// How hard to look for the causes of failures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effort {
    /// How many failures get all of it. Each further wrong answer or crash gets only a debug run.
    pub detailed: usize,
    /// The time for finding the failing tests of multi-test cases, if they are looked for.
    pub search_time: Option<Duration>,
}

impl Diagnosis<'_> {
    /// Runs each case that could be judged with the checks on. One that passed and now panics
    /// becomes `RE`.
    pub fn check_for_overflow(&self, pool: &mut Pool, reports: &mut [CaseReport]) -> Result<()> {
        let judged = having(reports, |verdict| verdict != Verdict::Failed);
        let check = |runner: &mut Runner, rank: usize| {
            let mut report = reports[judged[rank]].clone();
            self.check_case_for_overflow(runner, &mut report, rank < TRACED).map(|()| report)
        };
        let checked = pool.map(0..judged.len(), check, Result::is_err)?;
        for (&index, report) in judged.iter().zip(checked) {
            reports[index] = report?;
        }
        Ok(())
    }

    pub fn check_case_for_overflow(
        &self,
        runner: &mut Runner,
        report: &mut CaseReport,
        is_traced: bool,
    ) -> Result<()> {
        let rerun =
            Rerun { case: &report.case, build: Instrumented::Checked, time: None, is_traced };
        if let Some(panic) = self.run_checked(runner, rerun)?.panic {
            add_panic(report, panic);
        }
        Ok(())
    }

    /// A verdict stands without its cause, so an error in the search for that is only a warning.
    pub fn explain(
        &self,
        pool: &mut Pool,
        reports: &mut [CaseReport],
        effort: Effort,
        sink: Sink,
    ) -> Option<Warning> {
        let error = self.try_explain(pool, reports, effort, sink).err()?;
        Some(format!("could not look for the cause: {}", fault::message(&error)).into())
    }

    fn try_explain(
        &self,
        pool: &mut Pool,
        reports: &mut [CaseReport],
        effort: Effort,
        sink: Sink,
    ) -> Result<()> {
        let begin = |activity: Activity| sink(Event::Progress(activity.into()));
        let failures =
            having(reports, |verdict| verdict.is_failure() && verdict != Verdict::Failed);
        let detailed = &failures[..failures.len().min(effort.detailed)];

        begin(Activity::LookingForCause);
        let unexplained = self.blame_buffers(pool, reports, detailed)?;
        if let Some(time) = effort.search_time {
            begin(Activity::LookingForTest);
            self.isolate(pool, reports, &unexplained, time)?;
        }
        self.show_input_lines(reports, &unexplained);

        begin(Activity::RunningDebugBuild);
        let (first, rest) = failures.split_at(failures.len().min(DETAILED));
        let rest = rest.iter().filter(|&&index| reports[index].verdict.is_wrong_or_crash());
        let chosen = Vec::from_iter(first.iter().chain(rest).copied());
        self.debug(pool, reports, &chosen)
    }

    /// Gathers what `debug!` prints on the first `most` cases that have not failed.
    pub fn show_prints_of_passes(
        &self,
        pool: &mut Pool,
        reports: &mut [CaseReport],
        most: usize,
    ) -> Result<()> {
        let passes = having(reports, |verdict| !verdict.is_failure());
        if passes.is_empty() || !self.builds.has_prints() {
            return Ok(());
        }
        self.debug(pool, reports, &passes[..passes.len().min(most)])
    }

    /// The test behind one failure, if it is found within the usual time.
    pub fn find_failing_test(
        &self,
        pool: &mut Pool,
        report: &CaseReport,
    ) -> Result<Option<FailingTest>> {
        let mut isolator = Isolator::new(*self, SEARCH_TIME);
        match isolator.find(pool.alone()?, report) {
            Ok(test) => Ok(Some(test)),
            Err(Stop::NoClaim | Stop::OutOfTime) => Ok(None),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Gives those of the `chosen` that the buffers do not explain.
    fn blame_buffers(
        &self,
        pool: &mut Pool,
        reports: &mut [CaseReport],
        chosen: &[usize],
    ) -> Result<Vec<usize>> {
        let is_wrong = |&index: &usize| reports[index].verdict == Verdict::WrongAnswer;
        let wrong = Vec::from_iter(chosen.iter().copied().filter(is_wrong).take(DETAILED));
        let mut unexplained = chosen.to_vec();
        if !wrong.is_empty()
            && let Some(buffering) = Buffering::suspected(self.referee, self.builds)
        {
            for index in wrong {
                if buffering.explain(pool.alone()?, &mut reports[index])? {
                    unexplained.retain(|&other| other != index);
                }
            }
        }
        Ok(unexplained)
    }

    /// For the wrong answers in which no test has been found.
    fn show_input_lines(&self, reports: &mut [CaseReport], chosen: &[usize]) {
        if !self.referee.is_plain() || self.referee.problem.compare() == Compare::Unordered {
            return;
        }
        for &index in chosen {
            let report = &mut reports[index];
            if report.test.is_none() {
                report.hints.extend(input_line::hint(report));
            }
        }
    }

    fn isolate(
        &self,
        pool: &mut Pool,
        reports: &mut [CaseReport],
        chosen: &[usize],
        time: Duration,
    ) -> Result<()> {
        let mut isolator = Isolator::new(*self, time);
        for (rank, &index) in chosen.iter().enumerate() {
            let report = &mut reports[index];
            match isolator.find(pool.alone()?, report) {
                Ok(test) => {
                    report.hints.push(isolated::hint(&test));
                    let evidence = isolated::evidence(self.referee, &test, report.verdict);
                    report.test = Some(Box::new(IsolatedTest { test, evidence, saved: None }));
                }
                Err(Stop::NoClaim) => {}
                Err(Stop::OutOfTime) => {
                    if rank < DETAILED {
                        let can_be_longer = time < LONG_SEARCH_TIME;
                        report.hints.push(Hint::SearchTimedOut { time, can_be_longer });
                    }
                    break;
                }
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn debug(&self, pool: &mut Pool, reports: &mut [CaseReport], chosen: &[usize]) -> Result<()> {
        let run = |runner: &mut Runner, rank: usize| {
            self.run_debug_build(runner, &reports[chosen[rank]], rank < TRACED)
        };
        let outputs = pool.map(0..chosen.len(), run, Result::is_err)?;
        for (&index, output) in chosen.iter().zip(outputs) {
            let (output, report) = (output?, &mut reports[index]);
            // A pass is not to be failed by what only happens with the prints on.
            if let Some(panic) = output.panic.filter(|_| report.verdict.is_failure()) {
                add_panic(report, panic);
            }
            report.prints =
                output.prints.filter(|it| it.was_stopped || it.text != report.evidence.stderr);
        }
        Ok(())
    }
}

/// The indices of the reports that have such a verdict.
fn having(reports: &[CaseReport], is_wanted: impl Fn(Verdict) -> bool) -> Vec<usize> {
    (0..reports.len()).filter(|&index| is_wanted(reports[index].verdict)).collect()
}
