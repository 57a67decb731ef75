//! What the problem's own answers tell about a checker's verdict on a case that has none.

use std::fs;

use anyhow::Result;

use super::Referee;
use crate::judge::checker::{Checker, Question, is_swayed_by_any};
use crate::judge::program::cleaned;
use crate::judge::report::Verdict;
use crate::run::Runner;

/// How many of the first answers are looked at, and how large they may be.
const COUNT: usize = 8;
const SIZE_LIMIT: u64 = 1 << 20;

pub struct StoredAnswers {
    /// False if the checker rejects one as an output. Answers may then hold something else, such
    /// as only the best value, and no output can stand in for one.
    pub are_outputs: bool,
    /// One for each word that answers start with, such as `POSSIBLE`. No decoy would have it.
    worded: Vec<Vec<u8>>,
}

impl Default for StoredAnswers {
    fn default() -> Self {
        StoredAnswers { are_outputs: true, worded: Vec::new() }
    }
}

impl StoredAnswers {
    pub fn of(referee: &Referee, checker: &Checker) -> Result<Self> {
        let cases = referee.problem.survey_cases(&referee.workspace.cache)?.cases;
        let is_small =
            |path: &_| fs::metadata(path).is_ok_and(|file| (1..SIZE_LIMIT).contains(&file.len()));
        let answered =
            cases.into_iter().filter_map(|it| Some((it.input, it.answer.filter(is_small)?)));
        // The caller's scratch files are in use.
        let (runner, mut stored) = (&mut Runner::start()?, StoredAnswers::default());
        for (index, (input, answer)) in answered.take(COUNT).enumerate() {
            let answer = cleaned(&answer, runner, "answer")?.path;
            if index == 0 {
                let input = referee.stage(runner, &input)?;
                let result = checker.ask(runner, Question::new(&input, &answer, Some(&answer)))?;
                stored.are_outputs = result.verdict != Verdict::WrongAnswer;
            }
            let text = fs::read(answer)?;
            let word = first_word(&text);
            if !word.is_empty() && stored.worded.iter().all(|known| first_word(known) != word) {
                stored.worded.push(text);
            }
        }
        Ok(stored)
    }

    /// Whether the checker, which has accepted the output, stops doing so under one of them.
    pub fn sway(&self, checker: &Checker, runner: &mut Runner, question: Question) -> Result<bool> {
        is_swayed_by_any(checker, runner, question, self.worded.iter().take(2))
    }
}

/// Empty if the text starts with a number.
fn first_word(text: &[u8]) -> &[u8] {
    let ends = |byte: &u8| byte.is_ascii_whitespace() || byte.is_ascii_digit() || *byte == b'-';
    text.trim_ascii_start().split(ends).next().unwrap_or_default()
}
