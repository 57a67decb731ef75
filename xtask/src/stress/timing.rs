//! One run of `scale`.

use super::bench::Bench;
use super::events::Row;
use super::input::Input;
use super::obstacle::{Obstacle, Unjudged};
use crate::judge::Verdict;
use crate::run::Runner;
use crate::workspace::cases::Case;

pub struct Timed {
    pub row: Row,
    pub input: Vec<u8>,
}

impl Timed {
    /// Validates the input, and runs the solution on it.
    pub fn of(bench: &Bench, runner: &mut Runner, input: Input) -> Result<Self, Obstacle> {
        bench.validation.check(runner, &input)?;
        let Input { recipe, file, bytes, .. } = input;
        let name = recipe.arguments().map_or(String::new(), |it| it.to_string());
        let case = Case { name, input: file, answer: None };
        let report = bench.referee.judge(runner, &case);
        if report.verdict == Verdict::Failed {
            return Err(Unjudged::as_in(&recipe, report).into());
        }
        let size = recipe.size().unwrap_or_default();
        Ok(Timed { row: Row { recipe, size, input_bytes: bytes.len(), report }, input: bytes })
    }

    pub fn has_failed(&self) -> bool {
        self.row.report.verdict.is_failure()
    }
}
