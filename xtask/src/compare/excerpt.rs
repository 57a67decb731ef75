//! Cuts the few lines around a place out of a file of any size.

use std::io::{self, Read, Seek, SeekFrom};

use super::stream::{Stream, is_space, run_length};
use crate::base::text::clipped;

/// How many lines are shown on each side of the place.
const CONTEXT: usize = 2;
/// How many characters of a line are shown, and how many of those may come before the place.
const WIDTH: usize = 72;
const LEAD: usize = 32;
/// How many characters of the token at the place are kept.
const TOKEN_WIDTH: usize = 32;
/// How far the file is read on each side of the place.
const REACH: u64 = 4 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Excerpt {
    /// Both count from 1, and columns count characters.
    pub line: u64,
    pub column: u64,
    pub found: Found,
    pub lines: Vec<Line>,
}

/// What stands at a place.
#[derive(Debug, Clone, PartialEq)]
pub enum Found {
    /// From the place on, with `…` where it is cut. It may hold control characters.
    Token(String),
    /// Or a vertical tab, or a form feed.
    Space,
    Tab,
    CarriageReturn,
    EndOfLine,
    EndOfFile,
}

/// A line, or a part of it. It may hold control characters.
#[derive(Debug, Clone, PartialEq)]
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
        let place = start_of_character(&bytes, bytes.len().min((offset - start) as usize));
        let (line, column) = position(source, start + place as u64)?;
        let (before, after) = bytes.split_at(place);
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));

        // Unless the bytes start the file, their first line may be only the end of one.
        let mut earlier: Vec<&str> = before.split('\n').skip(usize::from(start > 0)).collect();
        earlier.pop();
        let earlier = &earlier[earlier.len().saturating_sub(CONTEXT)..];
        let mut later = after.split_terminator('\n');
        let lead = before.rsplit('\n').next().unwrap_or_default();

        let first_number = line - earlier.len() as u64;
        let mut lines = Vec::new();
        lines.extend((first_number..).zip(earlier).map(|(number, text)| Line::plain(number, text)));
        lines.push(Line::marked(line, lead, later.next().unwrap_or_default()));
        let following = (line + 1..).zip(later.take(CONTEXT));
        lines.extend(following.map(|(number, text)| Line::plain(number, text)));

        let is_inside_token = lead.bytes().next_back().is_some_and(|byte| !is_space(byte));
        Ok(Excerpt { line, column, found: Found::at_start_of(&after, is_inside_token), lines })
    }
}

impl Found {
    fn at_start_of(ahead: &str, is_inside_token: bool) -> Self {
        match ahead.bytes().next() {
            None => Found::EndOfFile,
            Some(b'\n') => Found::EndOfLine,
            Some(b'\r') => Found::CarriageReturn,
            Some(b'\t') => Found::Tab,
            Some(byte) if is_space(byte) => Found::Space,
            Some(_) => {
                let token = &ahead[..run_length(ahead.as_bytes(), |byte| !is_space(byte))];
                let dots = if is_inside_token { "…" } else { "" };
                Found::Token(format!("{dots}{}", clipped(token, TOKEN_WIDTH)))
            }
        }
    }
}

impl Line {
    fn plain(number: u64, text: &str) -> Self {
        Line { number, text: clipped(text, WIDTH), mark: None }
    }

    fn marked(number: u64, before: &str, after: &str) -> Self {
        let lead = match before.char_indices().nth_back(LEAD) {
            Some((cut, dropped)) => format!("…{}", &before[cut + dropped.len_utf8()..]),
            None => before.to_owned(),
        };
        let rest = clipped(after, WIDTH - lead.chars().count());
        Line { number, mark: Some(lead.len()), text: lead + &rest }
    }
}

fn is_continuation_byte(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Where the character that holds the byte `at` starts. In broken UTF-8 that may be `at` itself.
fn start_of_character(bytes: &[u8], at: usize) -> usize {
    let is_start =
        |&index: &usize| bytes.get(index).is_none_or(|&byte| !is_continuation_byte(byte));
    (at.saturating_sub(3)..=at).rfind(is_start).unwrap_or(at)
}

/// The line and the column of an offset.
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
        column += piece.iter().filter(|&&byte| !is_continuation_byte(byte)).count() as u64;
        stream.advance(count);
    }
    Ok((line, column))
}
