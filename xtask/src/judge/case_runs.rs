//! Runs a problem's cases side by side, and again alone where that may have changed a verdict.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use super::pool::Pool;
use super::referee::Referee;
use super::report::CaseReport;
use super::session::Progress;
use super::verdict::Verdict;
use crate::run::Runner;
use crate::workspace::cases::Case;

/// After this many timeouts the verdict is known, and each further one would only cost seconds.
const ENOUGH_TIMEOUTS: usize = 3;

pub struct CaseRuns<'r> {
    /// Go on to the last case however many time out.
    pub exhaustive: bool,
    pub progress: &'r (dyn Fn(Progress) + Sync),
    /// Stops whatever else ladle is running.
    pub make_room: &'r dyn Fn(),
}

impl CaseRuns<'_> {
    /// Runs the first case by itself, and the rest side by side for as long as none is slow.
    ///
    /// Beside others, a case may take more CPU time than alone. One that watches the clock takes
    /// less, as it waits for a core. So a slow one is run again alone, and only that run counts.
    pub fn run(
        &self,
        referee: &Referee,
        pool: &mut Pool,
        cases: &[Case],
    ) -> Result<Vec<CaseReport>> {
        let (done, total, progress) = (AtomicUsize::new(0), cases.len(), self.progress);
        let judge = |runner: &mut Runner, index: usize| {
            let done = done.fetch_add(1, Ordering::Relaxed).min(index);
            progress(Progress { activity: "judging", done, total });
            let Case { name, input, answer } = &cases[index];
            referee.judge(runner, name, input, answer.as_deref())
        };
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let mut first = judge(pool.alone()?, 0);
        // The debug build may have been compiling, or the system scanning the new binary.
        if first.is_late {
            (self.make_room)();
            first = judge(pool.alone()?, 0);
        }
        let mut crowded = Vec::new();
        if total > 2 && pool.is_parallel() && !first.is_slow() {
            crowded = pool.map(1..total, judge, CaseReport::is_slow)?;
        }
        if crowded.iter().any(CaseReport::is_slow) {
            (self.make_room)();
        }
        let timed_out = |report: &CaseReport| usize::from(report.verdict == Verdict::TimeLimit);
        let (mut crowded, mut timeouts) = (crowded.into_iter(), timed_out(&first));
        let mut reports = vec![first];
        while reports.len() < total && (timeouts < ENOUGH_TIMEOUTS || self.exhaustive) {
            let report = match crowded.next() {
                Some(report) if !report.is_slow() => report,
                _ => judge(pool.alone()?, reports.len()),
            };
            timeouts += timed_out(&report);
            reports.push(report);
        }
        Ok(reports)
    }
}
