//! Looks for the cause of each failure, once the verdicts are known. It changes none of them.

use std::slice;
use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::buffering::Buffering;
use super::builds::Builds;
use super::debug_run::{DebugCase, DebugRunner};
use super::failing_test::{Isolator, LONG_SEARCH_TIME};
use super::overflow::{CaseFiles, TRACED_CASES};
use super::pool::Pool;
use super::referee::Referee;
use super::report::{CaseReport, Findings, IsolatedTest};
use super::session::Progress;
use super::verdict::Verdict;
use super::{input_line, isolated};
use crate::fault;
use crate::isolate::Stop;
use crate::run::Runner;
use crate::settings::{Compare, Time};
use crate::workspace::cases::Case;

/// How many failures a report shows in full.
pub const DETAILED: usize = 3;

/// Explains one failure, with no search for a test in it. Gives what `debug!` prints.
pub fn explain_case(
    referee: &Referee,
    pool: &mut Pool,
    case: &Case,
    report: &mut CaseReport,
    warnings: &mut Vec<String>,
    progress: &dyn Fn(Progress),
) -> String {
    let mut findings = FxHashMap::default();
    let explained = Diagnosis::new(
        referee,
        pool,
        slice::from_ref(case),
        slice::from_mut(report),
        &mut findings,
    )
    .and_then(|mut diagnosis| diagnosis.explain_failures(1, Duration::ZERO, progress));
    warnings.extend(explained.err().map(|error| warning(&error)));
    findings.into_values().next().unwrap_or_default().prints
}

/// A verdict stands without its cause, so an error in the search for that is only a warning.
pub fn warning(error: &anyhow::Error) -> String {
    format!("could not look for the cause: {}", fault::message(error))
}

pub struct Diagnosis<'d> {
    referee: &'d Referee<'d>,
    builds: Builds<'d>,
    pool: &'d mut Pool,
    cases: &'d [Case],
    reports: &'d mut [CaseReport],
    findings: &'d mut FxHashMap<String, Findings>,
}

impl<'d> Diagnosis<'d> {
    pub fn new(
        referee: &'d Referee,
        pool: &'d mut Pool,
        cases: &'d [Case],
        reports: &'d mut [CaseReport],
        findings: &'d mut FxHashMap<String, Findings>,
    ) -> Result<Self> {
        let builds = Builds::of(referee, pool.cancellation())?;
        Ok(Diagnosis { referee, builds, pool, cases, reports, findings })
    }

    fn having(&self, is_wanted: impl Fn(Verdict) -> bool) -> Vec<usize> {
        (0..self.reports.len()).filter(|&index| is_wanted(self.reports[index].verdict)).collect()
    }

