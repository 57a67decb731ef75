//! Splits Rust text into tokens that know their bytes.
//!
//! It is ladle's own because the text is edited in place, comments and all, and because code of
//! edition 2015 has to be respelled before any parser can read it.

use std::ops::{Deref, Range};
use std::sync::Arc;

use memchr::memchr;

use super::nesting::{self, BRACKET_LIMIT};
use super::symbol::Interner;
use super::{FileId, Span, Token, TokenClass, Tokens};

/// What is wrong, and at which byte.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

/// A text with its tokens. Comments and white space are the gaps between them.
#[derive(Debug, Clone)]
pub struct Lexed {
    pub text: String,
    pub tokens: Arc<[Token]>,
    bytes: Vec<Range<u32>>,
}

impl Deref for Lexed {
    type Target = [Token];

    #[inline]
    fn deref(&self) -> &[Token] {
        &self.tokens
    }
}

impl Lexed {
    /// A text that stands alone.
    pub fn new(text: String) -> Result<Self, SyntaxError> {
        Self::of_file(&text, FileId::ENTRY)
    }

    /// In any file but the solution's own, a `#[cfg(test)] mod` at the top is left with no tokens
    /// between its braces. Tests are a third of a well-kept library, and are never bundled.
    pub fn of_file(text: &str, file: FileId) -> Result<Self, SyntaxError> {
        let (mut tokens, bytes) = split(text, file)?;
        pair_brackets(text, &mut tokens, &bytes)?;
        if let Err((index, message)) = nesting::check(&tokens, BRACKET_LIMIT) {
            return Err(SyntaxError { offset: bytes[index].start as usize, message });
        }
        Ok(Lexed { text: text.to_owned(), tokens: tokens.into(), bytes })
    }

    /// The bytes of token `index`.
    #[inline]
    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.bytes[index].start as usize..self.bytes[index].end as usize
    }

    /// The text from the first of these tokens to the last, as it was written.
    pub fn slice(&self, tokens: Range<usize>) -> &str {
        if tokens.is_empty() {
            return "";
        }
        &self.text[self.bytes(tokens.start).start..self.bytes(tokens.end - 1).end]
    }

    /// The white space and comments before token `index`, or after the last token.
    pub fn gap(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |previous| self.bytes(previous).end);
        start..self.bytes.get(index).map_or(self.text.len(), |bytes| bytes.start as usize)
    }
}

/// The comments in a gap between tokens.
pub fn comments(gap: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(Ok((None, length))) = (start < gap.len()).then(|| next(&gap[start..])) {
        found.extend(gap[start..].starts_with('/').then_some(start..start + length));
        start += length;
    }
    found
}

pub fn is_doc_comment(comment: &str) -> bool {
    let starts = |marks: &[&str]| marks.iter().any(|mark| comment.starts_with(mark));
    starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"])
}

fn split(text: &str, file: FileId) -> Result<(Vec<Token>, Vec<Range<u32>>), SyntaxError> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 8);
    let mut bytes = Vec::with_capacity(text.len() / 8);
    let is_shebang = text.strip_prefix("#!").is_some_and(|s| !s.trim_start().starts_with('['));
    let mut start = if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let (mut interner, mut docs, mut depth) = (Interner::lock(), 0u8, 0);
    while let rest = text[start..].trim_ascii_start()
        && !rest.is_empty()
    {
        start = text.len() - rest.len();
        let (class, length) =
            next(rest).map_err(|why| SyntaxError { offset: start, message: why.to_owned() })?;
        if let Some(class) = class {
            let symbol = match class {
                TokenClass::Word | TokenClass::Lifetime => interner.identifier(&rest[..length]),
                _ => interner.symbol(&rest[..length]),
            };
            let mut token = Token::new(class, symbol, Span::token(file, tokens.len()));
            token.is_joint = class == TokenClass::Punct && starts_operator(rest.as_bytes());
            token.docs = std::mem::take(&mut docs);
            tokens.push(token);
            bytes.push(start as u32..(start + length) as u32);
            depth += i32::from(class == TokenClass::Open) - i32::from(class == TokenClass::Close);
            if depth == 1
                && class == TokenClass::Open
                && file != FileId::ENTRY
                && opens_tests(&tokens)
            {
                start += length_to_close(&rest[length..]).unwrap_or(0);
            }
        } else if rest.starts_with('/') && is_doc_comment(rest) && !rest[2..].starts_with('!') {
            docs = docs.saturating_add(1);
        }
        start += length;
    }
    Ok((tokens, bytes))
}

