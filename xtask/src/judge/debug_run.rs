//! Runs a case in the debug build, for what `debug!` prints and for a panic that the site's build hides.

use std::time::Duration;

use anyhow::Result;

use super::builds::Builds;
use super::overflow::{CheckedPanic, Files, find_panic};
use super::referee::Referee;
use super::report::abridged;
use super::verdict::Verdict;
use crate::compile::instrument::Instrumented;
use crate::run::{Exit, Job, Runner};

/// Unoptimised code is some tens of times slower. Past this, compiling with optimisation is quicker.
const QUICK_MS: f64 = 25.0;
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// For a run that would not end anyway.
const GLIMPSE: Duration = Duration::from_millis(200);

pub struct Debugger<'d> {
    referee: &'d Referee<'d>,
    builds: &'d Builds<'d>,
}

/// What is to be run, and how the site's build fared.
pub struct Subject<'s> {
    pub files: Files<'s>,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    /// A panic elsewhere is followed back to the solution's line.
    pub is_traced: bool,
}

#[derive(Default)]
pub struct Seen {
    /// Its stderr, where it has prints.
    pub prints: String,
    pub panic: Option<CheckedPanic>,
}

impl<'d> Debugger<'d> {
    pub fn new(referee: &'d Referee, builds: &'d Builds) -> Self {
        Debugger { referee, builds }
    }

    /// Where the debug build is too slow for a wrong answer or a crash, an optimised one looks for
    /// the panic.
    pub fn run(&self, runner: &mut Runner, subject: &Subject) -> Result<Seen> {
        let has_ended = !subject.verdict.is_failure() || subject.verdict.is_wrong_or_crash();
        let (mut seen, mut is_complete) = (Seen::default(), false);
        if self.builds.has_prints() || !has_ended || subject.cpu_ms <= QUICK_MS {
            let time = if has_ended { TIME_LIMIT } else { GLIMPSE };
            (seen, is_complete) = self.run_unoptimised(runner, subject, time)?;
        }
        if !is_complete && subject.verdict.is_wrong_or_crash() {
            let checked = self.builds.get(Instrumented::Checked)?;
            seen.panic =
                find_panic(self.referee, runner, &checked, subject.files, subject.is_traced)?;
        }
        Ok(seen)
    }

    /// Also gives whether it got as far as the site's build.
    fn run_unoptimised(
        &self,
        runner: &mut Runner,
        subject: &Subject,
        time: Duration,
    ) -> Result<(Seen, bool)> {
        let build = |line_tables| {
            self.builds.get(Instrumented::Debug { prints: self.builds.has_prints(), line_tables })
        };
        let debug = build(false)?;
        let outcome = self.referee.rerun(runner, &debug, subject.files, |job: &mut Job| {
            job.limits.shorten(time, debug.limits.wall);
        })?;
        let mut stderr = debug.relocate(&outcome.stderr);
        let mut panic = CheckedPanic::take_from(&mut stderr, &debug, subject.files);
        if let Some(panic) =
            panic.as_mut().filter(|panic| subject.is_traced && !panic.is_in(&debug))
        {
            panic.find_caller(self.referee, runner, &*build(true)?, subject.files)?;
        }
        // Unoptimised calls take more of the stack.
        let is_complete = outcome.exceeded.is_none() && outcome.exit != Exit::StackOverflow;
        if !self.builds.has_prints() {
            return Ok((Seen { prints: String::new(), panic }, is_complete));
        }
        let mut prints = abridged(&stderr);
        if outcome.exceeded.is_some() && !prints.is_empty() {
            prints += "\n… and there it was stopped";
        }
        Ok((Seen { prints, panic: panic.map(CheckedPanic::with_prints) }, is_complete))
    }
}