    fn files(&self, index: usize) -> CaseFiles<'d> {
        (&self.cases[index].input, self.cases[index].answer.as_deref())
    }

    /// Everything, for the first `most` failures. Each further wrong answer or crash gets only its
    /// debug run. Tests are searched for during `search_time`, unless that is zero.
    pub fn explain_failures(
        &mut self,
        most: usize,
        search_time: Duration,
        progress: &dyn Fn(Progress),
    ) -> Result<()> {
        let failures = self.having(|verdict| verdict.is_failure() && verdict != Verdict::Failed);
        let detailed = &failures[..failures.len().min(most)];
        progress(Progress::of("looking for the cause"));
        let unexplained = self.blame_buffers(detailed)?;
        if !search_time.is_zero() {
            progress(Progress::of("looking for the failing test"));
            self.isolate(&unexplained, search_time)?;
        }
        self.show_input_lines(&unexplained);
        progress(Progress::of("running a debug build"));
        let ranked = failures.iter().copied().enumerate();
        let chosen = ranked.filter(|&(rank, index)| {
            rank < DETAILED || self.reports[index].verdict.is_wrong_or_crash()
        });
        self.debug(&Vec::from_iter(chosen.map(|(_, index)| index)))
    }

    /// Gathers what `debug!` prints on the first `most` cases that have not failed.
    pub fn show_prints_of_passes(&mut self, most: usize) -> Result<()> {
        let passes = self.having(|verdict| !verdict.is_failure());
        if passes.is_empty() || !self.builds.has_prints() {
            return Ok(());
        }
        self.debug(&passes[..passes.len().min(most)])
    }

    /// Gives the cases that the buffers do not explain.
    fn blame_buffers(&mut self, chosen: &[usize]) -> Result<Vec<usize>> {
        let is_wrong = |&&index: &&usize| self.reports[index].verdict == Verdict::WrongAnswer;
        let wrong: Vec<usize> = chosen.iter().filter(is_wrong).take(DETAILED).copied().collect();
        let mut unexplained = chosen.to_vec();
        if !wrong.is_empty()
            && let Some(buffering) = Buffering::suspected(self.referee, &self.builds)
        {
            for index in wrong {
                let files = self.files(index);
                if buffering.explain(self.pool.alone()?, files, &mut self.reports[index])? {
                    unexplained.retain(|&other| other != index);
                }
            }
        }
        Ok(unexplained)
    }

    /// For the wrong answers in which no test has been found.
    fn show_input_lines(&mut self, chosen: &[usize]) {
        if !self.referee.is_plain() || self.referee.problem.compare() == Compare::Unordered {
            return;
        }
        for &index in chosen {
            let (files, report) = (self.files(index), &mut self.reports[index]);
            if self.findings.get(&report.name).is_none_or(|found| found.test.is_none())
                && let Some(hint) = input_line::hint(files, report)
            {
                report.add_line(&hint);
            }
        }
    }

    fn isolate(&mut self, chosen: &[usize], time: Duration) -> Result<()> {
        let cancellation = &self.pool.cancellation().clone();
        let mut isolator = Isolator::new(self.referee, &self.builds, cancellation, time);
        for (rank, &index) in chosen.iter().enumerate() {
            let files = self.files(index);
            let found = isolator.find(self.pool.alone()?, files, &self.reports[index]);
            let report = &mut self.reports[index];
            match found {
                Ok(test) => {
                    report.add_line(&isolated::describe(&test));
                    let evidence = isolated::evidence(self.referee, &test, report.verdict);
                    let findings = self.findings.entry(report.name.clone()).or_default();
                    findings.test = Some(IsolatedTest { test, evidence, saved: None });
                }
                Err(Stop::NoClaim) => {}
                Err(Stop::OutOfTime) if rank >= DETAILED => break,
                Err(Stop::OutOfTime) => {
                    let advice =
                        if time < LONG_SEARCH_TIME { "; `--isolate` looks for longer" } else { "" };
                    report.add_line(&format!(
                        "if it holds several tests, {} was too short to find the one that fails{advice}",
                        Time(time)
                    ));
                    break;
                }
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(())
    }

    /// Where a test has been cut out, only that is run, so the prints are its own.
    fn debug(&mut self, chosen: &[usize]) -> Result<()> {
        if chosen.is_empty() {
            return Ok(());
        }
        let debug_runner = DebugRunner::new(self.referee, &self.builds);
        let (cases, reports, findings) = (self.cases, &*self.reports, &*self.findings);
        let run = |runner: &mut Runner, rank: usize| {
            let (Case { name, input, answer }, report) =
                (&cases[chosen[rank]], &reports[chosen[rank]]);
            let (verdict, cpu_ms, is_traced) = (report.verdict, report.cpu_ms, rank < TRACED_CASES);
            let mut debug_case =
                DebugCase { files: (input, answer.as_deref()), verdict, cpu_ms, is_traced };
            let part;
            if let Some(IsolatedTest { test, .. }) =
                findings.get(name).and_then(|it| it.test.as_ref())
            {
                part = runner.file_with("test.in", &test.reproducer().input)?;
                (debug_case.files, debug_case.cpu_ms) =
                    ((&*part, None), cpu_ms / test.count as f64);
            }
            debug_runner.run(runner, &debug_case)
        };
        let outputs = self.pool.map(0..chosen.len(), run, Result::is_err)?;
        for (&index, output) in chosen.iter().zip(outputs) {
            let (output, report) = (output?, &mut self.reports[index]);
            // A pass is not to be failed by what only happens with the prints on.
            if let Some(panic) = output.panic.filter(|_| report.verdict.is_failure()) {
                panic.add_to(report);
            }
            if !output.prints.is_empty() && output.prints != report.evidence.stderr {
                self.findings.entry(report.name.clone()).or_default().prints = output.prints;
            }
        }
        Ok(())
    }
}
