//! Keeps the test on which a site has rejected a submission, and the output that it rejected.

use anyhow::Result;

use super::started::one_line;
use super::terminal::{self, GOOD};
use crate::extension::job::FailedTest;
use crate::import::draft::Sample;
use crate::import::leetcode;
use crate::import::samples::{self, Fate};
use crate::text::printable;
use crate::workspace::rejections::{self, Rejection};
use crate::workspace::{Problem, Workspace};
use crate::{fault, files, judge};

/// Makes a case of the test that the site names. The verdict stands whether or not that works.
/// `bundle` is the judged one, if the site is known to have run just that.
pub fn save(
    workspace: &Workspace,
    problem: &Problem,
    failure: &FailedTest,
    bundle: Option<&str>,
) -> Result<()> {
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
    let rejection = rejection(workspace, problem, &sample, failure.output.as_deref(), bundle);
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

/// The output that the site has `shown`, or else the one that `bundle` is sure to give.
fn rejection(
    workspace: &Workspace,
    problem: &Problem,
    sample: &Sample,
    shown: Option<&str>,
    bundle: Option<&str>,
) -> Result<Option<Rejection>> {
    let case = problem.signature()?.case(&sample.input, "the input")?;
    // A long output may have been cut short.
    let shown = shown.filter(|output| case.is_answer(output) && !output.trim().ends_with("...\""));
    let output = match (shown, bundle) {
        (Some(shown), _) => Some(shown.to_owned()),
        (None, Some(bundle)) => judge::steady_output(workspace, problem, bundle, &sample.input)?,
        (None, None) => None,
    };
    // Where it is the expected answer, the fault lies in something that the output does not show.
    let is_wrong = |output: &String| match &sample.answer {
        Some(answer) => !case.is_printed_alike(output, answer),
        None => shown.is_some(),
    };
    Ok(output.filter(is_wrong).map(|output| Rejection {
        input: sample.input.trim().to_owned(),
        output: output.trim().to_owned(),
        reproduced: shown.is_none(),
    }))
}

fn warn_of_unsaved(what: &str, error: &anyhow::Error) {
    terminal::warning(&format!("{what} is not saved: {}", fault::message(error)));
}

#[cfg(test)]
mod tests {
    use super::*;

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
            save(&workspace, &problem, &failure, None).unwrap();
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
