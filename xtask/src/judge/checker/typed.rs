//! Runs a LeetCode checker inside the stand-in driver, and reads its verdict.

use anyhow::Result;

use super::Question;
use super::protocol::CheckerResult;
use crate::files;
use crate::judge::executable::Executable;
use crate::judge::report::abridged;
use crate::judge::verdict::Verdict;
use crate::leetcode::{Case, driver_arguments};
use crate::run::Runner;

pub fn check(
    checker: &Executable,
    runner: &mut Runner,
    case: &Case,
    question: Question,
) -> Result<CheckerResult> {
    let Question { output, answer, .. } = question;
    let result = |verdict, message| Ok(CheckerResult::unscored(verdict, message));
    let expected = answer.map(|path| case.results(&files::read_text(path)?, &files::shown(path)));
    let expected = expected.transpose()?;
    let output = files::read_text(output)?;
    let Ok(got) = case.results(&output, "") else {
        return result(Verdict::WrongAnswer, Case::why_no_answer(&output, "a result"));
    };
    let mut job = checker.job(runner, "checker", Vec::new())?;
    let verdict_file = runner.fresh_file("checker.verdict")?;
    job.arguments.extend(driver_arguments(&verdict_file, job.limits.stack, 1));
    job.stdin = Some(runner.file_with("checker.feed", case.checker_feed(got, expected))?);
    question.limit(&mut job);
    let outcome = runner.run(job)?;
    if !outcome.succeeded() {
        return result(Verdict::Failed, checker.failure("checker", &outcome));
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
