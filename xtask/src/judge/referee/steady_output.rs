//! Finds the output that a LeetCode bundle must have given on the site, where that can be known.

use anyhow::Result;

use super::Referee;
use super::repeats::turns;
use crate::base::cancel::Cancellation;
use crate::base::files;
use crate::base::process::Schedule;
use crate::judge::checker::Checkers;
use crate::judge::program::Executable;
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
    cancellation: &Cancellation,
) -> Result<Option<String>> {
    let solution = Executable::for_site(workspace, problem, &Schedule::until(cancellation))?;
    if solution.program().is_none_or(|program| program.bundle.text != bundle) {
        return Ok(None);
    }
    let referee = Referee::unaware_of_rejections(workspace, problem, solution, Checkers::default());
    let runner = &mut Runner::until(cancellation)?;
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
