//! Reads the tolerance from one sentence, if that is in a known form.

use super::notation::{FoldedSentence, Number};
use super::wording::*;
use crate::compare::Tolerance;

/// A larger bound is more likely part of the story.
const LARGEST: f64 = 0.01;

#[derive(PartialEq)]
pub struct ToleranceRule {
    pub tolerance: Tolerance,
    pub names_its_kind: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum ErrorKind {
    Unstated,
    Absolute,
    Relative,
    Either,
}

/// A number that the words around it make the limit of an error.
struct ErrorBound {
    number: Number,
    /// Of its `#` in the folded sentence.
    position: usize,
}

impl ToleranceRule {
    pub fn of(sentence: &FoldedSentence) -> Option<Self> {
        let (text, bounds) = (&sentence.folded, bounds(sentence));
        if sentence.has(&DOUBT) || bounds.len() != sentence.fractions().count() {
            return None;
        }
        // Only a checker is ever said to allow "an absolute or a relative error".
        let is_of_the_answer =
            sentence.has(&OF_THE_ANSWER) || sentence.has(&BARE_RULE) || sentence.has(&EITHER_KIND);
        match &bounds[..] {
            [only] if is_of_the_answer => Self::new(ErrorKind::of(text)?, only.number),
            [first, second] if is_of_the_answer => {
                let (before, after) = text.split_at(first.position);
                let one = Self::new(ErrorKind::of(before)?, first.number)?;
                let other = Self::new(ErrorKind::of(after)?, second.number)?;
                one.or(other).filter(|_| OR.is_match(&text[first.position..second.position]))
            }
            _ => None,
        }
    }

    fn new(kind: ErrorKind, number: Number) -> Option<Self> {
        // Where the answer is itself a percentage, "an error of 1%" has two meanings.
        if matches!(number, Number::Percentage(_)) && kind != ErrorKind::Relative {
            return None;
        }
        let bound = number.value().filter(|&bound| 0.0 < bound && bound <= LARGEST)?;
        let tolerance = Tolerance {
            absolute: (kind != ErrorKind::Relative).then_some(bound),
            relative: matches!(kind, ErrorKind::Relative | ErrorKind::Either).then_some(bound),
        };
        Some(ToleranceRule { tolerance, names_its_kind: kind != ErrorKind::Unstated })
    }

    /// Joins a rule for each kind of error.
    fn or(self, other: Self) -> Option<Self> {
        let (one, two) = (self.tolerance, other.tolerance);
        let absolute = one.absolute.xor(two.absolute)?;
        let relative = one.relative.xor(two.relative)?;
        let tolerance = Tolerance { absolute: Some(absolute), relative: Some(relative) };
        (self.names_its_kind && other.names_its_kind).then_some(ToleranceRule { tolerance, ..self })
    }

    /// Whether `sentence` says the same, or at least has no other bound.
    pub fn agrees_with(&self, sentence: &FoldedSentence) -> bool {
        if let Some(other) = Self::of(sentence).filter(|other| other.names_its_kind) {
            return other == *self;
        }
        let own = [self.tolerance.absolute, self.tolerance.relative];
        let is_own = |number: Number| number.value().is_some_and(|it| own.contains(&Some(it)));
        let adds_absolute = sentence.has(&ABSOLUTE) && self.tolerance.absolute.is_none();
        let adds_relative = sentence.has(&RELATIVE) && self.tolerance.relative.is_none();
        let adds_a_kind = sentence.has(&ERROR_OF_A_KIND) && (adds_absolute || adds_relative);
        sentence.fractions().all(is_own) && !adds_a_kind
    }
}

impl ErrorKind {
    /// `None` for "absolute and relative", or for "the relative speed".
    fn of(text: &str) -> Option<Self> {
        match (ABSOLUTE.is_match(text), RELATIVE.is_match(text)) {
            (false, false) => Some(ErrorKind::Unstated),
            (true, true) => EITHER_KIND.is_match(text).then_some(ErrorKind::Either),
            _ if !ERROR_OF_A_KIND.is_match(text) => None,
            (true, false) => Some(ErrorKind::Absolute),
            (false, true) => Some(ErrorKind::Relative),
        }
    }
}

fn bounds(sentence: &FoldedSentence) -> Vec<ErrorBound> {
    let forms = Vec::from_iter(BOUND.find_iter(&sentence.folded).map(|form| form.range()));
    let marks = sentence.folded.match_indices('#').zip(&sentence.numbers);
    let numbers = marks.map(|((position, _), &number)| ErrorBound { number, position });
    numbers.filter(|bound| forms.iter().any(|form| form.contains(&bound.position))).collect()
}
