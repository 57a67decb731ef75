//! Runs a problem's cases side by side, and again alone where that may have changed a verdict.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use super::events::{Activity, Event, Progress, Sink};
use super::program::Pool;
use super::referee::Referee;
use super::report::{CaseReport, Verdict};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// After this many timeouts the verdict is known, and each further one would only cost seconds.
const ENOUGH_TIMEOUTS: usize = 3;

type OnResult<'f> = &'f (dyn Fn(&CaseReport) + Sync);

/// What runs the cases, which go by their indices.
trait Machine {
    fn is_parallel(&self) -> bool;
    fn alone(&mut self, index: usize) -> Result<CaseReport>;
    /// The reports in order. Once one is slow, only the cases that have begun are finished.
    fn side_by_side(
        &mut self,
        indices: Range<usize>,
        on_result: OnResult,
    ) -> Result<Vec<CaseReport>>;
    /// Stops whatever else ladle is running.
    fn make_room(&self);
}

/// Runs the first case by itself, and the rest side by side for as long as none is slow.
///
/// Beside others, a case may take more CPU time than alone. One that watches the clock takes less,
/// as it waits for a core. So a slow one is run again alone, and only that run counts.
/// `on_result` hears of each result as it comes, but not of one that is to be run again.
fn schedule(
    machine: &mut dyn Machine,
    total: usize,
    is_exhaustive: bool,
    on_result: OnResult,
) -> Result<Vec<CaseReport>> {
    if total == 0 {
        return Ok(Vec::new());
    }
    let mut first = machine.alone(0)?;
    // The debug build may have been compiling, or the system scanning the new binary.
    if first.is_late {
        machine.make_room();
        first = machine.alone(0)?;
    }
    on_result(&first);

    let mut crowded = Vec::new();
    if total > 2 && machine.is_parallel() && !first.is_slow() {
        crowded = machine.side_by_side(1..total, &|report| {
            if !report.is_slow() {
                on_result(report);
            }
        })?;
    }
    if crowded.iter().any(CaseReport::is_slow) {
        machine.make_room();
    }

    let timed_out = |report: &CaseReport| usize::from(report.verdict == Verdict::TimeLimit);
    let (mut crowded, mut timeouts) = (crowded.into_iter(), timed_out(&first));
    let mut reports = vec![first];
    while reports.len() < total && (timeouts < ENOUGH_TIMEOUTS || is_exhaustive) {
        let report = match crowded.next() {
            Some(report) if !report.is_slow() => report,
            _ => machine.alone(reports.len()).inspect(on_result)?,
        };
        timeouts += timed_out(&report);
        reports.push(report);
    }
    Ok(reports)
}

pub struct CaseRuns<'r> {
    /// Go on to the last case however many time out.
    pub is_exhaustive: bool,
    /// Hears of the progress.
    pub sink: Sink<'r>,
    /// Stops whatever else ladle is running.
    pub make_room: &'r dyn Fn(),
}

impl CaseRuns<'_> {
    pub fn run(
        &self,
        referee: &Referee,
        pool: &mut Pool,
        cases: &[Case],
        on_result: OnResult,
    ) -> Result<Vec<CaseReport>> {
        let (begun, sink, total) = (AtomicUsize::new(0), self.sink, cases.len());
        let cancellation = &pool.cancellation().clone();
        let judge = &|runner: &mut Runner, index: usize| {
            let done = begun.fetch_add(1, Ordering::Relaxed).min(index);
            sink(Event::Progress(Progress { activity: Activity::Judging, done, total }));
            referee.judge(runner, &cases[index])
        };
        let mut machine = ThisMachine { pool, judge, make_room: self.make_room };
        schedule(&mut machine, total, self.is_exhaustive, &|report| {
            // A run that cancellation has cut short has no verdict.
            if !cancellation.is_cancelled() {
                on_result(report);
            }
        })
    }
}

struct ThisMachine<'m> {
    pool: &'m mut Pool,
    judge: &'m (dyn Fn(&mut Runner, usize) -> CaseReport + Sync),
    make_room: &'m dyn Fn(),
}

