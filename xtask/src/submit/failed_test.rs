//! Keeps the test on which a site has rejected a submission, and the output that it rejected.

use anyhow::Result;

use super::event::{HandInEvent, HandInSink, Warning};
use crate::base::cancel::Cancellation;
use crate::base::fault;
use crate::extension::job::FailedTest;
use crate::import::draft::Sample;
use crate::import::leetcode;
use crate::import::samples::{self, Fate};
use crate::judge;
use crate::workspace::rejections::{self, Rejection};
use crate::workspace::{Problem, Workspace};

/// Makes a case of the test that the site names. The verdict stands whether or not that works.
/// `bundle` is the judged one, if the site is known to have run just that.
pub fn save(
    workspace: &Workspace,
    problem: &Problem,
    failure: &FailedTest,
    bundle: Option<&str>,
    cancellation: &Cancellation,
    sink: HandInSink,
) {
    let sample = match save_case(problem, failure, sink) {
        Ok(sample) => sample,
        Err(error) => {
            return sink(HandInEvent::Warning(Warning::CaseNotSaved {
                why: fault::message(&error),
            }));
        }
    };
    if !failure.is_wrong_answer {
        return;
    }
    let rejection =
        rejection(workspace, problem, &sample, failure.output.as_deref(), bundle, cancellation);
    if let Err(error) = rejection.and_then(|rejection| save_rejection(problem, rejection, sink)) {
        sink(HandInEvent::Warning(Warning::RejectionNotSaved { why: fault::message(&error) }));
    }
}

fn save_case(problem: &Problem, failure: &FailedTest, sink: HandInSink) -> Result<Sample> {
    let sample = leetcode::sample(problem, &failure.input, Some(&failure.expected))?;
    let folder = problem.cases.clone();
    sink(match samples::add(problem, &sample)? {
        Fate::Saved(name) | Fate::Answered(name) => {
            HandInEvent::FailingCase { name, folder, is_new: true }
        }
        Fate::Present(name) => HandInEvent::FailingCase { name, folder, is_new: false },
        Fate::Differs(name) => {
            HandInEvent::Warning(Warning::CaseDiffers { name, expected: failure.expected.clone() })
        }
    });
    Ok(sample)
}

fn save_rejection(problem: &Problem, rejection: Option<Rejection>, sink: HandInSink) -> Result<()> {
    if let Some(rejection) = rejection {
        rejections::add(problem, &rejection)?;
        sink(HandInEvent::RejectionSaved { file: rejections::file(problem) });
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
    cancellation: &Cancellation,
) -> Result<Option<Rejection>> {
    let case = problem.signature()?.case(&sample.input, "the input")?;
    // A long output may have been cut short.
    let shown = shown.filter(|output| case.is_answer(output) && !output.trim().ends_with("...\""));
    let output = match (shown, bundle) {
        (Some(shown), _) => Some(shown.to_owned()),
        (None, Some(bundle)) => {
            judge::steady_output(workspace, problem, bundle, &sample.input, cancellation)?
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files;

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
        for expects_new in [true, false] {
            let (sender, events) = std::sync::mpsc::channel();
            save(&workspace, &problem, &failure, None, &Cancellation::default(), &|event| {
                sender.send(event).unwrap()
            });
            let Ok(HandInEvent::FailingCase { is_new, .. }) = events.try_recv() else {
                panic!("no case was reported");
            };
            assert_eq!(is_new, expects_new);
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
