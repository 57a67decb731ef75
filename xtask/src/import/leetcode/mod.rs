//! Reads a LeetCode problem from the site's reply, or from pasted text.

mod html;
mod paste;
mod phrases;
mod question;
mod sample;
mod sections;
mod source;
mod statement;
#[cfg(test)]
mod tests;
mod wording;
#[cfg(test)]
mod wording_tests;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::draft::{Draft, Import, Sample};
use crate::leetcode::Signature;
use crate::settings::Settings;
use question::Question;
use source::STARTER;
use statement::{Example, Fitted};
use wording::Freedoms;

pub(crate) use sample::{pasted_sample, sample};
pub(crate) use source::checker;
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
    let draft = Draft { settings, code: Some(question.code.clone()), ..Draft::default() };
    let mut import = Import::from(draft);
    if let Err(why) = learn(&mut import, &question) {
        import.draft.notes.push(format!("this problem cannot be judged offline: {why}"));
    }
    import
}

/// Adds the signature, the examples, and how their answers are to be compared.
fn learn(import: &mut Import, question: &Question) -> Result<()> {
    let draft = &mut import.draft;
    let read = |settings: &_| Signature::read(&question.code, Path::new(STARTER), settings);
    let examples = statement::examples(&question.statement);
    let mut signature = read(&draft.settings)?;
    (draft.settings.entry, import.signature) = signature.to_store(&question.code).unzip();
    if signature.may_count() {
        settle_first_k(draft, &examples);
        signature = read(&draft.settings)?;
    }
    let fitted = statement::fitted(&question.inputs, &examples, &signature);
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
    let freedoms = Freedoms::of(&question.statement, &fitted, signature.is_design());
    freedoms.set_order(&mut draft.settings);
    import.several_answers = freedoms.several_answers;
    let has_inner_lists = fitted.iter().any(|example| example.case.answer_depth() > 1);
    draft.notes.extend(note_on_order(freedoms, has_inner_lists).map(str::to_owned));
    Ok(())
}

fn settle_first_k(draft: &mut Draft, examples: &[Example]) {
    let mut answers = examples.iter().flat_map(|example| sections::answers_in(&example.output));
    draft.settings.first_k = !answers.any(|text| text.parse::<i64>().is_ok());
    if !draft.settings.first_k {
        let note = "the examples give only the returned number; to compare the first k elements \
                    too, set first_k = true and write them as the answers";
        draft.notes.push(note.to_owned());
    }
}

fn add_samples(draft: &mut Draft, examples: &[Result<Fitted>]) {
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

fn note_on_order(freedoms: Freedoms, has_inner_lists: bool) -> Option<&'static str> {
    Some(match (freedoms.outer_order, freedoms.inner_order) {
        (false, false) => return None,
        (false, true) => "the inner lists may be in any order, so unordered_inner = true is set",
        (true, true) => {
            "the answer and its inner lists seem to be in any order, so compare = \"unordered\" and \
             unordered_inner = true are set"
        }
        (true, false) if has_inner_lists && !freedoms.several_answers => {
            "the answer may be in any order, so compare = \"unordered\" is set; if the order within \
             inner lists is free too, add unordered_inner = true"
        }
        (true, false) => "the answer may be in any order, so compare = \"unordered\" is set",
    })
}
