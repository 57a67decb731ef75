//! Compares an output with the answer, as streams, so that neither is ever held whole.

mod advice;
mod decimal;
mod difference;
mod excerpt;
mod near_lines;
mod number;
mod ordered;
pub mod pairing;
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

use crate::base::files;
use crate::base::settings::Compare;
use rules::{Divergence, DivergenceKind, TextMatch};

pub use advice::{Advice, Aspects, OddCharacter, Setting};
pub use difference::{DesignCall, Difference, Mismatch, ValueMismatch, ValuePath};
pub use excerpt::{Excerpt, Found, Line};
pub use number::{Deviation, Tolerance};
pub use resemblance::{differs_in_yes_and_no, looks_like_another_answer};
pub use rules::Rules;

#[derive(Debug, Clone, PartialEq)]
pub enum Comparison {
    /// With the worst error, where there is a tolerance.
    Same(Option<Deviation>),
    Different(Box<Difference>),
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
pub fn matches(output: &str, answer: &str, rules: Rules) -> bool {
    let found = find(&mut Cursor::new(output), &mut Cursor::new(answer), rules);
    found.is_ok_and(|matched| matched.is_ok())
}

pub fn compare<S: Read + Seek>(
    output: &mut S,
    answer: &mut S,
    rules: Rules,
) -> io::Result<Comparison> {
    let divergence = match find(output, answer, rules)? {
        Ok(worst) => return Ok(Comparison::Same(worst)),
        Err(divergence) => divergence,
    };
    let mut difference = difference_at(divergence, output, answer)?;
    let may_reorder = answer.seek(io::SeekFrom::End(0))? < advice::REORDER_LIMIT;
    let try_rules = |rules| find(output, answer, rules);
    if let Some(settings) = advice::accepting_settings(rules, divergence, may_reorder, try_rules)? {
        difference.advice = Some(Advice::TextSettings(settings));
    } else if let (Some(expected), Some(got)) = (&difference.expected, &difference.got) {
        let odd = OddCharacter::find(expected.marked(), got.marked());
        difference.advice = odd.map(Advice::OddCharacter);
    }
    Ok(Comparison::Different(Box::new(difference)))
}

fn find<S: Read + Seek>(output: &mut S, answer: &mut S, rules: Rules) -> io::Result<TextMatch> {
    let matched = match rules.compare {
        Compare::Unordered => unordered::find(output, answer, rules)?,
        _ => ordered::find(output, answer, rules)?,
    };
    let no_error = rules.tolerance.map(|tolerance| tolerance.deviation(0.0, 0.0));
    Ok(matched.map(|worst| worst.or(no_error)))
}

/// Reads what both files have where they diverge. It gives no advice.
fn difference_at<S: Read + Seek>(
    divergence: Divergence,
    output: &mut S,
    answer: &mut S,
) -> io::Result<Difference> {
    let in_output = divergence.output.map(|offset| Excerpt::around(output, offset)).transpose()?;
    let in_answer = divergence.answer.map(|offset| Excerpt::around(answer, offset)).transpose()?;
    let mismatch = match (&in_output, &in_answer) {
        (Some(got), Some(expected)) if divergence.kind != DivergenceKind::OddLines => {
            Mismatch::Text {
                line: got.line,
                column: got.column,
                expected: expected.found.clone(),
                got: got.found.clone(),
                deviation: match divergence.kind {
                    DivergenceKind::TooFar(deviation) => Some(deviation),
                    _ => None,
                },
            }
        }
        _ => Mismatch::Lines {
            extra: in_output.as_ref().map(|excerpt| excerpt.line),
            missing: in_answer.as_ref().map(|excerpt| excerpt.line),
        },
    };
    Ok(Difference { expected: in_answer, got: in_output, ..mismatch.into() })
}
