//! Cuts the few lines around a place out of a file of any size.

use std::io::{self, Read, Seek, SeekFrom};

use super::rules::Kind;
use super::stream::{Stream, is_space};
use crate::text::clipped;

/// How many lines are shown on each side of the place.
const CONTEXT: usize = 2;
/// How many characters of a line are shown, and how many of those may come before the place.
const WIDTH: usize = 72;
const LEAD: usize = 32;
/// How far the file is read on each side of the place.
const REACH: u64 = 4 << 10;

#[derive(Debug, Clone)]
pub struct Excerpt {
    /// Both count from 1, and columns count characters.
    pub line: u64,
    pub column: u64,
    /// What stands at the place, in words for a message.
    pub found: String,
    pub lines: Vec<Line>,
}

/// A line, or a part of it. It may hold control characters.
#[derive(Debug, Clone)]
pub struct Line {
    pub number: u64,
    pub text: String,
    /// The byte of `text` at which the place is, on the line that has it.
    pub mark: Option<usize>,
}

impl Excerpt {
    /// The text that is shown of the line with the place.
    pub(super) fn marked(&self) -> &str {
        self.lines.iter().find(|line| line.mark.is_some()).map_or("", |line| &line.text)
    }

    pub fn around(source: &mut (impl Read + Seek), offset: u64) -> io::Result<Self> {
        let start = offset.saturating_sub(REACH);
        let mut bytes = Vec::new();
        source.seek(SeekFrom::Start(start))?;
        source.take(2 * REACH).read_to_end(&mut bytes)?;
        let mut place = bytes.len().min((offset - start) as usize);
        let within_character = |at: usize| bytes.get(at).is_some_and(|&byte| continues(byte));
        place =
            (place.saturating_sub(3)..=place).rfind(|&at| !within_character(at)).unwrap_or(place);
        let (line, column) = position(source, start + place as u64)?;
        let (before, after) = bytes.split_at(place);
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));

        let mut earlier: Vec<&str> = before.split('\n').skip(usize::from(start > 0)).collect();
        earlier.pop();
        let earlier = &earlier[earlier.len().saturating_sub(CONTEXT)..];
        let mut later = after.split_terminator('\n');
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let marked = Line::marked(line, lead, later.next().unwrap_or_default());
        let plain = |(number, text)| Line { number, text: clipped(text, WIDTH), mark: None };
        let lines = (line - earlier.len() as u64..).zip(earlier.iter().copied()).map(plain);
        let lines = lines.chain([marked]).chain((line + 1..).zip(later.take(CONTEXT)).map(plain));
        let is_inside_token = lead.bytes().next_back().is_some_and(|byte| !is_space(byte));
        Ok(Excerpt {
            line,
            column,
            found: in_words(&after, is_inside_token),
            lines: lines.collect(),
        })
    }
}

impl Line {
    fn marked(number: u64, before: &str, after: &str) -> Self {
        let lead = match before.char_indices().nth_back(LEAD) {
            Some((cut, dropped)) => format!("…{}", &before[cut + dropped.len_utf8()..]),
            None => before.to_owned(),
        };
        let rest = clipped(after, WIDTH - lead.chars().count());
        Line { number, mark: Some(lead.len()), text: lead + &rest }
    }
}

fn continues(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

fn position(source: &mut (impl Read + Seek), offset: u64) -> io::Result<(u64, u64)> {
    let mut stream = Stream::new(source)?;
    let (mut line, mut column) = (1, 1);
    while let left @ 1.. = offset - stream.offset
        && let window @ [_, ..] = stream.window()?
    {
        let mut piece = &window[..left.min(window.len() as u64) as usize];
        let count = piece.len();
        if let Some(newline) = memchr::memrchr(b'\n', piece) {
            line += memchr::memchr_iter(b'\n', piece).count() as u64;
            (column, piece) = (1, &piece[newline + 1..]);
        }
        column += piece.iter().filter(|&&byte| !continues(byte)).count() as u64;
        stream.advance(count);
    }
    Ok((line, column))
}

fn in_words(ahead: &str, is_inside_token: bool) -> String {
    let words = match ahead.bytes().next() {
        None => "the end of the output",
        Some(b'\n') => "the end of the line",
        Some(b'\r') => "a carriage return",
        Some(b'\t') => "a tab",
        Some(byte) if is_space(byte) => "a space",
        Some(_) => {
            let token = ahead.split(|c| u8::try_from(c).is_ok_and(is_space)).next();
            let dots = if is_inside_token { "…" } else { "" };
            return format!("`{dots}{}`", clipped(token.unwrap_or_default(), 32));
        }
    };
    words.to_owned()
}

pub(super) fn describe(kind: Kind, got: Option<&Excerpt>, expected: Option<&Excerpt>) -> String {
    let (Some(got), Some(expected)) = (got, expected) else {
        return describe_odd_lines(got, expected);
    };
    let Excerpt { line, column, found, .. } = got;
    let message = format!("line {line}, column {column}: expected {}, got {found}", expected.found);
    match kind {
        Kind::TooFar(far) => format!("{message} (error {:.1e} > {:e})", far.error, far.tolerance),
        Kind::OddLines => describe_odd_lines(Some(got), Some(expected)),
        _ => message,
    }
}

fn describe_odd_lines(extra: Option<&Excerpt>, missing: Option<&Excerpt>) -> String {
    let extra = extra.map(|it| format!("line {} of the output is not expected", it.line));
    let missing = missing.map(|it| format!("line {} of the answer is missing", it.line));
    extra.into_iter().chain(missing).collect::<Vec<_>>().join(", and ")
}
