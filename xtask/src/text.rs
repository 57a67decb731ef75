//! Text for people: safe to print, sorted as they would sort it, and matched despite typos.

use std::cmp::Ordering;

use unicode_width::UnicodeWidthStr;

/// Escapes the characters that would steer a terminal, or pass for a space or for nothing.
/// Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let hides = matches!(c, '\u{a0}' | '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
        if (c.is_control() || reorders || hides) && c != '\n' && c != '\t' {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A tool's stderr, fit to be quoted in a message.
pub(crate) fn complaint(stderr: &[u8]) -> String {
    printable(String::from_utf8_lossy(stderr).trim())
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_part = typed.len() >= 3 && candidate.contains(&typed);
        let edits = if is_part { 1 } else { strsim::damerau_levenshtein(&typed, &candidate) };
        let keeps_something = edits < length.max(candidate.chars().count());
        (edits <= length.div_ceil(3) && keeps_something).then_some(edits)
    };
    let scored = candidates.into_iter().filter_map(|c| Some((distance(c)?, c)));
    scored.min_by_key(|&(edits, _)| edits).map(|(_, c)| c)
}

/// "did you mean `x`?" when a choice is close to `typed`, and otherwise all the choices.
pub fn suggestion(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => format!("use one of: {}", choices.join(", ")),
    }
}

/// Orders runs of digits by value, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            if !run[0].is_ascii_digit() {
                return (run[0], 0, run);
            }
            let digits = &run[run.iter().take_while(|&&b| b == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// The line and column, both from 1, of a byte offset. Columns count characters.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text.as_bytes()[..offset.min(text.len())];
    let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    let column = String::from_utf8_lossy(&before[start..]).chars().count();
    (memchr::memchr_iter(b'\n', before).count() + 1, column + 1)
}

/// A line of `source`, with `width` characters from `column` underlined and labelled.
pub fn excerpt(source: &str, line: usize, column: usize, width: usize, label: &str) -> String {
    const BEFORE: usize = 70;
    let text = source.lines().nth(line.saturating_sub(1)).unwrap_or("").replace('\t', " ");
    let skipped = column.saturating_sub(BEFORE);
    let mut shown: Vec<char> = text.chars().skip(skipped).take(BEFORE + 50).collect();
    if let (1.., Some(first)) = (skipped, shown.first_mut()) {
        *first = '…';
    }
    let (before, after) = shown.split_at(shown.len().min(column.saturating_sub(skipped + 1)));
    let cells = |part: &[char]| printable(&String::from_iter(part)).width();
    let marks = "^".repeat(cells(&after[..width.min(after.len())]).max(1));
    let (gutter, indent) = (" ".repeat(line.to_string().len()), " ".repeat(cells(before)));
    let excerpt =
        format!("  {line} | {}\n  {gutter} | {indent}{marks} {label}", String::from_iter(shown));
    excerpt.trim_end().to_owned()
}

/// The first `width` characters of `text`, and `…` if there are more.
pub fn clipped(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A count with its thousands marked: `65,536`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("a\x1b[2J\r\n\t한"), "a\\u{1b}[2J\\r\n\t한");
    }

    #[test]
    fn only_close_names_are_suggested() {
        let names = ["soup", "rank", "pink-slips"];
        assert_eq!(nearest("suop", names), Some("soup"));
        assert_eq!(nearest("pink", names), Some("pink-slips"));
        assert_eq!(nearest("zebra", names), None);
        assert_eq!(nearest("4", ["1", "2"]), None);
    }

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["b", "a10", "10", "a2", "2", "02"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["02", "2", "10", "a2", "a10", "b"]);
    }

    #[test]
    fn an_underline_allows_for_wide_letters() {
        assert_eq!(
            excerpt("\n\"한\" + oops;", 2, 7, 4, "here"),
            "  2 | \"한\" + oops;\n    |        ^^^^ here"
        );
    }

    #[test]
    fn a_long_line_shows_where_it_was_cut() {
        let shown = excerpt(&("a".repeat(100) + "b"), 1, 101, 1, "");
        assert_eq!(shown, format!("  1 | …{}b\n    | {:69}^", "a".repeat(68), ""));
    }

    #[test]
    fn places_count_characters() {
        assert_eq!(line_and_column("a\n한b", 5), (2, 2));
        assert_eq!(grouped(1_048_006), "1,048,006");
    }
}
