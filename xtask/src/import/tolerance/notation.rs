//! Cuts a statement into sentences, and brings the many ways of writing a number down to one.

use std::ops::Range;

use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use super::wording::AT_MOST;
use crate::import::phrases::{Phrases, phrases};

/// A single line break ends nothing, since a sentence that has lost its start may mean the opposite.
static SENTENCE_END: Phrases = phrases![r"[.!?]\s", "。", "．", r"\n\s*\n", r"\n- "];

static SUPERSCRIPT: Phrases = phrases!["[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+"];
static TIMES: Phrases = phrases![r"\\times", r"\\cdot", "[×·⋅∙∗]"];
static PERCENT: Phrases = phrases![r" ?(\\?%|per ?cents?\b|퍼센트|パーセント|процент[а-я]*)"];
/// TeX that only sets the type or the spacing.
static TYPESETTING: Phrases =
    phrases![r"\\(math|text)[a-z]*", r"\\(left|right|displaystyle|rm|bf)\b", r"\\[,;:! ()\[\]]"];
static POWER: Phrases = phrases![r" ?\^ ?(?:\( ?(-?) ?(\d+) ?\)|(-?) ?(\d+))"];
static EXPONENT: Phrases = phrases![r"(\d) ?e ?- ?(\d)"];
static FACTOR: Phrases = phrases![r"(\d) ?[*x] ?(\d)"];

/// Digits with all that joins them, so that no part of an expression is taken for the whole.
static NUMERAL: Phrases = phrases![r"\.?\d(\d|[.,]\d|[*/^e]-?\d|-\d)*%?"];
/// Copying from a browser makes `10-5` of a raised exponent. With two digits it may be a range.
static POWER_OF_TEN: Phrases = phrases![r"^(?:([\d.]+)\*)?10(?:\^-(\d+)|-([1-9]))$"];
/// Unlike `2^63-1`.
static MAY_BE_A_FRACTION: Phrases = phrases![r"[\^e]-|/|^0?\.|^10-"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    /// No fraction, such as a count of digits.
    Whole,
    Fraction(f64),
    /// As a share of 1.
    Percentage(f64),
    Illegible,
}

pub struct FoldedSentence<'a> {
    pub written: &'a str,
    /// In lower case, with `#` for each number and `≤` for each way of saying "at most". In Korean,
    /// Japanese and Chinese it has no spaces.
    pub folded: String,
    /// One for each `#`.
    pub numbers: Vec<Number>,
}

pub fn sentences(statement: &str) -> impl Iterator<Item = &str> {
    let ends = SENTENCE_END.find_iter(statement).map(|end| end.range());
    let is_decimal_point = |end: &Range<usize>| {
        statement[end.start..].starts_with('．')
            && statement[end.end..].starts_with(char::is_numeric)
    };
    let ends = ends.filter(move |end| !is_decimal_point(end));
    let mut start = 0;
    ends.chain(std::iter::once(statement.len()..statement.len())).map(move |end| {
        let sentence = &statement[start..end.start];
        start = end.end;
        sentence.trim()
    })
}

impl<'a> FoldedSentence<'a> {
    pub fn new(written: &'a str) -> Self {
        let plain = plain(written);
        let (mut marked, mut numbers) = (String::new(), Vec::new());
        let (mut last_end, mut last_numeral) = (0, "");
        for numeral in NUMERAL.find_iter(&plain) {
            let gap = &plain[last_end..numeral.start()];
            // A page may hold a formula twice, drawn and as TeX.
            if gap != " " || numeral.as_str() != last_numeral {
                marked.extend([gap, "#"]);
                numbers.push(Number::read(numeral.as_str()));
            }
            (last_end, last_numeral) = (numeral.end(), numeral.as_str());
        }
        marked.push_str(plain[last_end..].trim_end_matches(['.', ' ']));
        if marked.chars().any(|c| matches!(c, 'ぁ'..='ヿ' | '一'..='鿿' | '가'..='힣')) {
            marked.retain(|c| c != ' ');
        }
        FoldedSentence {
            written, folded: AT_MOST.replace_all(&marked, "≤").into_owned(), numbers
        }
    }

    pub fn has(&self, phrases: &Phrases) -> bool {
        phrases.is_match(&self.folded)
    }

    /// The numbers that may be the size of an error.
    pub fn fractions(&self) -> impl Iterator<Item = Number> {
        self.numbers.iter().copied().filter(|&number| number != Number::Whole)
    }
}

/// In lower case, with ASCII's digits and signs, single spaces, and no TeX around its numbers.
fn plain(written: &str) -> String {
    let raised = SUPERSCRIPT.replace_all(written, "^$0");
    let text = String::from_iter(raised.nfkc()).to_lowercase();
    let text = text.replace(['−', '–', '‐', '—'], "-").replace('’', "'").replace("{,}", ",");
    let text = TIMES.replace_all(&text, "*");
    let text = TYPESETTING.replace_all(&text, " ");
    let text = text.replace(['$', '{', '}', '~', '#', '`', '\u{200b}'], " ");
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let text = POWER.replace_all(&text, "^$1$2$3$4");
    let text = EXPONENT.replace_all(&text, "${1}e-$2");
    let text = FACTOR.replace_all(&text, "$1*$2");
    PERCENT.replace_all(&text, "%").into_owned()
}

impl Number {
    fn read(numeral: &str) -> Self {
        let numeral = numeral.replace(',', ".");
        let as_float = |parts: &Captures| {
            let factor = parts.get(1).map_or("1", |factor| factor.as_str());
            let exponent = parts.get(2).or(parts.get(3)).map_or("", |exponent| exponent.as_str());
            format!("{factor}e-{exponent}")
        };
        if let Some(percent) = numeral.strip_suffix('%') {
            // Dividing by 100 would round a second time.
            return format!("{percent}e-2").parse().map_or(Number::Illegible, Number::Percentage);
        }
        match POWER_OF_TEN.replace(&numeral, as_float).parse() {
            Ok(1.0..) => Number::Whole,
            Ok(_) if numeral == "0" => Number::Whole,
            Ok(value) => Number::Fraction(value),
            Err(_) if MAY_BE_A_FRACTION.is_match(&numeral) => Number::Illegible,
            Err(_) => Number::Whole,
        }
    }

    pub fn value(self) -> Option<f64> {
        match self {
            Number::Fraction(value) | Number::Percentage(value) => Some(value),
            Number::Whole | Number::Illegible => None,
        }
    }
}
