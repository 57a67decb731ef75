//! Splits Rust text into tokens that know their byte ranges.
//!
//! syn parses; this only has to find where tokens and comments end. It exists because the text is
//! edited in place, and because nesting must be measured before a recursive parser sees it.

use std::ops::Range;

/// How deep brackets may nest.
pub const BRACKET_LIMIT: usize = 256;
/// How many operators, calls and keywords one expression or type may chain.
pub const CHAIN_LIMIT: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// An identifier or a keyword.
    Word,
    Lifetime,
    Literal,
    Punct,
    Open,
    Close,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub class: Class,
    pub start: usize,
    pub end: usize,
    /// For a bracket, the index of the other one. For any other token, its own index.
    pub partner: usize,
}

/// A byte offset, and what is wrong there.
pub type Flaw = (usize, String);

/// A text with its tokens. Comments and white space are the gaps between them.
#[derive(Debug)]
pub struct Lexed {
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Lexed {
    pub fn new(text: String) -> Result<Self, Flaw> {
        let lexed = Lexed { tokens: tokens_of(&text)?, text };
        lexed.check_chains()?;
        Ok(lexed)
    }

    /// The text of token `index`. Empty out of range, so that patterns need no bounds checks.
    #[inline]
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.start..token.end])
    }

    /// The text of the token before `index`.
    #[inline]
    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    #[inline]
    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens.get(index).is_some_and(|token| token.class == class)
    }

    /// Whether these words stand at `index` and after.
    #[inline]
    pub fn reads(&self, index: usize, words: &[&str]) -> bool {
        words.iter().zip(index..).all(|(word, index)| self.at(index) == *word)
    }

    #[inline]
    pub fn partner(&self, index: usize) -> usize {
        self.tokens[index].partner
    }

    /// The index of the first token that starts at `offset` or later.
    pub fn index_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }

    /// The text from the first of these tokens to the last.
    pub fn slice(&self, tokens: Range<usize>) -> &str {
        if tokens.is_empty() {
            return "";
        }
        &self.text[self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end]
    }

    /// The white space and comments before token `index`, or after the last token.
    pub fn gap(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].end);
        start..self.tokens.get(index).map_or(self.text.len(), |token| token.start)
    }

    /// The comma-separated parts inside the bracket that opens at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut index) = (Vec::new(), open + 1, open + 1);
        while index < self.partner(open) {
            if self.at(index) == "," {
                parts.push(start..index);
                start = index + 1;
            }
            index = self.partner(index) + 1;
        }
        parts.extend((start < index).then_some(start..index));
        parts
    }

    /// If token `index` names a macro that is being called, the index of the opening bracket.
    #[inline]
    pub fn call_at(&self, index: usize) -> Option<usize> {
        let called = self.at(index + 1) == "!" && self.is(index + 2, Class::Open);
        (called && self.is_name(index)).then_some(index + 2)
    }

    /// Whether token `index` is a word that can be, or start, a path: not `if`, `as` or the like.
    pub fn is_name(&self, index: usize) -> bool {
        self.is(index, Class::Word) && (!is_keyword(self.at(index)) || self.before(index) == "$")
    }

    /// Whether the `::` at `index` starts a path, as in `::std::mem`, rather than continuing one.
    pub fn starts_path(&self, index: usize) -> bool {
        let previous = index.wrapping_sub(1);
        let continues = match self.at(previous) {
            // `Vec::<T>::new` continues. `impl<T> ::a::B` does not, and has a further segment.
            ">" => self.at(index + 2) != "::" || self.at(index + 3) == "<",
            ")" => self.before(self.partner(previous)) == "$",
            _ => self.is_name(previous) && self.before(previous) != "'",
        };
        self.at(index) == "::" && !continues
    }

    /// Bounds the depth of the syntax tree from above, in the places where no brackets show it.
    fn check_chains(&self) -> Result<(), Flaw> {
        // Per open bracket: the depth at which it opened, and its unclosed `<` and `|`.
        let mut outer = Vec::new();
        let (mut base, mut open, mut depth) = (0, 0usize, 0);
        for (index, token) in self.tokens.iter().enumerate() {
            match (token.class, self.at(index)) {
                (Class::Open, _) => {
                    depth += 1;
                    outer.push((base, open, depth));
                    (base, open) = (depth, 0);
                }
                (Class::Close, bracket) => {
                    (base, open, depth) = outer.pop().unwrap_or_default();
                    let next = self.at(index + 1);
                    let goes_on = self.is(index + 1, Class::Punct) && next != "#";
                    if bracket == "}" && !goes_on && !matches!(next, "else" | "as") {
                        (open, depth) = (0, base);
                    }
                }
                (_, ";" | "=>") => (open, depth) = (0, base),
                (_, ",") => depth = base + open,
                (_, ">") => open = open.saturating_sub(1),
                (_, "<" | "|") => {
                    let is_shift = self.at(index + 1) == "<" || self.before(index) == "<";
                    open += usize::from(!is_shift && !self.is(index + 1, Class::Literal));
                    depth += 1;
                }
                (Class::Punct, _) => depth += 1,
                (Class::Word, word) => depth += usize::from(is_keyword(word)),
                _ => {}
            }
            if depth > CHAIN_LIMIT {
                let limit = format!("an expression nests more than {CHAIN_LIMIT} operations");
                return Err((token.start, format!("{limit}; split it with `let`")));
            }
        }
        Ok(())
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

/// The keywords that are not path segments.
pub fn is_keyword(word: &str) -> bool {
    #[rustfmt::skip]
    let found = matches!(word,
        "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
        | "extern" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move"
        | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "type" | "unsafe"
        | "use" | "where" | "while" | "yield" | "become" | "box"
    );
    found
}

fn tokens_of(text: &str) -> Result<Vec<Token>, Flaw> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 8);
    let mut open = Vec::new();
    let is_shebang = text.strip_prefix("#!").is_some_and(|s| !s.trim_start().starts_with('['));
    let mut start = if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    while start < text.len() {
        let (class, length) = next(&text[start..]).map_err(|flaw| (start, flaw.to_owned()))?;
        if let Some(class) = class {
            let index = tokens.len();
            tokens.push(Token { class, start, end: start + length, partner: index });
            if class == Class::Open {
                open.push(index);
            } else if class == Class::Close {
                let opener = matching(text, &tokens, open.pop(), start)?;
                (tokens[index].partner, tokens[opener].partner) = (opener, index);
            }
            if open.len() > BRACKET_LIMIT {
                let limit = format!("brackets nest more than {BRACKET_LIMIT} deep");
                return Err((start, format!("{limit}; move some into a function")));
            }
        }
        start += length;
    }
    let Some(unclosed) = open.pop() else { return Ok(tokens) };
    let start = tokens[likely_unclosed(text, &tokens, unclosed)].start;
    Err((start, format!("this `{}` is never closed", &text[start..=start])))
}

