//! Runs a case in the debug build, for what `debug!` prints and for a panic that the site's build
//! hides.

use std::time::Duration;

use anyhow::Result;

use super::Diagnosis;
use super::checked_run::{CheckedRun, Rerun};
use crate::base::text::abridged;
use crate::compile::instrument::Instrumented;
use crate::judge::report::{CaseReport, CheckedPanic, DebugPrints};
use crate::run::{Exit, Runner};
use crate::workspace::cases::Case;

/// Unoptimised code is some tens of times slower. Past this, compiling with optimisation is
/// quicker.
const QUICK_MS: f64 = 25.0;
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// For a run that would not end anyway.
const ENDLESS_RUN_LIMIT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct DebugOutput {
    pub prints: Option<DebugPrints>,
    pub panic: Option<CheckedPanic>,
}

impl Diagnosis<'_> {
    /// Where a test has been cut out, only that is run, so the prints are its own. Where the debug
    /// build is too slow for a wrong answer or a crash, an optimised one looks for the panic.
    pub(super) fn run_debug_build(
        &self,
        runner: &mut Runner,
        report: &CaseReport,
        is_traced: bool,
    ) -> Result<DebugOutput> {
        let (mut case, mut cpu_ms) = (report.case.clone(), report.cpu_ms);
        if let Some(isolated) = &report.test {
            let input = runner.file_with("test.in", &isolated.test.reproducer().input)?;
            case = Case { input, answer: None, ..case };
            cpu_ms /= isolated.test.count as f64;
        }
        let has_prints = self.builds.has_prints();
        let has_ended = !report.verdict.is_failure() || report.verdict.is_wrong_or_crash();
        let unoptimised = Rerun {
            case: &case,
            build: Instrumented::Debug { prints: has_prints, line_tables: false },
            time: Some(if has_ended { TIME_LIMIT } else { ENDLESS_RUN_LIMIT }),
            is_traced,
        };

        let (mut output, mut is_complete) = (DebugOutput::default(), false);
        if has_prints || !has_ended || cpu_ms <= QUICK_MS {
            let CheckedRun { outcome, panic, stderr } = self.run_checked(runner, unoptimised)?;
            let was_stopped = outcome.exceeded.is_some();
            // Unoptimised calls take more of the stack.
            is_complete = !was_stopped && outcome.exit != Exit::StackOverflow;
            let prints = DebugPrints { text: abridged(&stderr), was_stopped };
            output = DebugOutput {
                prints: (has_prints && !prints.text.is_empty()).then_some(prints),
                panic,
            };
        }

        // An overflow may be in the arguments of a print, which the site never evaluates.
        let is_doubtful =
            has_prints && output.panic.as_ref().is_some_and(|found| found.panic.is_overflow());
        if report.verdict.is_wrong_or_crash() && (is_doubtful || !is_complete) {
            let optimised = Rerun { build: Instrumented::Checked, time: None, ..unoptimised };
            let panic = self.run_checked(runner, optimised)?.panic;
            output.panic = panic.or(output.panic.filter(|_| is_doubtful));
        }
        Ok(output)
    }
}
