//! An input as a count of tests and the lines after it.

use std::ops::Range;

pub struct CountedInput<'t> {
    pub count: usize,
    /// All that follows the line of the count.
    body: &'t str,
    /// Where each line of the body starts, and where the last one ends.
    starts: Vec<usize>,
}

/// The number that stands alone on the first line, if it could count several tests.
pub fn count_of_tests(input: &str) -> Option<usize> {
    let (first, _) = input.trim_start().split_once('\n')?;
    first.trim().parse().ok().filter(|&count| count > 1)
}

impl<'t> CountedInput<'t> {
    /// `None` unless there is a count, and at least a line for each test.
    pub fn parse(input: &'t str) -> Option<Self> {
        let count = count_of_tests(input)?;
        let (_, body) = input.trim_start().split_once('\n')?;
        let mut starts = vec![0];
        starts.extend(memchr::memchr_iter(b'\n', body.as_bytes()).map(|newline| newline + 1));
        Some(CountedInput { count, body, starts }).filter(|input| input.line_count() >= count)
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Lines past the end count as empty.
    pub fn lines(&self, lines: Range<usize>) -> &'t str {
        let start = |line: usize| self.starts[line.min(self.line_count())];
        &self.body[start(lines.start)..start(lines.end)]
    }

    /// The first few words of a line. It may be megabytes long, and is looked at many times.
    pub fn words(&self, line: usize) -> impl Iterator<Item = &'t str> + use<'t> {
        let line = self.lines(line..line + 1);
        let end = line.char_indices().nth(100).map_or(line.len(), |(at, _)| at);
        line[..end].split_ascii_whitespace().take(8)
    }

    /// Whether nothing but blanks is left from this line on.
    pub fn ends_at(&self, line: usize) -> bool {
        self.lines(line..usize::MAX).trim_ascii_start().is_empty()
    }

    /// A whole input: this count, and then these runs of lines.
    pub fn with(&self, count: usize, parts: impl IntoIterator<Item = Range<usize>>) -> String {
        let mut text = format!("{count}\n");
        text.extend(parts.into_iter().map(|lines| self.lines(lines)));
        text
    }
}
