//! Runs a LeetCode checker inside the stand-in driver, and reads its verdict.

use std::path::Path;

use anyhow::Result;

use super::executable::Executable;
use super::protocol::CheckerResult;
use super::report::abridged;
use super::verdict::Verdict;
use crate::files;
use crate::leetcode::{Case, driver_arguments};
use crate::run::Runner;

pub fn check(
    checker: &Executable,
    runner: &mut Runner,
    case: &Case,
    output: &Path,
    answer: Option<&Path>,
) -> Result<CheckerResult> {
    let result = |verdict, message| Ok(CheckerResult::unscored(verdict, message));
    let expected = answer.map(|path| case.results(&files::read_text(path)?, &files::shown(path)));
    let expected = expected.transpose()?;
    let output = files::read_text(output)?;
    let Ok(got) = case.results(&output, "") else {
        return result(Verdict::WrongAnswer, Case::why_no_answer(&output, "a result"));
    };
    let mut job = checker.job(runner, "checker", Vec::new())?;
    let verdict_file = runner.fresh_file("checker.verdict")?;
    job.arguments.extend(driver_arguments(&verdict_file, job.limits.stack));
    job.stdin = Some(runner.file_with("checker.feed", case.checker_feed(got, expected))?);
    let outcome = runner.run(job)?;
    if !outcome.succeeded() {
        let failure = checker.failure("checker", &outcome);
        let without = "the checker gives no verdict without an answer file";
        return match answer {
            Some(_) => result(Verdict::Failed, failure),
            None => result(Verdict::Ran, format!("{without}\n{failure}")),
        };
    }
    // The stand-in writes `accepted`, or `wrong: ` and the checker's reason.
    let written = files::read_text(&verdict_file).unwrap_or_default();
    match written.strip_prefix("wrong: ") {
        Some(why) => {
            let said = abridged(&format!("{why}{}", outcome.stderr));
            result(Verdict::WrongAnswer, format!("checker: {said}"))
        }
        None if written == "accepted\n" => result(Verdict::Accepted, String::new()),
        None => {
            let why = format!("the checker {} ended before its method returned", checker.name);
            result(Verdict::Failed, why)
        }
    }
}