fn opens_tests(tokens: &[Token]) -> bool {
    tokens.reads(tokens.len().wrapping_sub(10), &["#", "[", "cfg", "(", "test", ")", "]", "mod"])
}

/// How much text comes before the bracket that closes one that is open. `None` for broken text.
fn length_to_close(text: &str) -> Option<usize> {
    let (mut start, mut depth) = (0, 0usize);
    loop {
        start = text.len() - text[start..].trim_ascii_start().len();
        let (class, length) = next(&text[start..]).ok()?;
        match class {
            Some(TokenClass::Close) if depth == 0 => return Some(start),
            Some(TokenClass::Close) => depth -= 1,
            Some(TokenClass::Open) => depth += 1,
            _ => {}
        }
        start += length;
    }
}

/// Whether the first two characters are two tokens here, and one to rustc.
pub fn starts_operator(rest: &[u8]) -> bool {
    match rest {
        [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'^', b'=', ..] => true,
        [b'&' | b'|', b'=', ..] | [b'<', b'-', ..] => true,
        [first @ (b'&' | b'|' | b'<' | b'>'), second, ..] => first == second,
        _ => false,
    }
}

fn pair_brackets(
    text: &str,
    tokens: &mut [Token],
    bytes: &[Range<u32>],
) -> Result<(), SyntaxError> {
    let error =
        |index: usize, message| Err(SyntaxError { offset: bytes[index].start as usize, message });
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        if tokens.is(index, TokenClass::Open) {
            open.push(index);
        } else if tokens.is(index, TokenClass::Close) {
            let closing = tokens.at(index);
            let Some(opener) = open.pop() else {
                return error(index, format!("this `{closing}` closes nothing"));
            };
            let opening = tokens.at(opener);
            if !matches!((opening, closing), ("(", ")") | ("[", "]") | ("{", "}")) {
                let (line, _) =
                    crate::base::text::line_and_column(text, bytes[index].start as usize);
                return error(
                    opener,
                    format!("this `{opening}` is closed by a `{closing}` on line {line}"),
                );
            }
            let distance = (index - opener) as i32;
            (tokens[opener].to_partner, tokens[index].to_partner) = (distance, -distance);
        }
    }
    let Some(unclosed) = open.pop() else { return Ok(()) };
    let index = likely_unclosed(text, tokens, bytes, unclosed);
    error(index, format!("this `{}` is never closed", tokens.at(index)))
}

/// Where one `}` is missing, each later one closes a block too deep. The indentation shows how far
/// in that began.
fn likely_unclosed(text: &str, tokens: &[Token], bytes: &[Range<u32>], outermost: usize) -> usize {
    let start = |index: usize| bytes[index].start as usize;
    let indent = |index: usize| {
        let line = text[..start(index)].rsplit('\n').next().unwrap_or("");
        line.len() - line.trim_start().len()
    };
    let starts_line =
        |index: usize| text[bytes[index - 1].end as usize..start(index)].contains('\n');
    let is_misaligned = |&close: &usize| {
        tokens.at(close) == "}"
            && starts_line(close)
            && indent(close) < indent(tokens.partner(close))
    };
    let misaligned = (outermost + 1..tokens.len()).filter(is_misaligned);
    misaligned.map(|close| tokens.partner(close)).fold(outermost, usize::max)
}

