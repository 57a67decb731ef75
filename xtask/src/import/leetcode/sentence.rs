//! Cuts a statement into sentences, for phrases to be matched with.

use serde_json::value::RawValue;

use super::sections::plain;
use crate::import::phrases::{Phrases, phrases};

/// The most characters of a sentence that are read. Longer lines are data.
const LONGEST: usize = 1000;

/// The start of a line, as it is written.
static BULLET: Phrases = phrases![r"^[\s>]*([-*+] |[•·●]|\(?\d+(\. |[)、]))"];

pub struct Sentence {
    written: String,
    /// As the phrases see it: in lower case and without its full stop. A Chinese one has no spaces.
    pub folded: String,
    /// It is in a list, or below a line that ends in a colon, and so may hold only in some case.
    pub is_subordinate: bool,
}

impl Sentence {
    fn new(written: &str, is_subordinate: bool) -> Self {
        let written = String::from_iter(written.trim().chars().take(LONGEST));
        let is_chinese = written.chars().any(|c| ('一'..='鿿').contains(&c));
        let words = Vec::from_iter(written.trim_end_matches(['.', '。']).split_whitespace());
        let folded = words.join(if is_chinese { "" } else { " " }).to_lowercase().replace('’', "'");
        Sentence { written, folded, is_subordinate }
    }

    pub fn has(&self, phrases: &Phrases) -> bool {
        phrases.is_match(&self.folded)
    }

    /// False for a piece of a sentence that runs over several lines.
    pub fn is_whole(&self) -> bool {
        !self.written.starts_with(char::is_lowercase) && self.written.ends_with(['.', '。'])
    }

    /// The lists and the strings in it.
    pub fn values(&self) -> Vec<&str> {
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

pub fn sentences(statement: &str) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    // A pasted list has no bullets. It runs from a colon to the first blank line after an item.
    let (mut awaits_item, mut is_in_list) = (false, false);
    for written in statement.lines() {
        let line = plain(written).replace("etc.", "etc");
        let has_bullet = BULLET.is_match(written);
        if line.trim().is_empty() {
            (awaits_item, is_in_list) = (awaits_item || has_bullet, false);
            continue;
        }
        is_in_list |= awaits_item;
        awaits_item = line.trim_end().ends_with([':', '：']);
        let parts = line.split_inclusive('。').flat_map(|part| part.split_inclusive(". "));
        sentences.extend(parts.map(|part| Sentence::new(part, is_in_list || has_bullet)));
    }
    sentences.retain(|sentence| !sentence.folded.is_empty());
    sentences
}
