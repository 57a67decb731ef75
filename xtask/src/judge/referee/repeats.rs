//! Runs a case again and again, to tell a cause from chance, such as the order of a `HashMap`.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Referee;
use crate::judge::report::CaseReport;
use crate::run::Runner;
use crate::workspace::cases::Case;

/// At least 5 turns, and up to 20 while a second lasts.
pub fn turns() -> impl Iterator<Item = usize> {
    let began = Instant::now();
    (0..20).take_while(move |&turn| turn < 5 || began.elapsed() < Duration::from_secs(1))
}

impl Referee<'_> {
    /// The first further run of a case that is worse than the `earlier` one.
    pub fn worse_by_chance(&self, runner: &mut Runner, earlier: &CaseReport) -> Option<CaseReport> {
        turns()
            .map(|_| self.judge(runner, &earlier.case))
            .find(|again| again.is_worse_than(earlier))
    }

    /// The words of the solution's output, with one space between them.
    pub fn printed_words(&self, runner: &mut Runner, case: &Case) -> Result<String> {
        let output = fs::read(self.attempt(runner, &self.solution, &case.input, |_| {})?.output)?;
        Ok(words_of(&String::from_utf8_lossy(&output)))
    }

    pub fn always_prints(&self, runner: &mut Runner, case: &Case, words: &str) -> Result<bool> {
        for _ in turns() {
            if self.printed_words(runner, case)? != words {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub fn words_of(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
