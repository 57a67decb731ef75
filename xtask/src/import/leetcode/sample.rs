//! Makes a case of a problem out of text that the site shows.

use anyhow::{Result, ensure};

use super::sections::{Heading, answers_in, sections};
use crate::import::draft::Sample;
use crate::leetcode::TypedCase;
use crate::workspace::Problem;

/// The case for an `input` in the site's text, such as the one that a submission failed on.
///
/// It is an error if the input does not fit the solution, or if `expected` is no answer to it.
/// An empty `expected` counts as none.
pub fn sample(problem: &Problem, input: &str, expected: Option<&str>) -> Result<Sample> {
    let case = problem.signature()?.case(input, "the input")?;
    let answer = expected.map(str::trim).filter(|text| !text.is_empty());
    let answer = answer.map(|text| answer_in(text, &case)).transpose()?;
    Ok(Sample { input: case.text, answer })
}

/// The answer that `text` starts with. A selection on the page often goes on past it.
fn answer_in(text: &str, case: &TypedCase) -> Result<String> {
    let answer = answers_in(text).find(|answer| case.is_answer(answer));
    if answer.is_none() {
        case.ensure_answer(text, "the expected answer")?;
    }
    Ok(answer.unwrap_or_else(|| text.to_owned()) + "\n")
}

/// The case in `text`, if that was copied from the panel with a result or from an example.
pub fn pasted_sample(problem: &Problem, text: &str) -> Result<Option<Sample>> {
    let Some((input, expected)) = input_and_answer(text)? else { return Ok(None) };
    sample(problem, &input, expected.as_deref()).map(Some)
}

pub(super) fn input_and_answer(text: &str) -> Result<Option<(String, Option<String>)>> {
    let sections = sections(text);
    let all = |heading| sections.iter().filter(move |section| section.heading == heading);
    // `Input: n = 3` is a case as it stands.
    let is_plain = sections.len() == 1 && text.trim_start().starts_with("Input");
    let Some(input) = all(Heading::Input).next().filter(|_| !is_plain) else { return Ok(None) };
    // What the solution has printed may look like any heading.
    let has_stdout = all(Heading::Stdout).next().is_some();
    let inputs = all(Heading::Input).count();
    ensure!(has_stdout || inputs == 1, "the text holds {inputs} inputs; add them one at a time");
    let expected =
        sections.iter().rfind(|it| matches!(it.heading, Heading::Output | Heading::Expected));
    // The panel's `Output` is the solution's own. An example's has a colon or an explanation.
    let is_explained = all(Heading::Explanation).next().is_some();
    let answer = expected.filter(|last| match last.heading {
        Heading::Expected => true,
        _ => !has_stdout && (last.has_colon || is_explained),
    });
    Ok(Some((input.text.clone(), answer.map(|answer| answer.text.clone()))))
}
