//! Splits LeetCode's text into JSON values that remember where they stand in the file.

use anyhow::{Result, anyhow};
use serde_json::value::RawValue;

use crate::base::text;

/// How deep lists may be nested, in a case, an answer or a type.
pub const NESTING_LIMIT: usize = 64;

/// Words that the site puts above a value, and that get copied along with it.
const HEADINGS: [&str; 6] = ["Input", "Output", "Expected", "输入", "输出", "预期结果"];

/// What follows the values in a statement. The second is added to text that is copied in a contest.
const ENDINGS: [&str; 5] = ["Explanation", "©leetcode", "Constraints:", "解释", "说明"];

/// One well-formed value, as it was written.
#[derive(Debug, Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub fn elements(self) -> Option<Vec<Json<'a>>> {
        let elements: Vec<&RawValue> = serde_json::from_str(self.0).ok()?;
        Some(elements.into_iter().map(|element| Json(element.get())).collect())
    }

    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// The value of 32 binary digits, which is how the site writes a `u32`.
    pub fn bits(self) -> Option<u32> {
        leading_bits(self.0)
            .filter(|bits| *bits == self.0)
            .and_then(|bits| u32::from_str_radix(bits, 2).ok())
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }
}

/// The 32 binary digits that `text` starts with, if they are a whole word.
fn leading_bits(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(['0', '1']);
    let is_whole = !after.starts_with(|c: char| c.is_alphanumeric() || c == '.');
    (text.len() - after.len() == 32 && is_whole).then(|| &text[..32])
}

/// Whether `rest` starts with one of the [`ENDINGS`], and not in the middle of a word.
fn is_ending(before: &str, rest: &str) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    ENDINGS.iter().any(|ending| rest.starts_with(ending))
        && !(before.ends_with(is_in_word) && rest.starts_with(is_in_word))
}

/// A file in LeetCode's text.
pub struct Document<'a> {
    text: String,
    origin: &'a str,
}

impl<'a> Document<'a> {
    /// Refuses nesting past the limit. Outside strings, what a statement spells otherwise than the
    /// console becomes plain: odd spaces, full-width marks and `'a'`. Every column stays, and an
    /// explanation at the end is dropped.
    pub fn new(written: &str, origin: &'a str) -> Result<Self> {
        let mut document = Document { text: String::with_capacity(written.len()), origin };
        let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
        let mut chars = written.chars();
        loop {
            let rest = chars.as_str();
            let Some(mut c) = chars.next() else { break };
            match c {
                _ if escaped => escaped = false,
                '\\' if quoted => escaped = true,
                '"' => quoted = !quoted,
                '\n' => quoted = false,
                _ if quoted => {}
                '\'' => {
                    let mut ahead = chars.clone();
                    if let (Some(letter), Some('\'')) = (ahead.next(), ahead.next())
                        && !matches!(letter, '"' | '\\' | '\n')
                    {
                        document.text.extend(['"', letter]);
                        (c, chars) = ('"', ahead);
                    }
                }
                '，' => c = ',',
                '：' => c = ':',
                _ if depth == 0 && is_ending(&document.text, rest) => break,
                '[' | '{' if depth == NESTING_LIMIT => {
                    let why = format!("lists are nested past the limit of {NESTING_LIMIT} levels");
                    return Err(document.fault(document.end(), &why));
                }
                '[' | '{' => depth += 1,
                ']' | '}' => depth = depth.saturating_sub(1),
                _ if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '。') => c = ' ',
                _ => {}
            }
            document.text.push(c);
        }
        Ok(document)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn values(&self) -> Values<'_> {
        Values { document: self, rest: &self.text }
    }

    /// The empty text that follows the last value.
    pub fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..]
    }

    /// An error at `place`, which is a part of this document's text.
    pub fn fault(&self, place: &str, why: &str) -> anyhow::Error {
        let offset = place.as_ptr().addr() - self.text.as_ptr().addr();
        let (line, column) = text::line_and_column(&self.text, offset);
        anyhow!("{}:{line}:{column}: {why}", self.origin)
    }
}

/// The values of a document: one a line, or labelled as in a statement (`nums = [1], k = 2`).
pub struct Values<'a> {
    document: &'a Document<'a>,
    rest: &'a str,
}

impl<'a> Values<'a> {
    /// The text still to be read, from its next value on.
    pub fn rest(&mut self) -> &'a str {
        loop {
            self.rest = self.rest.trim_start();
            let after = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            let word = &self.rest[..self.rest.len() - after.len()];
            match after.trim_start().strip_prefix(['=', ':']) {
                Some(value) if word.starts_with(char::is_alphabetic) => self.rest = value,
                _ if HEADINGS.contains(&word) => self.rest = after,
                _ => return self.rest,
            }
        }
    }

    /// The next value. `role` says in an error what it is for.
    pub fn expect(&mut self, role: &str) -> Result<Json<'a>> {
        let rest = self.rest();
        let json = || serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next();
        let value = match leading_bits(rest) {
            Some(bits) => Some(Ok(bits)),
            None => json().map(|parsed| parsed.map(RawValue::get)),
        };
        match value {
            Some(Ok(value)) => {
                let after = rest[value.len()..].trim_start_matches(' ');
                // The site repeats a `u32` result in binary: `5 (00…0101)`.
                let repeated = value.parse().ok().map(|number: u32| format!("({number:032b})"));
                let after = repeated.and_then(|bits| after.strip_prefix(&bits)).unwrap_or(after);
                // `1,000` is not two values, though `1, 2` and `1,k = 2` are.
                let joined = |next: &&str| next.starts_with(|c: char| c.is_ascii_digit());
                self.rest = after.strip_prefix(',').filter(|next| !joined(next)).unwrap_or(after);
                Ok(Json(value))
            }
            Some(Err(error)) => Err(self.malformed(role, &error)),
            None => Err(self.document.fault(self.document.end(), &format!("{role} is missing"))),
        }
    }

    /// Fails with `why` if anything is left.
    pub fn finish(mut self, why: &str) -> Result<()> {
        match self.rest().trim_end() {
            "" | "." => Ok(()),
            rest => {
                Err(self.document.fault(rest, &format!("{why}, but `{}` follows", brief(rest))))
            }
        }
    }

    fn malformed(&self, role: &str, error: &serde_json::Error) -> anyhow::Error {
        if error.is_eof() {
            let why = format!("{role}: the text ends before a `]` or `\"` closes it");
            return self.document.fault(self.rest, &why);
        }
        let lines = self.rest.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place =
            (0..=offset).rev().find_map(|start| self.rest.get(start..)).unwrap_or(self.rest);
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let why = format!(
            "{role}: {cause} at `{}`; write values as the site does, as in [1,null,2.5,true,\"a\"]",
            brief(place)
        );
        self.document.fault(place, &why)
    }
}

/// The start of `written`, short enough for a message. It may hold control characters.
pub fn beginning(written: &str) -> String {
    text::clipped(written.lines().next().unwrap_or_default(), 40)
}

/// The [`beginning`] of `written`, safe to print.
pub fn brief(written: &str) -> String {
    text::printable(&beginning(written))
}