/// Where one `}` is missing, each later one closes a block too deep. The indentation shows how far
/// in that began.
fn likely_unclosed(text: &str, tokens: &[Token], outermost: usize) -> usize {
    let line_before = |index: usize| text[..tokens[index].start].rsplit('\n').next().unwrap_or("");
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_misaligned =
        |&close: &usize| indent(line_before(close)) < indent(line_before(tokens[close].partner));
    let closers = (outermost + 1..tokens.len()).filter(|&index| {
        let Token { start, .. } = tokens[index];
        text[start..].starts_with('}') && text[tokens[index - 1].end..start].contains('\n')
    });
    let openers = closers.filter(is_misaligned).map(|close| tokens[close].partner);
    openers.fold(outermost, usize::max)
}

/// Checks that the closing bracket at offset `close` goes with the token `opener`.
fn matching(text: &str, all: &[Token], opener: Option<usize>, close: usize) -> Result<usize, Flaw> {
    let found = &text[close..=close];
    let opener = opener.ok_or_else(|| (close, format!("this `{found}` closes nothing")))?;
    let start = all[opener].start;
    match (&text[start..=start], found) {
        ("(", ")") | ("[", "]") | ("{", "}") => Ok(opener),
        (opened, _) => {
            let (line, _) = crate::text::line_and_column(text, close);
            Err((start, format!("this `{opened}` is closed by a `{found}` on line {line}")))
        }
    }
}

/// The class and length of what `rest` starts with. White space and comments have no class.
fn next(rest: &str) -> Result<(Option<Class>, usize), &'static str> {
    let (class, length) = match rest.as_bytes() {
        [b' ' | b'\n' | b'\t', ..] => {
            return Ok((None, rest.len() - rest.trim_ascii_start().len()));
        }
        [b'/', b'/', ..] => return Ok((None, rest.find('\n').unwrap_or(rest.len()))),
        [b'/', b'*', ..] => return Ok((None, block_comment(rest.as_bytes())?)),
        [b'(' | b'[' | b'{', ..] => (Class::Open, 1),
        [b')' | b']' | b'}', ..] => (Class::Close, 1),
        [b'"', ..] => (Class::Literal, quoted(rest, 0)?),
        [b'b' | b'c', b'"', ..] | [b'b', b'\'', ..] => (Class::Literal, quoted(rest, 1)?),
        [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..] => (Class::Literal, raw(rest, 1)?),
        [b'b' | b'c', b'r', b'"' | b'#', ..] => (Class::Literal, raw(rest, 2)?),
        [b'r', b'#', ..] => (Class::Word, word_end(rest, 2)),
        [b'\'', b'r', b'#', ..] => (Class::Lifetime, word_end(rest, 3)),
        [b'\'', ..] => match word_end(rest, 1) {
            end if end > 1 && !rest[end..].starts_with('\'') => (Class::Lifetime, end),
            _ => (Class::Literal, quoted(rest, 0)?),
        },
        [b'0'..=b'9', ..] => (Class::Literal, number(rest)),
        [b'.', b'.', b'.' | b'=', ..] => (Class::Punct, 3),
        [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'.', b'.', ..] => (Class::Punct, 2),
        [byte, ..] if byte.is_ascii_punctuation() && *byte != b'_' => (Class::Punct, 1),
        _ => match (word_end(rest, 0), rest.chars().next()) {
            (0, Some(c)) if is_space(c) => return Ok((None, c.len_utf8())),
            (0, _) => return Err("this character cannot stand in Rust code; delete it"),
            (end, _) => (Class::Word, end),
        },
    };
    Ok((Some(class), length))
}

fn is_space(c: char) -> bool {
    matches!(
        c,
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

fn word_end(text: &str, from: usize) -> usize {
    let is_part = |c: char| {
        c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && unicode_ident::is_xid_continue(c)
    };
    text[from..].find(|c| !is_part(c)).map_or(text.len(), |length| from + length)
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
