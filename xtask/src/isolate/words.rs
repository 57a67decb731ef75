//! Outputs as words and lines.

pub fn word_count(text: &str) -> usize {
    text.split_ascii_whitespace().count()
}

/// The lines that are not blank, trimmed.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}

pub fn line_count(text: &str) -> usize {
    lines(text).count()
}

pub fn same_words(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}

pub fn sorted_words(text: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(text.split_ascii_whitespace());
    words.sort_unstable();
    words
}

pub fn starts_with_words(text: &str, start: &str) -> bool {
    let mut words = text.split_ascii_whitespace();
    start.split_ascii_whitespace().all(|word| words.next() == Some(word))
}

/// What follows `start` in `text`, if that is how it starts. White space at the cut does not count.
pub fn after<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let start = start.trim_ascii_end();
    let rest = text.strip_prefix(start)?;
    let is_between_words = start.is_empty() || rest.bytes().next().is_none_or(|it| it <= b' ');
    is_between_words.then(|| rest.trim_start_matches(' ').trim_start_matches('\n'))
}
