//! Finds out whether a checker reads the answer, by giving it other ones.

use std::fs;
use std::sync::Mutex;

use anyhow::Result;

use super::decoys::Decoy;
use super::{Checker, Question};
use crate::base::lock::locked;
use crate::judge::report::Verdict;
use crate::run::Runner;

/// How many outputs that differ from their answers are tried.
const ENOUGH_OUTPUTS: usize = 20;

/// What a checker has done with the answers of outputs that it accepted.
#[derive(Default)]
pub struct AnswerUse(Mutex<State>);

#[derive(Default)]
struct State {
    differing: usize,
    is_read: bool,
}

impl AnswerUse {
    /// Takes note of an output that the checker has accepted.
    pub fn note(&self, checker: &Checker, runner: &mut Runner, question: Question) -> Result<()> {
        if question.answer.is_none() || locked(&self.0).is_read || question.has_stored_answer()? {
            return Ok(());
        }
        let is_tried = locked(&self.0).differing < ENOUGH_OUTPUTS;
        let is_read = is_tried && is_swayed_by_answer(checker, runner, question)?;
        let mut state = locked(&self.0);
        state.differing += 1;
        state.is_read |= is_read;
        Ok(())
    }

    /// How many answers differed from the output, if the checker was never seen to read one.
    pub fn ignored(&self) -> Option<usize> {
        let State { differing, is_read } = *locked(&self.0);
        (differing > 0 && !is_read).then_some(differing)
    }
}

/// Whether the checker, which has accepted the output, stops doing so under some made-up answer.
pub fn is_swayed_by_answer(
    checker: &Checker,
    runner: &mut Runner,
    question: Question,
) -> Result<bool> {
    let model = fs::read(question.answer.unwrap_or(question.output))?;
    let decoys =
        [Decoy::High, Decoy::Low].map(|decoy| decoy.of(&model, "").or(Decoy::Junk.of(&model, "")));
    is_swayed_by_any(checker, runner, question, decoys.iter().flatten())
}

/// Whether the checker, which has accepted the output, stops doing so under one of these `answers`.
pub fn is_swayed_by_any<'a>(
    checker: &Checker,
    runner: &mut Runner,
    question: Question,
    answers: impl Iterator<Item = &'a Vec<u8>>,
) -> Result<bool> {
    for text in answers.filter(|text| question.admits(text)) {
        let answer = runner.file_with("decoy.ans", text)?;
        let result = checker.ask(runner, Question { answer: Some(&answer), ..question })?;
        if result.verdict != Verdict::Accepted {
            return Ok(true);
        }
    }
    Ok(false)
}
