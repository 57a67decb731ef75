//! Reads the error that a statement allows in an answer's numbers.
//!
//! A tolerance that is too loose accepts wrong answers. So one is read only from a sentence in a
//! known form, and only if no other sentence gives another. Any other talk of an error is left to
//! the user.

mod notation;
mod rule;
#[cfg(test)]
mod tests;
mod wording;

use notation::FoldedSentence;
use rule::ToleranceRule;
use wording::{
    ACCEPTANCE, ALLOWANCE, CLOSENESS, ERROR, ERROR_OF_A_KIND, LIMIT, OF_THE_ANSWER, ROBUST_INPUT,
    TOPIC,
};

use crate::base::settings::Settings;
use crate::compare::Tolerance;

#[derive(Debug, PartialEq)]
pub enum StatedTolerance {
    None,
    Certain(Tolerance),
    /// This sentence seems to allow an error, but how much is not certain.
    Unread(String),
}

/// `statement` is plain text, in which a formula may be TeX.
pub fn read(statement: &str) -> StatedTolerance {
    let on_topic = notation::sentences(statement).filter(|it| TOPIC.is_match(&it.to_lowercase()));
    let sentences = Vec::from_iter(on_topic.map(FoldedSentence::new).filter(speaks_of_an_error));
    let rules = Vec::from_iter(sentences.iter().filter_map(ToleranceRule::of));
    // "The error is at most 1e-6" may repeat a sentence that has said which kind of error.
    let Some(rule) = rules.iter().find(|rule| rule.names_its_kind).or(rules.first()) else {
        return sentences.first().map_or(StatedTolerance::None, unread);
    };
    match sentences.iter().find(|sentence| !rule.agrees_with(sentence)) {
        Some(other) => unread(other),
        None => StatedTolerance::Certain(rule.tolerance),
    }
}

/// Gives `tolerance` its keys.
pub fn set(settings: &mut Settings, Tolerance { absolute, relative }: Tolerance) {
    if absolute == relative {
        settings.tolerance = absolute;
    } else {
        (settings.abs_tolerance, settings.rel_tolerance) = (absolute, relative);
    }
}

fn speaks_of_an_error(sentence: &FoldedSentence) -> bool {
    let has_fraction = sentence.fractions().next().is_some();
    let bounds_a_distance =
        sentence.has(&ERROR) || sentence.has(&CLOSENESS) && sentence.has(&OF_THE_ANSWER);
    let allows_one = sentence.has(&ERROR_OF_A_KIND) || sentence.has(&ALLOWANCE);
    let accepts_a_fraction = has_fraction && sentence.has(&LIMIT) && sentence.has(&ACCEPTANCE);
    accepts_a_fraction
        || (allows_one || has_fraction && bounds_a_distance) && !sentence.has(&ROBUST_INPUT)
}

fn unread(sentence: &FoldedSentence) -> StatedTolerance {
    StatedTolerance::Unread(sentence.written.to_owned())
}
