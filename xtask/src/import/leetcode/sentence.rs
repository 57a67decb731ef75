//! Cuts a statement into sentences, for phrases to be matched with.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::value::RawValue;

use super::sections::plain;

/// Any of these patterns. They see one sentence, in lower case and without its full stop. A Chinese
/// one has no spaces.
macro_rules! phrases {
    ($($pattern:expr),+ $(,)?) => {
        std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($pattern),+].join("|")).expect("the patterns are valid")
        })
    };
}
pub(super) use phrases;

pub type Phrases = LazyLock<Regex>;

/// The most characters of a sentence that are read. Longer lines are data.
const LONGEST: usize = 1000;

pub struct Sentence {
    written: String,
    /// As the phrases see it.
    pub folded: String,
}

impl Sentence {
    fn new(written: &str) -> Self {
        let written = String::from_iter(written.trim().chars().take(LONGEST));
        let is_chinese = written.chars().any(|c| ('一'..='鿿').contains(&c));
        let words = Vec::from_iter(written.trim_end_matches(['.', '。']).split_whitespace());
        let folded = words.join(if is_chinese { "" } else { " " }).to_lowercase().replace('’', "'");
        Sentence { written, folded }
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
    let text = Vec::from_iter(statement.lines().map(plain)).join("\n").replace("etc.", "etc");
    let parts = text.split_inclusive(['\n', '。']).flat_map(|line| line.split_inclusive(". "));
    parts.map(Sentence::new).filter(|sentence| !sentence.folded.is_empty()).collect()
}
