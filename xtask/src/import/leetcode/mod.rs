//! Reads a LeetCode problem from the site's reply, or from pasted text.

mod html;
mod paste;
mod question;
mod sample;
mod source;
mod statement;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;

use super::draft::{Draft, Import, Sample};
use crate::leetcode::{Case, Signature};
use crate::settings::{Compare, Settings};
use question::Question;
use source::STARTER;
use statement::{Example, Statement};

#[expect(unused_imports)]
pub(crate) use sample::sample;
pub use source::{source, unsolved};

/// Asks the site for the problem at `url`.
pub fn fetch(url: &str, slug: &str) -> Result<Draft> {
    Ok(from_site(url, slug)?.draft)
}

/// Reads a statement and its Rust starter code, in either order.
pub fn pasted(text: &str) -> Result<Draft> {
    Ok(from_paste(text)?.draft)
}

/// As [`fetch`], with all that is learnt.
pub(crate) fn from_site(url: &str, slug: &str) -> Result<Import> {
    from_question(&question::ask(url, slug)?, slug)
}

/// Reads `data.question` of the site's reply to `question.graphql`. Any field may be missing.
pub(crate) fn from_question(question: &serde_json::Value, slug: &str) -> Result<Import> {
    question::read(question, slug).map(import)
}

/// As [`pasted`], with all that is learnt.
pub(crate) fn from_paste(text: &str) -> Result<Import> {
    paste::read(text).map(import)
}

fn import(question: Question) -> Import {
    let settings = Settings { title: question.title.clone(), ..Settings::default() };
    let mut draft = Draft { settings, code: Some(question.code.clone()), ..Draft::default() };
    if let Err(why) = add_examples(&mut draft, &question) {
        draft.notes.push(format!("this problem cannot be judged offline: {why}"));
    }
    Import { draft, several_answers: Statement(&question.statement).allows_several_answers() }
}

fn add_examples(draft: &mut Draft, question: &Question) -> Result<()> {
    let signature = |settings: &_| Signature::read(&question.code, Path::new(STARTER), settings);
    let statement = Statement(&question.statement);
    let examples = statement.examples();
    if signature(&draft.settings)?.may_count() {
        let is_count = |text: String| text.parse::<i64>().is_ok();
        draft.settings.first_k = !examples.iter().flat_map(Example::answers).any(is_count);
        if !draft.settings.first_k {
            let note = "the examples give only the returned number; to compare the first k elements \
                        too, set first_k = true and write them as the answers";
            draft.notes.push(note.to_owned());
        }
    }
    let signature = signature(&draft.settings)?;
    let mut depth = 0;
    for (index, (input, example)) in paired(&question.inputs, &examples, &signature).enumerate() {
        let name = format!("example {}", index + 1);
        match signature.case(input, &name) {
            Ok(case) => {
                depth = depth.max(case.answer_depth());
                add_sample(draft, &name, case, example);
            }
            Err(misfit) => draft.notes.push(format!("left out, as it does not fit: {misfit}")),
        }
    }
    if draft.samples.is_empty() {
        draft.notes.push("no example was found; `add` stores a case".to_owned());
    }
    if question.is_manual && !signature.is_routine() {
        let note = "the site runs this problem in a way of its own, so its examples may not mean \
                    here what they do there";
        draft.notes.push(note.to_owned());
    }
    note_freedoms(draft, &statement, depth);
    Ok(())
}

/// Each input with the statement's example for it. Without `inputs`, the statement's own serve.
fn paired<'a>(
    inputs: &'a [String],
    examples: &'a [Example],
    signature: &Signature,
) -> impl Iterator<Item = (&'a str, Option<&'a Example>)> {
    let feed = |input: &str| signature.case(input, "").ok().map(|case| case.feed);
    let stated: Vec<_> = examples.iter().map(|example| feed(&example.input)).collect();
    let listed = inputs.iter().enumerate().map(move |(index, input)| {
        let own = feed(input);
        let same = stated.iter().position(|stated| own.is_some() && *stated == own);
        // Where the statement's input is prose, only its place can tell which example it is.
        let by_place = (stated.len() == inputs.len() && stated[index].is_none()).then_some(index);
        (input.as_str(), same.or(by_place).map(|index| &examples[index]))
    });
    let own = examples.iter().filter(|_| inputs.is_empty());
    listed.chain(own.map(|example| (example.input.as_str(), Some(example))))
}

fn add_sample(draft: &mut Draft, name: &str, case: Case, example: Option<&Example>) {
    let answer = example.and_then(|example| example.answers().find(|text| case.is_answer(text)));
    if answer.is_none() {
        let why = if example.is_some() { "its output is prose" } else { "the statement has none" };
        draft.notes.push(format!("{name} is stored without an answer: {why}"));
    }
    draft.samples.push(Sample { input: case.text, answer: answer.map(|answer| answer + "\n") });
}

/// `depth` is how many levels of lists an answer has.
fn note_freedoms(draft: &mut Draft, statement: &Statement, depth: usize) {
    if depth > 1 && statement.frees_inner_order() {
        draft.settings.unordered_inner = true;
        let note = "the inner lists may be in any order, so unordered_inner = true is set";
        draft.notes.push(note.to_owned());
    } else if depth > 0 && statement.frees_order() {
        draft.settings.compare = Some(Compare::Unordered);
        let inner = "; if the order within inner lists is free too, add unordered_inner = true";
        let advice = if depth > 1 { inner } else { "" };
        let note =
            format!("the answer may be in any order, so compare = \"unordered\" is set{advice}");
        draft.notes.push(note);
    } else if statement.allows_several_answers() {
        let note = "the statement seems to allow several answers; a right one that differs from \
                    the example's needs a checker";
        draft.notes.push(note.to_owned());
    }
}
