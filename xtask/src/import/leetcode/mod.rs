//! Reads a LeetCode problem from the site's reply, or from pasted text.

mod address;
pub mod constraints;
mod html;
mod keywords;
mod order;
#[cfg(test)]
mod order_tests;
mod paste;
mod phrases;
mod question;
mod sample;
mod sections;
mod sentence;
mod source;
mod statement;
#[cfg(test)]
mod tests;
mod wording;
#[cfg(test)]
mod wording_tests;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::draft::{ProblemDraft, Sample};
use super::tolerance::{self, StatedTolerance};
use crate::base::settings::Settings;
use crate::compare::Tolerance;
use crate::leetcode::{DEFAULT_TOLERANCE, Signature};
use order::Orders;
use question::QuestionPage;
use source::STARTER;
use statement::{Example, Fitted};

pub use address::QuestionAddress;
pub use sample::{pasted_sample, sample};
pub use source::{checker, source, unsolved};

/// Reads `data.question` of the site's reply to `question.graphql`. Any field may be missing.
pub fn from_question(question: &serde_json::Value, slug: &str) -> Result<ProblemDraft> {
    question::read(question, slug).map(import)
}

/// Reads a statement and its Rust starter code, in either order.
pub fn pasted(text: &str) -> Result<ProblemDraft> {
    paste::read(text).map(import)
}

fn import(mut question: QuestionPage) -> ProblemDraft {
    question.code = keywords::escaped(&question.code);
    let settings = Settings { title: question.title.clone(), ..Settings::default() };
    let mut draft =
        ProblemDraft { settings, code: Some(question.code.clone()), ..ProblemDraft::default() };
    draft.constraints = constraints::of(&question.statement, question.is_pasted);
    settle_tolerance(&mut draft, &question.statement);
    if let Err(why) = learn(&mut draft, &question) {
        draft.notes.push(format!("this problem cannot be judged offline: {why}"));
    }
    draft
}

/// The site's answers have five decimals, so they cannot be held to less than the default.
fn settle_tolerance(draft: &mut ProblemDraft, statement: &str) {
    match tolerance::read(statement) {
        StatedTolerance::None => {}
        StatedTolerance::Unread(sentence) => draft.unread_tolerance = Some(sentence),
        StatedTolerance::Certain(Tolerance { absolute, relative }) => {
            let bounds = [absolute, relative];
            if bounds.iter().flatten().any(|&bound| bound < DEFAULT_TOLERANCE) {
                draft.notes.push(format!(
                    "the statement allows less of an error than {DEFAULT_TOLERANCE:e}, but the \
                     site's answers have five decimals, so that much is accepted here"
                ));
            }
            if bounds.iter().flatten().any(|&bound| bound > DEFAULT_TOLERANCE) {
                let [absolute, relative] =
                    bounds.map(|bound| bound.map(|bound| bound.max(DEFAULT_TOLERANCE)));
                tolerance::set(&mut draft.settings, Tolerance { absolute, relative });
            }
        }
    }
}

/// Adds the signature, the examples, and how their answers are to be compared.
fn learn(draft: &mut ProblemDraft, question: &QuestionPage) -> Result<()> {
    let read = |settings: &_| Signature::read(&question.code, Path::new(STARTER), settings);
    let examples = statement::examples(&question.statement);
    let mut signature = read(&draft.settings)?;
    (draft.settings.entry, draft.settings.signature) = signature.to_store(&question.code).unzip();
    if signature.may_count() {
        settle_first_k(draft, &examples);
        signature = read(&draft.settings)?;
    }
    let mut fitted = statement::fitted(&question.inputs, &examples, &signature);
    if signature.may_count() && !draft.settings.first_k {
        for example in fitted.iter_mut().flatten() {
            example.answer = Err("its output does not show what becomes of the list");
        }
    }
    if let [Err(misfit), ..] = &fitted[..]
        && fitted.iter().all(Result::is_err)
    {
        ensure!(!signature.is_design(), "its examples are not lists of calls to the class");
        bail!("no example fits the signature; {misfit}");
    }
    add_samples(draft, &fitted);
    if question.is_manual && !signature.is_routine() {
        let note = "the site runs this problem in a way of its own, so its examples may not mean \
                    here what they do there";
        draft.notes.push(note.to_owned());
    }
    let fitted = Vec::from_iter(fitted.iter().flatten());
    let sentences = sentence::sentences(&question.statement);
    let depth = fitted.iter().map(|example| example.case.answer_depth()).max().unwrap_or(0);
    let mut orders = Orders::of(&sentences, depth, signature.is_design());
    draft.settings.several_answers =
        wording::has_several_answers(&sentences, &fitted, signature.is_design(), &mut orders);
    orders.set(draft);
    Ok(())
}

/// Sets `first_k` if the examples show the elements, as in `2, nums = [1,2,_]`.
fn settle_first_k(draft: &mut ProblemDraft, examples: &[Example]) {
    let answers = || examples.iter().flat_map(|example| sections::answers_in(&example.output));
    draft.settings.first_k = answers().any(|text| text.ends_with(']'))
        && !answers().any(|text| text.parse::<i64>().is_ok());
    if !draft.settings.first_k {
        let note = "the method changes a list and returns a number; if the first that many \
                    elements are the answer, set first_k = true and write them as the answers";
        draft.notes.push(note.to_owned());
    }
}

fn add_samples(draft: &mut ProblemDraft, examples: &[Result<Fitted>]) {
    for (example, number) in examples.iter().zip(1..) {
        match example {
            Ok(Fitted { case, answer }) => {
                if let Err(why) = answer {
                    draft
                        .notes
                        .push(format!("example {number} is stored without an answer: {why}"));
                }
                let answer = answer.as_ref().ok().map(|answer| format!("{answer}\n"));
                draft.samples.push(Sample { input: case.text.clone(), answer });
            }
            Err(misfit) => draft.notes.push(format!("left out, as it does not fit: {misfit}")),
        }
    }
    if examples.is_empty() {
        draft.notes.push("no example was found; `add` stores a case".to_owned());
    }
}