impl Machine for ThisMachine<'_> {
    fn is_parallel(&self) -> bool {
        self.pool.is_parallel()
    }

    fn alone(&mut self, index: usize) -> Result<CaseReport> {
        Ok((self.judge)(self.pool.alone()?, index))
    }

    fn side_by_side(
        &mut self,
        indices: Range<usize>,
        on_result: OnResult,
    ) -> Result<Vec<CaseReport>> {
        let judge = |runner: &mut Runner, index| {
            let report = (self.judge)(runner, index);
            on_result(&report);
            report
        };
        self.pool.map(indices, judge, CaseReport::is_slow)
    }

    fn make_room(&self) {
        (self.make_room)();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::sync::Mutex;

    use super::*;
    use crate::base::lock::locked;

    /// A letter for each case: `a` passes, `c` times out in a crowd, `t` always times out, and `l`
    /// is late until room is made. A crowd finishes from its last case to its first.
    struct Scripted {
        cases: Vec<char>,
        log: RefCell<Vec<String>>,
    }

    impl Scripted {
        fn report(&self, index: usize, is_crowded: bool) -> CaseReport {
            let kind = self.cases[index];
            let times_out = kind == 't' || kind == 'c' && is_crowded;
            let verdict = if times_out { Verdict::TimeLimit } else { Verdict::Accepted };
            let is_late = kind == 'l' && !self.log.borrow().contains(&"room".to_owned());
            CaseReport { is_late, ..CaseReport::example(&index.to_string(), verdict) }
        }
    }

    impl Machine for Scripted {
        fn is_parallel(&self) -> bool {
            true
        }

        fn alone(&mut self, index: usize) -> Result<CaseReport> {
            self.log.borrow_mut().push(index.to_string());
            Ok(self.report(index, false))
        }

        fn side_by_side(
            &mut self,
            indices: Range<usize>,
            on_result: OnResult,
        ) -> Result<Vec<CaseReport>> {
            self.log.borrow_mut().push(format!("{indices:?}"));
            indices.clone().rev().for_each(|index| on_result(&self.report(index, true)));
            Ok(indices.map(|index| self.report(index, true)).collect())
        }

        fn make_room(&self) {
            self.log.borrow_mut().push("room".to_owned());
        }
    }

    /// What was run, and the verdicts. Each case must have been heard of once, as it is reported.
    fn run(cases: &str, is_exhaustive: bool) -> (String, String) {
        let mut machine = Scripted { cases: cases.chars().collect(), log: RefCell::default() };
        let heard = Mutex::new(Vec::new());
        let hear = |report: &CaseReport| locked(&heard).push(report.clone());
        let reports = schedule(&mut machine, cases.len(), is_exhaustive, &hear).unwrap();
        let mut heard = heard.into_inner().unwrap();
        heard.sort_by_key(|report| report.case.name.clone());
        assert_eq!(heard[..reports.len()], reports, "{cases}");
        let verdicts = Vec::from_iter(reports.iter().map(|report| report.verdict.to_string()));
        (machine.log.into_inner().join(" "), verdicts.join(" "))
    }

    #[test]
    fn only_a_run_alone_can_time_out() {
        for (cases, ran, verdicts) in [
            ("", "", ""),
            ("aa", "0 1", "AC AC"),
            ("aaaa", "0 1..4", "AC AC AC AC"),
            ("aaca", "0 1..4 room 2", "AC AC AC AC"),
            ("atca", "0 1..4 room 1 2", "AC TLE AC AC"),
            ("taa", "0 1 2", "TLE AC AC"),
            ("laa", "0 room 0 1..3", "AC AC AC"),
        ] {
            assert_eq!(run(cases, false), (ran.to_owned(), verdicts.to_owned()));
        }
    }

    #[test]
    fn three_timeouts_end_it_unless_it_is_exhaustive() {
        assert_eq!(run("atattaa", false).1, "AC TLE AC TLE TLE");
        assert_eq!(run("atattaa", true).1, "AC TLE AC TLE TLE AC AC");
    }
}
