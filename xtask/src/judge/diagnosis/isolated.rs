//! What is said, shown and saved of a test that has been cut out of its case.

use std::io::Cursor;

use anyhow::Result;

use crate::base::files;
use crate::compare::{self, Comparison};
use crate::isolate::FailingTest;
use crate::judge::referee::Referee;
use crate::judge::report::{Evidence, Hint, ProblemReport, TestFailure, Verdict, preview_of};
use crate::workspace::Problem;

/// How the names of the cases that `--isolate` saves begin.
const CASE_PREFIX: &str = "isolated-";

pub fn hint(test: &FailingTest) -> Hint {
    let kind = match &test.carried_over {
        Some(carried) => TestFailure::AfterEarlier { example: carried.from },
        None if test.with_next.is_some() => TestFailure::LinesMissing,
        None if test.may_be_earlier => TestFailure::UnlessEarlier,
        None => TestFailure::Alone,
    };
    Hint::FailingTest { index: test.index, count: test.count, kind }
}

/// The test's own input, answer and output.
pub fn evidence(referee: &Referee, test: &FailingTest, verdict: Verdict) -> Evidence {
    let mut evidence =
        Evidence { input: Some(preview_of(&test.alone.input)), ..Evidence::default() };
    let answer = test.alone.answer.as_deref().unwrap_or_default();
    let is_compared =
        verdict == Verdict::WrongAnswer && referee.checker.is_none() && test.alone.answer.is_some();
    let compared = || {
        compare::compare(
            &mut Cursor::new(&*test.output),
            &mut Cursor::new(answer),
            referee.arbiter().rules(),
        )
    };
    match is_compared.then(compared) {
        Some(Ok(Comparison::Different(difference))) => {
            evidence.difference = Some(difference);
        }
        _ => (evidence.answer, evidence.output) = (preview_of(answer), preview_of(&test.output)),
    }
    evidence
}

/// Makes a case of each test that has been found in a problem that has failed.
pub fn save_all(problem: &Problem, report: &mut ProblemReport) -> Result<()> {
    let mut has_saved = false;
    for case in &mut report.cases {
        let Some(found) = &mut case.test else {
            continue;
        };
        let test = found.test.reproducer();
        let (input, answer) = (test.input.as_bytes(), test.answer.as_deref().map(str::as_bytes));
        let (saved, _) = problem.save_case_once(CASE_PREFIX, input, answer)?;
        if saved.answer.is_none() && case.verdict == Verdict::WrongAnswer {
            let path = files::shown(&saved.input.with_extension("out"));
            report.warnings.push(
                format!("the test's answer could not be told from the others; put it in {path}")
                    .into(),
            );
        }
        (found.saved, has_saved) = (Some(saved.input), true);
    }
    if !has_saved {
        let mut warning =
            "nothing was saved: no failure was traced to one of several tests".to_owned();
        if !problem.settings.multi_test {
            warning += "; if an input is a count of separate tests, `multi_test = true` in \
                        problem.toml lets ladle cut one out";
        }
        report.warnings.push(warning.into());
    }
    Ok(())
}