/// The class and length of what `rest` starts with. White space and comments have no class.
#[inline(always)]
fn next(rest: &str) -> Result<(Option<TokenClass>, usize), &'static str> {
    let (class, length) = match rest.as_bytes() {
        // A quick path for words. `b`, `c` and `r` may start a literal, as in `b"…"`.
        [b'A'..=b'Z' | b'a' | b'd'..=b'q' | b's'..=b'z' | b'_', ..] => {
            return Ok((Some(TokenClass::Word), word_end(rest, 0)));
        }
        [b' ' | b'\n' | b'\t', ..] => {
            return Ok((None, rest.len() - rest.trim_ascii_start().len()));
        }
        [b'/', b'/', ..] => {
            return Ok((None, memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())));
        }
        [b'/', b'*', ..] => return Ok((None, block_comment(rest.as_bytes())?)),
        [b'(' | b'[' | b'{', ..] => (TokenClass::Open, 1),
        [b')' | b']' | b'}', ..] => (TokenClass::Close, 1),
        [b'"', ..] => (TokenClass::Literal, quoted(rest, 0)?),
        [b'b' | b'c', b'"', ..] | [b'b', b'\'', ..] => (TokenClass::Literal, quoted(rest, 1)?),
        [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..] => (TokenClass::Literal, raw(rest, 1)?),
        [b'b' | b'c', b'r', b'"' | b'#', ..] => (TokenClass::Literal, raw(rest, 2)?),
        [b'r', b'#', ..] => (TokenClass::Word, word_end(rest, 2)),
        [b'\'', b'r', b'#', ..] => (TokenClass::Lifetime, word_end(rest, 3)),
        [b'\'', ..] => match word_end(rest, 1) {
            end if end > 1 && !rest[end..].starts_with('\'') => (TokenClass::Lifetime, end),
            _ => (TokenClass::Literal, quoted(rest, 0)?),
        },
        [b'0'..=b'9', ..] => (TokenClass::Literal, number(rest)),
        [b'.', b'.', b'.' | b'=', ..] => (TokenClass::Punct, 3),
        [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'.', b'.', ..] => (TokenClass::Punct, 2),
        [byte, ..] if byte.is_ascii_punctuation() && !b"_\\`".contains(byte) => {
            (TokenClass::Punct, 1)
        }
        _ => match (word_end(rest, 0), rest.chars().next()) {
            (0, Some(c)) if is_space(c) => return Ok((None, c.len_utf8())),
            (0, _) => return Err(STRAY),
            (end, _) => (TokenClass::Word, end),
        },
    };
    if matches!(class, TokenClass::Word | TokenClass::Lifetime) && !is_identifier(&rest[..length]) {
        return Err(STRAY);
    }
    Ok((Some(class), length))
}

const STRAY: &str = "this character cannot stand in Rust code; delete it";

/// Whether a word or a lifetime starts as an identifier must.
fn is_identifier(word: &str) -> bool {
    let word = word.strip_prefix('\'').unwrap_or(word);
    let name = match word.strip_prefix("r#") {
        Some("_" | "crate" | "self" | "Self" | "super") => return false,
        raw => raw.unwrap_or(word),
    };
    name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
}

fn is_space(c: char) -> bool {
    matches!(
        c,
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

#[inline]
fn word_end(text: &str, from: usize) -> usize {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let from = from + text.as_bytes()[from..].iter().take_while(is_plain).count();
    if text.as_bytes().get(from).is_none_or(u8::is_ascii) {
        return from;
    }
    let length = text[from..].find(|c| !unicode_ident::is_xid_continue(c));
    length.map_or(text.len(), |length| from + length)
}

fn block_comment(bytes: &[u8]) -> Result<usize, &'static str> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match &bytes[at..] {
            [] => return Err("this comment is never closed"),
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Ok(at)
}

/// The end of the string or character whose quote is at `open`, with any suffix.
fn quoted(text: &str, open: usize) -> Result<usize, &'static str> {
    let bytes = text.as_bytes();
    let mut at = open + 1;
    loop {
        match bytes.get(at) {
            Some(b'\\') => at += 2,
            Some(&byte) if byte == bytes[open] => return Ok(word_end(text, at + 1)),
            Some(&byte) if byte != b'\n' || bytes[open] == b'"' => at += 1,
            _ => return Err("this quote is never closed"),
        }
    }
}

fn raw(text: &str, prefix: usize) -> Result<usize, &'static str> {
    let hashes = text[prefix..].bytes().take_while(|&byte| byte == b'#').count();
    let body = text[prefix + hashes..].strip_prefix('"').ok_or("a raw string needs a quote")?;
    let closer = format!("\"{}", "#".repeat(hashes));
    let length = body.find(&closer).ok_or("this raw string is never closed")?;
    Ok(word_end(text, text.len() - body.len() + length + closer.len()))
}

fn number(text: &str) -> usize {
    let mut end = word_end(text, 0);
    if text[end..].starts_with('.') {
        let after = text[end + 1..].chars().next();
        if after.is_some_and(|c| c.is_ascii_digit()) {
            end = word_end(text, end + 1);
        } else if after != Some('.') && word_end(text, end + 1) == end + 1 {
            end += 1;
        }
    }
    let digits = text[..end].trim_start_matches(|c: char| c.is_ascii_digit() || "._".contains(c));
    if matches!(digits, "e" | "E") && text[end..].starts_with(['+', '-']) {
        end = word_end(text, end + 1);
    }
    end
}

#[cfg(test)]
#[path = "lexer_tests.rs"]
mod tests;
