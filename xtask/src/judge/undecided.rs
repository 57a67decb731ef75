//! What it means that an output differs from the answer, where other answers may be right too.

use super::report::CaseReport;
use super::verdict::Verdict;
use crate::compare::{Difference, Tolerance};
use crate::files;
use crate::text::counted;
use crate::workspace::{Problem, Workspace};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Undecided {
    /// The problem has several answers.
    NeedsChecker,
}

const MAY_DIFFER: &str = "answers may differ, so a checker is needed";

/// The verdict on an output with this `difference`, whose advice now asks for a checker.
pub fn verdict(workspace: &Workspace, problem: &Problem, difference: &mut Difference) -> Verdict {
    // With the order free, a wrong output that holds the right elements would be accepted.
    let kept = difference.advice.take().filter(|advice| !advice.contains("unordered"));
    let command = format!("ladle new {} --checker", argument_for(workspace, problem));
    let lines = kept.into_iter().chain([format!("{MAY_DIFFER}; `{command}` starts one")]);
    difference.advice = Some(Vec::from_iter(lines).join("\n"));
    // Sites also have a checker just to allow an error in numbers, and a tolerance does as much.
    match Tolerance::of(&problem.settings) {
        Some(_) => Verdict::WrongAnswer,
        None => Verdict::Ran,
    }
}

/// What to type for the problem. Outside `solutions/`, its name would start a new one.
fn argument_for(workspace: &Workspace, problem: &Problem) -> String {
    let argument = match problem.entry.starts_with(workspace.solutions()) {
        true => problem.name.clone(),
        false => files::shown(&problem.entry),
    };
    if argument.contains(' ') { format!("\"{argument}\"") } else { argument }
}

/// Whether the output differs from the answer, and may be right all the same.
pub fn needs_checker(case: &CaseReport) -> bool {
    case.undecided == Some(Undecided::NeedsChecker)
}

/// Why a problem is not accepted though none of its `cases` has failed, if that is so.
pub fn why_undecided(cases: &[CaseReport]) -> Option<String> {
    let differing = cases.iter().filter(|case| needs_checker(case)).count();
    let all = counted(cases.len(), "case");
    (differing > 0).then(|| {
        format!(
            "not the stored answer in {differing} of {all}; only a checker can tell if it is right"
        )
    })
}
