//! Finds the output that a LeetCode bundle must have given on the site, where that can be known.

use anyhow::Result;

use super::referee::Referee;
use super::repeats::turns;
use crate::files;
use crate::run::Runner;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// What `bundle` gives for `input` in each of several runs, and also after the problem's cases in
/// one process. `None` if that varies, or if the solution has been edited since it was bundled.
pub fn find(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &str,
    input: &str,
) -> Result<Option<String>> {
    let referee = Referee::for_timing(workspace, problem)?;
    if referee.solution.program().is_none_or(|program| program.bundle.text != bundle) {
        return Ok(None);
    }
    let runner = &mut Runner::start()?;
    let input = runner.file_with("rejected.in", input)?;
    let mut cases = problem.find_cases()?.cases;
    cases.push(Case { name: String::new(), input: input.clone(), answer: None });
    let Some(output) = referee.last_answer_in_one_process(runner, &cases)? else { return Ok(None) };
    for _ in turns() {
        let alone = referee.attempt(runner, &referee.solution, &input, |_| {})?;
        if files::read_text(&alone.output)?.trim() != output.trim() {
            return Ok(None);
        }
    }
    Ok(Some(output))
}
