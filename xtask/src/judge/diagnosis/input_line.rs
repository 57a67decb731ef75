//! Shows the line of the input that stands in the same place as the first wrong line of the output.

use std::fs;

use crate::base::text::clipped;
use crate::judge::report::{CaseReport, Hint};

/// The input and the answer are held in memory.
const SIZE_LIMIT: u64 = 32 << 20;

/// `None` unless the output and the answer differ on the same line, and the lines correspond.
pub fn hint(report: &CaseReport) -> Option<Hint> {
    let difference = report.evidence.difference.as_ref()?;
    let line = difference.expected.as_ref()?.line;
    if difference.got.as_ref()?.line != line {
        return None;
    }
    let read = |path| {
        (fs::metadata(path).ok()?.len() <= SIZE_LIMIT).then(|| fs::read_to_string(path).ok())?
    };
    let count = read(report.case.answer.as_ref()?)?.trim_ascii_end().lines().count();
    let input = read(&report.case.input)?;
    let nth = line as usize;
    let (number, text) = counterpart(input.trim_start_matches('\u{feff}'), count, nth)?;
    Some(Hint::InputLine { count, nth, number, text: clipped(text, 60) })
}

/// The number and the text of the `nth` of the input's last `count` lines, if the input states that
/// count: on its first line, or alone just above them.
fn counterpart(input: &str, count: usize, nth: usize) -> Option<(usize, &str)> {
    let lines = Vec::from_iter(input.trim_ascii_end().lines());
    let above = lines.len().checked_sub(count + 1)?;
    let is_count = |word: &str| word.parse() == Ok(count);
    let first = Vec::from_iter(lines[0].split_ascii_whitespace().take(4));
    // A count that is alone on the first line counts all that follows, or something else.
    let is_counted_twice = above > 0 && is_count(lines[0].trim_ascii());
    let is_stated = is_count(lines[above].trim_ascii()) && !is_counted_twice
        || first.len() > 1 && first.into_iter().any(is_count);
    (is_stated && count > 1 && nth <= count)
        .then(|| (above + nth + 1, lines[above + nth].trim_ascii()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_correspond_only_where_the_input_counts_them() {
        assert_eq!(counterpart("3\nfig\r\nplum\r\npear\r\n\n", 3, 2), Some((3, "plum")));
        assert_eq!(counterpart("4 2\n5 6 7 8\n1 3\n2 4\n", 2, 1), Some((3, "1 3")));
        assert_eq!(counterpart("4\n5 6 7 8\n2\n1 3\n2 4", 2, 2), Some((5, "2 4")));
        for input in ["2\n1\n5\n1\n7\n", "2\n1\n2\n5\n7\n", "3\nfig\nplum\npear\n", "2\n5 6\n", ""]
        {
            assert_eq!(counterpart(input, 2, 1), None, "{input:?}");
        }
        assert_eq!(counterpart("2\nfig\nplum\n", 2, 3), None);
    }
}
