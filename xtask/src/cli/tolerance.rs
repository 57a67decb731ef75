//! `--tolerance`, and the advice to use it.

use anyhow::Result;

use super::terminal;
use crate::import::draft::Draft;
use crate::import::problem_file;
use crate::text::shell_word;
use crate::workspace::Problem;

pub fn parse(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    tolerance.ok_or("expected a number from 0 to 1, such as 1e-6")
}

/// The keys for one kind of error would win over it, so they go.
pub fn set(problem: &Problem, tolerance: f64) -> Result<()> {
    let file = problem.settings_file();
    problem_file::set(&file, "tolerance", problem_file::scientific(tolerance))?;
    ["abs_tolerance", "rel_tolerance"].iter().try_for_each(|key| problem_file::remove(&file, key))
}

/// Whether an answer has a number such as `0.5`. LeetCode's have a tolerance by default.
pub fn has_decimals(draft: &Draft) -> bool {
    let is_decimal = |word: &str| {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        let parts = word.trim_start_matches('-').split_once('.');
        parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    };
    let answers = draft.samples.iter().filter_map(|sample| sample.answer.as_ref());
    draft.code.is_none() && answers.flat_map(|answer| answer.split_whitespace()).any(is_decimal)
}

/// Says that the decimal answers of the problem `name` are compared as text.
pub fn advise(name: &str) {
    terminal::warning(&format!(
        "its answers are decimals, and are compared digit by digit; if the statement gives a \
         tolerance, run `new {} --tolerance 1e-6` with that",
        shell_word(name)
    ));
}
