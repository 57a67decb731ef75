//! Keeps the test on which a site has rejected a submission, and the output that it rejected.

use anyhow::Result;

use super::started::one_line;
use super::terminal::{self, GOOD};
use crate::extension::job::FailedTest;
use crate::import::draft::Sample;
use crate::import::leetcode;
use crate::import::samples::{self, Fate};
use crate::text::printable;
use crate::workspace::Problem;
use crate::workspace::rejections::{self, Rejection};
use crate::{fault, files, prepare};

/// Makes a case of the test that the site names. The verdict stands whether or not that works.
/// With `is_exact`, what the site ran is known to be the judged bundle.
pub fn save(problem: &Problem, failure: &FailedTest, _is_exact: bool) -> Result<()> {
    let sample = leetcode::sample(problem, &failure.input, Some(&failure.expected));
    let (fate, sample) = match sample.and_then(|it| Ok((samples::add(problem, &it)?, it))) {
        Ok(added) => added,
        Err(error) => {
            warn_of_unsaved("the failing input", &error);
            return Ok(());
        }
    };
    announce(problem, failure, fate)?;
    if !failure.is_wrong_answer {
        return Ok(());
    }
    let rejection = rejection(problem, &sample, failure.output.as_deref());
    match rejection.and_then(|it| it.map(|it| rejections::add(problem, &it)).transpose()) {
        Ok(Some(())) => terminal::result(format_args!(
            "The rejected output is in {}, and is WA from now on",
            files::shown(&rejections::file(problem))
        ))?,
        Ok(None) => {}
        Err(error) => warn_of_unsaved("the rejected output", &error),
    }
    Ok(())
}

fn announce(problem: &Problem, failure: &FailedTest, fate: Fate) -> Result<()> {
    match fate {
        Fate::Saved(case) | Fate::Answered(case) => terminal::result(format_args!(
            "{GOOD}Saved{GOOD:#} the failing input as case {} in {}",
            printable(&case),
            files::shown(&problem.cases)
        ))?,
        Fate::Present(case) => {
            terminal::result(format_args!("The failing input is case {}", printable(&case)))?;
        }
        Fate::Differs(case) => terminal::warning(&format!(
            "kept case `{case}`, which has the failing input; the site expects {}",
            one_line(&failure.expected)
        )),
    }
    Ok(())
}

/// The output that the site has `shown`, if that is whole.
fn rejection(problem: &Problem, sample: &Sample, shown: Option<&str>) -> Result<Option<Rejection>> {
    let case = prepare::signature(problem)?.case(&sample.input, "the input")?;
    // Where it is the expected answer, the fault lies in something that the output does not show.
    let is_wrong = |output: &&str| {
        sample.answer.as_ref().is_none_or(|answer| !case.is_printed_alike(output, answer))
    };
    Ok(shown.filter(|output| case.is_answer(output)).filter(is_wrong).map(|output| Rejection {
        input: sample.input.trim().to_owned(),
        output: output.trim().to_owned(),
    }))
}

fn warn_of_unsaved(what: &str, error: &anyhow::Error) {
    terminal::warning(&format!("{what} is not saved: {}", fault::message(error)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Workspace;

    /// The rejections that are kept of this `output`, where `[1,2]` was expected.
    fn kept(output: &str, is_wrong_answer: bool) -> String {
        let root = tempfile::tempdir().unwrap();
        let source = "impl Solution { pub fn f(n: i32) -> Vec<i32> { vec![n] } }";
        for (name, text) in [("main.rs", source), ("problem.toml", "site = 'leetcode'")] {
            files::write_new(&root.path().join("solutions/p").join(name), text.as_bytes()).unwrap();
        }
        let workspace = Workspace::around(root.path()).unwrap();
        let problem = workspace.problem("p").unwrap();
        let (input, expected) = ("2".to_owned(), "[1,2]".to_owned());
        let failure = FailedTest { input, expected, output: Some(output.into()), is_wrong_answer };
        // The second time, the input is a case already.
        for _ in 0..2 {
            save(&problem, &failure, false).unwrap();
        }
        assert_eq!(problem.find_cases().unwrap().cases.len(), 1);
        files::read_text(&rejections::file(&problem)).unwrap_or_default()
    }

    #[test]
    fn the_output_that_the_site_shows_is_kept_once() {
        assert_eq!(kept("[9]", true), "{\"input\":\"2\",\"output\":\"[9]\"}\n");
    }

    #[test]
    fn the_expected_answer_a_part_of_an_output_and_that_of_a_crash_are_not_kept() {
        assert_eq!(kept("[1, 2]", true), "");
        assert_eq!(kept("[9,...", true), "");
        assert_eq!(kept("[9]", false), "");
    }
}
