//! Text for people: safe to print, sorted as they would sort it, and matched despite typos.

use std::cmp::Ordering;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The most characters that an excerpt underlines.
const LONGEST_UNDERLINE: usize = 60;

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

/// `word` as it must be typed for a shell to pass it on unchanged.
pub fn shell_word(word: &str) -> String {
    let is_special_in_quotes = |c: char| "$`\"!".contains(c) || c == '\\' && !cfg!(windows);
    if word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        word.to_owned()
    } else if !word.contains(is_special_in_quotes) {
        // cmd.exe knows no other quotes.
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}

/// A tool's stderr, fit to be quoted in a message.
pub fn quoted_stderr(stderr: &[u8]) -> String {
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
    excerpt_with_notes(source, (line, column), width, label, &[])
}

/// As [`excerpt`], with lines of `= note` below, as rustc prints them.
pub fn excerpt_with_notes(
    source: &str,
    (line, column): (usize, usize),
    width: usize,
    label: &str,
    notes: &[String],
) -> String {
    let mut characters = source.lines().nth(line.saturating_sub(1)).unwrap_or("").chars();
    let [before, marked, after] = [column.saturating_sub(1), width, usize::MAX]
        .map(|count| printable(&String::from_iter(characters.by_ref().take(count))));
    // The renderer cuts a long line around its underline, but not a long underline of wide letters.
    let underlined: usize = marked.chars().take(LONGEST_UNDERLINE).map(char::len_utf8).sum();
    let underline = AnnotationKind::Primary.span(before.len()..before.len() + underlined);
    let snippet = Snippet::source(before + &marked + &after)
        .line_start(line)
        .annotation(underline.label(Some(label).filter(|label| !label.is_empty())));
    let notes = notes.iter().map(|note| Level::NOTE.no_name().message(note));
    let group = Group::with_level(Level::ERROR).element(snippet).elements(notes);
    Renderer::plain().render(&[group])
}

/// The first `width` characters of `text`, and `…` if there are more.
pub fn clipped(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first few lines of a text and the last few.
pub fn abridged(text: &str) -> String {
    const EACH_END: usize = 8;
    const WIDTH: usize = 160;
    let mut lines: Vec<&str> = text.trim_matches('\n').lines().collect();
    if lines.len() > 2 * EACH_END + 1 {
        lines.splice(EACH_END..lines.len() - EACH_END, ["…"]);
    }
    lines.into_iter().map(|line| clipped(line, WIDTH)).collect::<Vec<_>>().join("\n")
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("a\x1b[2J\r\n\t한"), "a\\u{1b}[2J\\r\n\t한");
    }

    #[test]
    fn a_shell_expands_nothing_in_a_word() {
        assert_eq!(shell_word("연습/a.rs"), "연습/a.rs");
        assert_eq!(shell_word("it's a.rs"), "\"it's a.rs\"");
        assert_eq!(shell_word("$HOME/a.rs"), "'$HOME/a.rs'");
        assert_eq!(shell_word("`a`'s"), if cfg!(windows) { "'`a`''s'" } else { r"'`a`'\''s'" });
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
            "  |\n2 | \"한\" + oops;\n  |        ^^^^ here"
        );
    }

    #[test]
    fn a_long_line_shows_where_it_was_cut() {
        let shown = excerpt(&("a".repeat(1000) + "b"), 1, 1001, 1, "");
        let lines: Vec<&str> = shown.lines().collect();
        assert!(lines[1].starts_with("1 | ...a") && lines[1].len() < 150, "{shown}");
        assert_eq!(lines[1].find('b'), lines[2].find('^'), "{shown}");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn any_place_in_any_line_has_a_short_excerpt_that_is_safe_to_print(
            source in "[ a\t한🥣\u{301}\u{a0}\u{1b}]{0,300}",
            line in 0..3usize,
            column in 0..310usize,
            width in 0..310usize,
        ) {
            let shown = excerpt(&source, line, column, width, "here");
            prop_assert!(shown.lines().all(|line| line.chars().count() < 400), "{shown}");
            prop_assert_eq!(printable(&shown), shown);
        }
    }

    #[test]
    fn places_count_characters() {
        assert_eq!(line_and_column("a\n한b", 5), (2, 2));
        assert_eq!(grouped(1_048_006), "1,048,006");
    }
}
