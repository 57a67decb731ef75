//! Finds the examples in a statement's text, and makes samples of them.

use anyhow::{Result, ensure};

use super::sections::{Heading, answers_in, sections};
use crate::leetcode::{Signature, TypedCase};

pub struct Example {
    input: String,
    pub output: String,
}

/// An input that fits the signature, and what the statement gives for it.
pub struct Fitted {
    pub case: TypedCase,
    /// Or else why there is none.
    pub answer: Result<String, &'static str>,
}

/// Each `Input` that an `Output` follows. In a result panel that was copied along, the `Output` is
/// the user's own, and the answer is what was `Expected`.
pub fn examples(statement: &str) -> Vec<Example> {
    let (mut examples, mut input) = (Vec::new(), None);
    let mut sections = sections(statement).into_iter().peekable();
    while let Some(section) = sections.next() {
        match (section.heading, input.take()) {
            (Heading::Input, _) => input = Some(section.text),
            (Heading::Output, Some(input)) => {
                let expected = sections.next_if(|next| next.heading == Heading::Expected);
                examples.push(Example { input, output: expected.unwrap_or(section).text })
            }
            _ => {}
        }
    }
    examples
}

/// Each of the site's `inputs` with its example's answer. Where none of them has one, the
/// statement's own examples follow.
pub fn fitted(
    inputs: &[String],
    examples: &[Example],
    signature: &Signature,
) -> Vec<Result<Fitted>> {
    let fit = |number: usize, input: &str, example: Option<&Example>| {
        let case = signature.case(input, &format!("example {number}"))?;
        ensure!(
            !signature.has_labels_out_of_order(input),
            "example {number} names the arguments in another order than the method"
        );
        let answer = example.ok_or("the statement has none").and_then(|example| {
            answers_in(&example.output)
                .find(|text| case.has_type_of(text))
                .ok_or("its output is prose")
        });
        Ok(Fitted { case, answer })
    };
    let listed = paired(inputs, examples, signature).zip(1..);
    let mut all =
        Vec::from_iter(listed.map(|((input, example), number)| fit(number, input, example)));
    let is_answered = |fitted: &Result<Fitted>| fitted.as_ref().is_ok_and(|it| it.answer.is_ok());
    if !all.iter().any(is_answered) {
        let own = examples.iter().zip(1..).map(|(it, number)| fit(number, &it.input, Some(it)));
        all.extend(own.filter(|fitted| inputs.is_empty() || is_answered(fitted)));
    }
    all
}

/// Each input with the statement's example for it.
fn paired<'a>(
    inputs: &'a [String],
    examples: &'a [Example],
    signature: &Signature,
) -> impl Iterator<Item = (&'a str, Option<&'a Example>)> {
    let feed = |input: &str| {
        let case = signature.case(input, "").ok()?;
        (!signature.has_labels_out_of_order(input)).then_some(case.feed)
    };
    let stated: Vec<_> = examples.iter().map(|example| feed(&example.input)).collect();
    inputs.iter().map(move |input| {
        let own = feed(input);
        let same = stated.iter().position(|stated| own.is_some() && *stated == own);
        (input.as_str(), same.map(|index| &examples[index]))
    })
}
