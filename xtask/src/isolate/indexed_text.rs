//! An answer or an output, addressed by words, since the two need not break their lines alike.

use std::cmp::Reverse;
use std::ops::Range;

pub struct IndexedText<'t> {
    text: &'t str,
    /// Where each word starts.
    words: Vec<u32>,
    /// The first word of each line that is not blank, and last the count of words.
    lines: Vec<usize>,
}

impl<'t> IndexedText<'t> {
    /// This many words in a row are taken for more than chance.
    const CONVINCING: usize = 8;

    /// The text must be shorter than 4 GiB.
    pub fn new(text: &'t str) -> Self {
        let (mut words, mut lines) = (Vec::new(), Vec::new());
        for line in text.lines().filter(|line| !line.trim_ascii().is_empty()) {
            lines.push(words.len());
            let offset = |word: &str| (word.as_ptr().addr() - text.as_ptr().addr()) as u32;
            words.extend(line.split_ascii_whitespace().map(offset));
        }
        lines.push(words.len());
        IndexedText { text, words, lines }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    pub fn line_count(&self) -> usize {
        self.lines.len() - 1
    }

    /// How many words the first `lines` lines have.
    pub fn words_in(&self, lines: usize) -> usize {
        self.lines[lines.min(self.line_count())]
    }

    /// How many lines start before this word.
    pub fn lines_before(&self, word: usize) -> usize {
        self.lines.partition_point(|&start| start < word)
    }

    /// Whether one test's answer could end before this word. Each ends a line, unless all share
    /// one.
    pub fn can_end_at(&self, word: usize) -> bool {
        word <= self.word_count()
            && (self.line_count() == 1 || self.lines.binary_search(&word).is_ok())
    }

    /// These words with what stands between them, and any indentation of the first.
    pub fn slice(&self, words: Range<usize>) -> &'t str {
        let start = |word: usize| self.words.get(word).map_or(self.text.len(), |&at| at as usize);
        let before = self.text[..start(words.start)].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let from = if starts_line { before.len() } else { start(words.start) };
        self.text[from..start(words.end).max(from)].trim_ascii_end()
    }

    /// How many of the first words of `text` stand in the answer from word `from` on.
    pub fn agreement<'w>(&self, from: usize, text: impl IntoIterator<Item = &'w str>) -> usize {
        let own = self.slice(from..usize::MAX).split_ascii_whitespace();
        own.zip(text).take_while(|(own, other)| own == other).count()
    }

    /// Where `following`, the output of the next tests, takes up the answer again after a wrong
    /// one. That one's answer starts at `start`, and `guess` is its end if it has the output's
    /// length.
    pub fn resumes_at(&self, start: usize, guess: usize, following: &str) -> Option<usize> {
        /// How far from the guess it looks.
        const LINES: usize = 2000;
        let following: Vec<&str> = following.split_ascii_whitespace().take(256).collect();
        let (first, guessed) = (self.lines_before(start), self.lines_before(guess));
        let candidates =
            first.max(guessed.saturating_sub(LINES))..self.line_count().min(guessed + LINES);
        let scored = candidates.filter_map(|line| {
            let agreement = self.agreement(self.lines[line], following.iter().copied());
            // Among a thousand places, one has ten of `YES` and `NO` in the same order by chance.
            // So one more word must agree each time the distance from the guess doubles.
            let luck = (2 * line.abs_diff(guessed) + 1).ilog2() as usize;
            let needed = Self::CONVINCING + luck;
            (agreement >= needed).then_some((line, agreement.saturating_sub(luck)))
        });
        let best = scored.min_by_key(|&(line, score)| (Reverse(score), line.abs_diff(guessed)));
        best.map(|(line, _)| self.lines[line])
    }
}
