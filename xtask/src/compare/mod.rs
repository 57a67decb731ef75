//! Compares an output with the answer, as streams, so that neither is ever held whole.

mod advice;
mod decimal;
mod excerpt;
mod near_lines;
mod number;
mod ordered;
pub(crate) mod pairing;
mod resemblance;
mod rules;
mod stream;
#[cfg(test)]
mod tests;
mod unordered;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;
use crate::settings::Compare;
use rules::Finding;

pub use advice::Aspects;
pub use excerpt::{Excerpt, Line};
pub use number::{Deviation, Tolerance};
pub(crate) use resemblance::{differs_in_yes_and_no, looks_like_another_answer};
pub use rules::Rules;

#[derive(Debug, Clone)]
pub enum Comparison {
    /// With the worst error, where there is a tolerance.
    Same(Option<Deviation>),
    Different(Box<Difference>),
}

/// The first place at which an output is wrong.
#[derive(Debug, Clone, Default)]
pub struct Difference {
    /// One line that gives the place, what was expected and what came.
    pub message: String,
    /// The settings that would accept the output, where it is that close.
    pub advice: Option<String>,
    /// What those settings would free.
    pub only_in: Option<Aspects>,
    pub expected: Option<Excerpt>,
    pub got: Option<Excerpt>,
}

pub fn compare_files(output: &Path, answer: &Path, rules: Rules) -> Result<Comparison> {
    let compared = || compare(&mut File::open(output)?, &mut File::open(answer)?, rules);
    match compared() {
        Err(error) if error.kind() == near_lines::PAST_A_LIMIT => Err(error.into()),
        other => other
            .with_context(|| format!("cannot compare the output with {}", files::shown(answer))),
    }
}

/// Whether [`compare`] would find them the same.
pub(crate) fn matches(output: &str, answer: &str, rules: Rules) -> bool {
    let found = find(&mut Cursor::new(output), &mut Cursor::new(answer), rules);
    found.is_ok_and(|finding| finding.is_ok())
}

pub fn compare<S: Read + Seek>(
    output: &mut S,
    answer: &mut S,
    rules: Rules,
) -> io::Result<Comparison> {
    let mismatch = match find(output, answer, rules)? {
        Ok(worst) => return Ok(Comparison::Same(worst)),
        Err(mismatch) => mismatch,
    };
    let got = mismatch.output.map(|offset| Excerpt::around(output, offset)).transpose()?;
    let expected = mismatch.answer.map(|offset| Excerpt::around(answer, offset)).transpose()?;
    let message = excerpt::describe(mismatch.kind, got.as_ref(), expected.as_ref());
    let is_small = answer.seek(io::SeekFrom::End(0))? < advice::REORDER_LIMIT;
    let advice = advice::advise(rules, mismatch, is_small, |rules| find(output, answer, rules))?;
    let (only_in, advice) = advice.unzip();
    let advice =
        advice.or_else(|| advice::on_answer(expected.as_ref()?.marked(), got.as_ref()?.marked()));
    Ok(Comparison::Different(Box::new(Difference { message, advice, only_in, expected, got })))
}

fn find<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<Finding> {
    let finding = match rules.compare {
        Compare::Unordered => unordered::find(output, answer, rules)?,
        _ => ordered::find(output, answer, rules)?,
    };
    let exact = rules.tolerance.map(|tolerance| tolerance.deviation(0.0, 0.0));
    Ok(finding.map(|worst| worst.or(exact)))
}
