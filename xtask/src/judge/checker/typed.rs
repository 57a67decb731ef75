//! Runs a LeetCode checker inside the stand-in driver, and reads its verdict.

use anyhow::Result;

use super::Question;
use super::protocol::CheckerResult;
use crate::base::files;
use crate::base::text::abridged;
use crate::judge::program::Executable;
use crate::judge::report::{Cause, HelperRole, Verdict};
use crate::leetcode::{TypedCase, driver_arguments};
use crate::run::Runner;

pub fn check(
    checker: &Executable,
    runner: &mut Runner,
    case: &TypedCase,
    question: Question,
) -> Result<CheckerResult> {
    let Question { output, answer, .. } = question;
    let result = |verdict, cause| Ok(CheckerResult::new(verdict, cause));
    let role = HelperRole::Checker;
    let expected = answer.map(|path| case.results(&files::read_text(path)?, &files::shown(path)));
    let expected = expected.transpose()?;
    let output = files::read_text(output)?;
    let Ok(got) = case.results(&output, "") else {
        let difference = TypedCase::why_no_answer(&output, None);
        return result(Verdict::WrongAnswer, Cause::Differs(Box::new(difference)));
    };
    let mut job = checker.job(runner, "checker", Vec::new())?;
    let verdict_file = runner.fresh_file("checker.verdict")?;
    job.arguments.extend(driver_arguments(&verdict_file, job.limits.stack, 1));
    job.stdin = Some(runner.file_with("checker.feed", case.checker_feed(got, expected))?);
    question.limit(&mut job);
    let outcome = runner.run(job)?;
    if !outcome.succeeded() {
        return result(Verdict::Failed, Cause::HelperFailed(checker.failure(role, &outcome)));
    }
    // The stand-in writes `accepted`, or `wrong: ` and the checker's reason.
    let written = files::read_text(&verdict_file).unwrap_or_default();
    match written.strip_prefix("wrong: ") {
        Some(why) => {
            let words = abridged(&format!("{why}{}", outcome.stderr));
            result(Verdict::WrongAnswer, Cause::CheckerSays { role, words })
        }
        None if written == "accepted\n" => {
            Ok(CheckerResult::with_words(Verdict::Accepted, role, ""))
        }
        None => result(Verdict::Failed, Cause::EndedEarly(checker.as_helper(role))),
    }
}
