//! Runs a case in the debug build, for what `debug!` prints and for a panic that the site's build
//! hides.

use std::time::Duration;

use anyhow::Result;

use super::builds::Builds;
use super::overflow::{CaseFiles, CheckedPanic, find_panic};
use super::referee::Referee;
use super::report::abridged;
use super::verdict::Verdict;
use crate::compile::instrument::Instrumented;
use crate::run::{Exit, Job, Runner};

/// Unoptimised code is some tens of times slower. Past this, compiling with optimisation is
/// quicker.
const QUICK_MS: f64 = 25.0;
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// For a run that would not end anyway.
const ENDLESS_RUN_LIMIT: Duration = Duration::from_millis(200);

pub struct DebugRunner<'d> {
    referee: &'d Referee<'d>,
    builds: &'d Builds<'d>,
}

/// What is to be run, and how the site's build fared.
pub struct DebugCase<'s> {
    pub files: CaseFiles<'s>,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    /// A panic elsewhere is followed back to the solution's line.
    pub is_traced: bool,
}

#[derive(Default)]
pub struct DebugOutput {
    /// Its stderr, where it has prints.
    pub prints: String,
    pub panic: Option<CheckedPanic>,
}

impl<'d> DebugRunner<'d> {
    pub fn new(referee: &'d Referee, builds: &'d Builds) -> Self {
        DebugRunner { referee, builds }
    }

    /// Where the debug build is too slow for a wrong answer or a crash, an optimised one looks for
    /// the panic.
    pub fn run(&self, runner: &mut Runner, case: &DebugCase) -> Result<DebugOutput> {
        let has_ended = !case.verdict.is_failure() || case.verdict.is_wrong_or_crash();
        let (mut output, mut is_complete) = (DebugOutput::default(), false);
        if self.builds.has_prints() || !has_ended || case.cpu_ms <= QUICK_MS {
            let time = if has_ended { TIME_LIMIT } else { ENDLESS_RUN_LIMIT };
            (output, is_complete) = self.run_unoptimised(runner, case, time)?;
        }
        // An overflow may be in the arguments of a print, which the site never evaluates.
        let is_doubtful = self.builds.has_prints()
            && output.panic.as_ref().is_some_and(CheckedPanic::is_overflow);
        if is_doubtful && case.verdict.is_wrong_or_crash() {
            let checked = self.builds.get(Instrumented::Checked)?;
            let own = find_panic(self.referee, runner, &checked, case.files, case.is_traced)?;
            output.panic = own.or(output.panic);
        } else if !is_complete && case.verdict.is_wrong_or_crash() {
            let checked = self.builds.get(Instrumented::Checked)?;
            output.panic = find_panic(self.referee, runner, &checked, case.files, case.is_traced)?;
        }
        Ok(output)
    }

    /// Also gives whether it got as far as the site's build.
    fn run_unoptimised(
        &self,
        runner: &mut Runner,
        case: &DebugCase,
        time: Duration,
    ) -> Result<(DebugOutput, bool)> {
        let build = |line_tables| {
            self.builds.get(Instrumented::Debug { prints: self.builds.has_prints(), line_tables })
        };
        let debug = build(false)?;
        let outcome = self.referee.rerun(runner, &debug, case.files, |job: &mut Job| {
            job.limits.shorten(time, debug.limits.wall);
        })?;
        let mut stderr = debug.relocate(&outcome.stderr);
        let mut panic = CheckedPanic::take_from(&mut stderr, &debug, case.files);
        if let Some(panic) =
            panic.as_mut().filter(|panic| case.is_traced && panic.needs_trace(&debug, &outcome))
        {
            panic.find_caller(self.referee, runner, &*build(true)?, case.files, &outcome)?;
        }
        // Unoptimised calls take more of the stack.
        let is_complete = outcome.exceeded.is_none() && outcome.exit != Exit::StackOverflow;
        if !self.builds.has_prints() {
            return Ok((DebugOutput { prints: String::new(), panic }, is_complete));
        }
        let mut prints = abridged(&stderr);
        if outcome.exceeded.is_some() && !prints.is_empty() {
            prints += "\n… and there it was stopped";
        }
        Ok((DebugOutput { prints, panic: panic.map(CheckedPanic::with_prints) }, is_complete))
    }
}
