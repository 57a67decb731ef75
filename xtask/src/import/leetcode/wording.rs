//! What a statement's words leave free in an answer: its order, or the answer itself.
//!
//! The site publishes neither, so they are read from its usual phrases.

use serde_json::value::RawValue;

use super::phrases::*;
use super::sections::plain;
use super::statement::Fitted;
use crate::compare::Comparison;
use crate::settings::{Compare, Settings};

/// No sentence of a statement is longer, in characters. Long lines are data.
const LONGEST_SENTENCE: usize = 500;

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Freedoms {
    pub outer_order: bool,
    pub inner_order: bool,
    pub several_answers: bool,
}

struct Sentence {
    written: String,
    /// As the phrases see it.
    folded: String,
}

impl Sentence {
    fn has(&self, phrases: &Phrases) -> bool {
        phrases.is_match(&self.folded)
    }

    fn frees_order(&self) -> bool {
        self.has(&ANY_ORDER) && self.has(&OF_THE_ANSWER) && !self.has(&NOT_OF_THE_ANSWER)
    }

    fn allows_any_answer(&self) -> bool {
        self.has(&ANY_ANSWER) && !self.has(&NO_OTHER_ANSWER) && !self.has(&OF_A_BEST_VALUE)
    }

    /// The lists and the strings in it.
    fn values(&self) -> Vec<&str> {
        let (mut values, mut rest) = (Vec::new(), &*self.written);
        while let Some(start) = rest.find(['[', '"']) {
            let mut stream = serde_json::Deserializer::from_str(&rest[start..]).into_iter();
            let value = stream.next().and_then(Result::ok).map(RawValue::get);
            values.extend(value);
            rest = &rest[start + value.map_or(1, str::len)..];
        }
        values
    }
}

impl Freedoms {
    /// `examples` tell the answer's type, and what the statement's other answers are set against.
    pub fn of(statement: &str, examples: &[&Fitted], is_design: bool) -> Self {
        let sentences = sentences(statement);
        let depth = examples.iter().map(|example| example.case.answer_depth()).max().unwrap_or(0);
        let mut freedoms = Self::of_order(&sentences, depth);
        for sentence in &sentences {
            if sentence.allows_any_answer() || is_design && sentence.has(&AT_RANDOM) {
                freedoms.several_answers = true;
            } else if !sentence.has(&NO_OTHER_ANSWER) {
                freedoms.add_other_answers(sentence, examples);
            }
        }
        freedoms
    }

    /// `depth` is how many levels of lists an answer has.
    fn of_order(sentences: &[Sentence], depth: usize) -> Self {
        let on_order = Vec::from_iter(sentences.iter().filter(|it| depth > 0 && it.frees_order()));
        let is_inner = |sentence: &&Sentence| {
            depth > 1 && sentence.has(&OF_INNER_LISTS) && !sentence.has(&KEEPS_AN_ORDER)
        };
        let outer_order = !on_order.iter().all(is_inner);
        let has_sets = || outer_order && depth > 1 && sentences.iter().any(|it| it.has(&OF_SETS));
        let inner_order = on_order.iter().any(is_inner) || has_sets();
        Freedoms { outer_order, inner_order, several_answers: false }
    }

    /// Learns from a sentence such as "[4,9] is also accepted".
    fn add_other_answers(&mut self, sentence: &Sentence, examples: &[&Fitted]) {
        let names_answer = sentence.has(&OTHER_ANSWER);
        if !names_answer && (!sentence.has(&OTHER_VALUE) || sentence.has(&BUT)) {
            return;
        }
        let mut values = sentence.values();
        values.retain(|value| examples.iter().any(|example| example.case.has_type_of(value)));
        if values.is_empty() {
            self.several_answers |= names_answer && !sentence.frees_order();
        }
        let with_inner = Freedoms { inner_order: self.outer_order, ..*self };
        for value in values {
            if self.accept(value, examples) {
                continue;
            }
            match with_inner.accept(value, examples) {
                true => self.inner_order = true,
                false => self.several_answers = true,
            }
        }
    }

    /// Whether `value` passes for the answer of some example, under these freedoms of order.
    fn accept(self, value: &str, examples: &[&Fitted]) -> bool {
        let mut settings = Settings::default();
        self.set_order(&mut settings);
        examples.iter().any(|Fitted { case, answer }| {
            let compared = answer.as_ref().map(|answer| case.compare(value, answer, "", &settings));
            matches!(compared, Ok(Ok(Comparison::Same(_))))
        })
    }

    pub fn set_order(self, settings: &mut Settings) {
        settings.compare = self.outer_order.then_some(Compare::Unordered);
        settings.unordered_inner = self.inner_order;
    }
}

fn sentences(statement: &str) -> Vec<Sentence> {
    let text = Vec::from_iter(statement.lines().map(plain)).join("\n").replace("etc.", "etc");
    let parts = text.split(['\n', '。']).flat_map(|line| line.split(". "));
    let sentence = |written: &str| {
        let is_chinese = written.chars().any(|c| ('一'..='鿿').contains(&c));
        let words = Vec::from_iter(written.trim_end().trim_end_matches('.').split_whitespace());
        let folded = words.join(if is_chinese { "" } else { " " }).to_lowercase().replace('’', "'");
        let is_prose = (1..=LONGEST_SENTENCE).contains(&folded.chars().count());
        is_prose.then(|| Sentence { written: written.to_owned(), folded })
    };
    parts.filter_map(sentence).collect()
}
