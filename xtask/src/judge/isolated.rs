//! What is said, shown and saved of a test that has been cut out of its case.

use std::io::Cursor;

use anyhow::Result;

use super::referee::Referee;
use super::report::{Evidence, FullReport, preview_of};
use super::verdict::Verdict;
use crate::compare::{self, Comparison};
use crate::files;
use crate::isolate::{CarriedOver, FailingTest};
use crate::text::grouped;
use crate::workspace::Problem;

/// How the names of the cases that `--isolate` saves begin.
const CASE_PREFIX: &str = "isolated-";

/// The line of a case's message that names the test.
pub fn describe(test: &FailingTest) -> String {
    let number = |index: usize| grouped(index as u64);
    let which = format!("test {} of {}", number(test.index), number(test.count));
    match &test.carried_over {
        Some(CarriedOver { from, .. }) => {
            let example = from.map_or(String::new(), |from| format!(", such as {}", number(from)));
            format!(
                "{which} fails, but passes when run alone:\n\
                 perhaps state is carried over from an earlier test{example}, or part of one was left unread"
            )
        }
        None if test.with_next.is_some() => {
            format!("{which} leaves out its last lines, or the next one its first")
        }
        None if test.may_be_earlier => {
            format!("{which} is wrong, unless an earlier one prints too few or too many lines")
        }
        None => format!("{which} fails, even when run alone"),
    }
}

/// The test's own input, answer and output.
pub fn evidence(referee: &Referee, test: &FailingTest, verdict: Verdict) -> Evidence {
    let mut evidence =
        Evidence { input: Some(preview_of(&test.alone.input)), ..Evidence::default() };
    let answer = test.alone.answer.as_deref().unwrap_or_default();
    let is_compared =
        verdict == Verdict::WrongAnswer && referee.checker.is_none() && test.alone.answer.is_some();
    let compared = || {
        compare::compare(&mut Cursor::new(&*test.output), &mut Cursor::new(answer), referee.rules())
    };
    match is_compared.then(compared) {
        Some(Ok(Comparison::Different(difference))) => {
            (evidence.expected, evidence.got) = (difference.expected, difference.got);
        }
        _ => (evidence.answer, evidence.output) = (preview_of(answer), preview_of(&test.output)),
    }
    evidence
}

/// Makes a case of each test that has been found.
pub fn save_all(
    problem: &Problem,
    FullReport { report, findings, .. }: &mut FullReport,
) -> Result<()> {
    let mut has_saved = false;
    for case in &report.cases {
        let Some(found) = findings.get_mut(&case.name).and_then(|it| it.test.as_mut()) else {
            continue;
        };
        let test = found.test.reproducer();
        let (input, answer) = (test.input.as_bytes(), test.answer.as_deref().map(str::as_bytes));
        let (saved, _) = problem.save_case_once(CASE_PREFIX, input, answer)?;
        if saved.answer.is_none() && case.verdict == Verdict::WrongAnswer {
            let path = files::shown(&saved.input.with_extension("out"));
            report.warnings.push(format!(
                "the test's answer could not be told from the others; put it in {path}"
            ));
        }
        (found.saved, has_saved) = (Some(saved.input), true);
    }
    if !has_saved && report.verdict.is_failure() {
        let mut warning =
            "nothing was saved: no failure was traced to one of several tests".to_owned();
        if !problem.settings.multi_test {
            warning += "; if an input is a count of separate tests, `multi_test = true` in \
                        problem.toml lets ladle cut one out";
        }
        report.warnings.push(warning);
    }
    Ok(())
}
