//! What a checker's verdict is worth on a case that has no answer.
//!
//! The checker has been given an empty answer. If it compares with that, it rejects a right output,
//! or accepts a wrong one. So its verdict stands only if it is the same under other answers.

use std::fs;

use anyhow::Result;

use super::answer_use::is_swayed_by_answer;
use super::protocol::CheckerResult;
use super::{Checker, Question};
use crate::judge::report::{Cause, Verdict};
use crate::run::Runner;

/// `result`, or `RAN` if it rests on the answer that is missing.
pub fn confirm(
    checker: &Checker,
    runner: &mut Runner,
    question: Question,
    result: CheckerResult,
) -> Result<CheckerResult> {
    let stands = match result.verdict {
        Verdict::Accepted => !is_swayed_by_answer(checker, runner, question)?,
        // LeetCode's driver has printed no value, so no checker was asked.
        Verdict::WrongAnswer if !question.admits(&fs::read(question.output)?) => true,
        // No comparison can be against an output that is its own answer.
        Verdict::WrongAnswer => {
            checker.ask(runner, Question { answer: Some(question.output), ..question })? == result
        }
        _ => false,
    };
    Ok(match result.verdict {
        _ if stands => result,
        Verdict::Failed => result.overruled(Verdict::Ran, Cause::CheckerNeedsAnswer),
        _ => CheckerResult::without_answer(),
    })
}
