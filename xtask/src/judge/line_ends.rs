//! Tries cases that have passed once more, with CRLF at the ends of their input's lines.

use anyhow::Result;

use super::case_runs::CaseRuns;
use super::program::Pool;
use super::referee::Referee;
use super::report::{CaseReport, Cause, Hint, Verdict, preview};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// Fails those of `reports` that CRLF breaks.
pub fn check(
    referee: &mut Referee,
    runs: &CaseRuns,
    pool: &mut Pool,
    reports: &mut [CaseReport],
) -> Result<()> {
    if !referee.is_plain() {
        return Ok(());
    }
    let indices = Vec::from_iter((0..reports.len()).filter(|&i| !reports[i].verdict.is_failure()));
    let passed = Vec::from_iter(indices.iter().map(|&index| reports[index].case.clone()));
    let results = with_crlf(referee, |referee| runs.run(referee, pool, &passed, &|_| {}))?;
    let mut is_cause_known = false;
    for ((index, case), mut report) in indices.into_iter().zip(&passed).zip(results) {
        let runner = pool.alone()?;
        if report.verdict == Verdict::Ran && changes_output(referee, runner, case)? {
            report.set_verdict(Verdict::WrongAnswer, Cause::OtherOutputWithCrlf);
            report.evidence.input = Some(preview(&case.input));
            is_cause_known = true;
        }
        if !report.verdict.is_failure() {
            continue;
        }
        if !is_cause_known && let Some(with_lf) = referee.worse_by_chance(runner, &reports[index]) {
            reports[index] = if with_lf.verdict.is_failure() { with_lf } else { report };
            continue;
        }
        is_cause_known = true;
        report.hints.push(Hint::OnlyWithCrlf);
        reports[index] = report;
    }
    Ok(())
}

fn with_crlf<T>(referee: &mut Referee, run: impl FnOnce(&Referee) -> T) -> T {
    referee.gives_crlf = true;
    let result = run(referee);
    referee.gives_crlf = false;
    result
}

/// For a case that has no verdict: whether the words of its output depend on the line ends alone.
fn changes_output(referee: &mut Referee, runner: &mut Runner, case: &Case) -> Result<bool> {
    let usual = referee.printed_words(runner, case)?;
    let changed = with_crlf(referee, |referee| referee.printed_words(runner, case))?;
    Ok(usual != changed
        && referee.always_prints(runner, case, &usual)?
        && with_crlf(referee, |referee| referee.always_prints(runner, case, &changed))?)
}
