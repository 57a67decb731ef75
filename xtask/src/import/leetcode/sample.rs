//! Makes a case of a problem out of text that the site shows.

use anyhow::Result;

use crate::import::draft::Sample;
use crate::leetcode::Signature;
use crate::workspace::Problem;

/// The case for an `input` in the site's text, such as the one that a submission failed on.
///
/// It is an error if the input does not fit the solution, or if `expected` is no answer to it.
/// An empty `expected` counts as none.
#[expect(dead_code)]
pub(crate) fn sample(problem: &Problem, input: &str, expected: Option<&str>) -> Result<Sample> {
    let case = Signature::of_solution(problem)?.case(input, "the input")?;
    let expected = expected.map(str::trim).filter(|text| !text.is_empty());
    if let Some(expected) = expected {
        case.ensure_answer(expected, "the expected answer")?;
    }
    Ok(Sample { input: case.text, answer: expected.map(|text| format!("{text}\n")) })
}
