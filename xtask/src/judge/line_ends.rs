//! Tries cases that have passed once more, with CRLF at the ends of their input's lines.

use std::fs;

use anyhow::Result;

use super::attempt::{Attempt, Role};
use super::case_runs::CaseRuns;
use super::pool::Pool;
use super::referee::Referee;
use super::report::{CaseReport, preview};
use super::verdict::Verdict;
use crate::run::Runner;
use crate::workspace::cases::Case;

const CAUSE: &str = "it passes with LF, and not with CRLF at the ends of the input's lines, as \
    Codeforces may give it\n`read_line` keeps the `\\r`: use `trim_end()`; `judge --crlf` tries again";

/// Fails those of `reports` that CRLF breaks.
pub fn check(
    referee: &mut Referee,
    runs: &CaseRuns,
    pool: &mut Pool,
    cases: &[Case],
    reports: &mut [CaseReport],
) -> Result<()> {
    if !referee.is_plain() {
        return Ok(());
    }
    let indices = Vec::from_iter((0..reports.len()).filter(|&i| !reports[i].verdict.is_failure()));
    let passed = Vec::from_iter(indices.iter().map(|&index| cases[index].clone()));
    referee.gives_crlf = true;
    let with_crlf = runs.run(referee, pool, &passed);
    referee.gives_crlf = false;
    for (index, mut report) in indices.into_iter().zip(with_crlf?) {
        let (case, runner) = (&cases[index], pool.alone()?);
        if report.verdict == Verdict::Ran && changes_output(referee, runner, case)? {
            report.set_verdict((Verdict::WrongAnswer, "the output is not the same".to_owned()));
            report.evidence.input = Some(preview(&case.input));
        }
        if report.is_worse_than(&reports[index]) {
            // The cause is named only if it is not chance.
            let again = referee.judge(runner, &case.name, &case.input, case.answer.as_deref());
            if again.is_worse_than(&reports[index]) {
                report = again;
            } else {
                report.add_line(CAUSE);
            }
            reports[index] = report;
        }
    }
    Ok(())
}

/// For a case that has no verdict: whether the words of its output depend on the line ends alone.
fn changes_output(referee: &mut Referee, runner: &mut Runner, case: &Case) -> Result<bool> {
    let mut words = |gives_crlf| -> Result<String> {
        referee.gives_crlf = gives_crlf;
        let input = referee.stage(runner, &case.input);
        referee.gives_crlf = false;
        let settings = &referee.problem.settings;
        let job = Attempt::job(runner, &referee.solution, Role::Solution, &input?, settings)?;
        let output = fs::read(Attempt::run(runner, Role::Solution, job)?.output)?;
        Ok(Vec::from_iter(String::from_utf8_lossy(&output).split_whitespace()).join(" "))
    };
    let (with_lf, with_crlf) = (words(false)?, words(true)?);
    if with_lf == with_crlf {
        return Ok(false);
    }
    // An output may differ by chance, as with the order of a `HashMap`.
    for _ in 0..3 {
        if words(false)? != with_lf || words(true)? != with_crlf {
            return Ok(false);
        }
    }
    Ok(true)
}
