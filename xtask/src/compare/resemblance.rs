//! Guesses whether a wrong output is another answer to a problem that has several. This is only
//! ever the ground for a hint.

/// What an answer starts with where a construction follows.
const FOUND: [&str; 4] = ["yes", "possible", "tak", "da"];

/// What stands in the place of a construction where there is none.
const NOT_FOUND: [&str; 5] = ["no", "impossible", "nie", "ne", "-1"];

type LineWords<'t> = Vec<&'t str>;

/// Whether the two agree on which tests have an answer, and differ only as two constructions would.
pub fn looks_like_another_answer(output: &str, answer: &str) -> bool {
    let (output, answer) = (output.to_lowercase(), answer.to_lowercase());
    let (got, expected) = (lines(&output), lines(&answer));
    let [got_parts, expected_parts] =
        [&got, &expected].map(|lines| Vec::from_iter(lines.chunk_by(|_, next| !is_ruling(next))));
    got.concat() != expected.concat()
        && got_parts.len() == expected_parts.len()
        && got_parts.iter().zip(expected_parts).all(|(got, expected)| may_stand_for(got, expected))
}

/// Whether they say yes and no in other places, which no freedom of order makes right.
pub fn differs_in_yes_and_no(output: &str, answer: &str) -> bool {
    let is_yes_or_no = |word: &&str| {
        FOUND.contains(word) || NOT_FOUND.contains(word) || matches!(*word, "true" | "false")
    };
    let (output, answer) = (output.to_lowercase(), answer.to_lowercase());
    let [got, expected] = [&output, &answer]
        .map(|text| text.split(|c: char| !c.is_alphanumeric()).filter(is_yes_or_no));
    !got.eq(expected)
}

fn lines(text: &str) -> Vec<LineWords<'_>> {
    let words = text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    words.filter(|line| !line.is_empty()).collect()
}

/// Whether the line says if a construction exists.
fn is_ruling(line: &LineWords) -> bool {
    FOUND.contains(&line[0]) || matches!(line[..], [word] if NOT_FOUND.contains(&word))
}

/// Each part runs from one ruling, or from the start, up to the next.
fn may_stand_for(got: &[LineWords], expected: &[LineWords]) -> bool {
    let (got_words, expected_words) = (got.concat(), expected.concat());
    if is_ruling(&got[0]) || is_ruling(&expected[0]) {
        if got_words[0] != expected_words[0] {
            return false;
        }
        if FOUND.contains(&got_words[0]) {
            return (got_words.len() > 1) == (expected_words.len() > 1);
        }
    }
    is_rearranged(got_words, expected_words) || has_same_shape(got, expected)
}

/// Whether each line that differs is rearranged, or is a list under a count or an optimum that both
/// have.
fn has_same_shape(got: &[LineWords], expected: &[LineWords]) -> bool {
    let mut is_under_heading = false;
    got.len() == expected.len()
        && got.iter().zip(expected).all(|(got, expected)| match (&got[..], &expected[..]) {
            ([got], [expected]) => {
                is_under_heading = got == expected;
                got == expected || is_anagram(got, expected)
            }
            _ if is_under_heading => got.len() == expected.len(),
            _ => is_rearranged(got.clone(), expected.clone()),
        })
}

/// Whether the one is the other's characters in another order. Short numbers and lists such as
/// `[1,23]` do not count, since they are that by chance.
fn is_anagram(got: &str, expected: &str) -> bool {
    let shortest = if got.contains(char::is_alphabetic) { 2 } else { 5 };
    got.len() >= shortest
        && !got.contains([',', '.'])
        && is_rearranged(got.chars().collect(), expected.chars().collect())
}

fn is_rearranged<T: Ord>(mut got: Vec<T>, mut expected: Vec<T>) -> bool {
    got.sort_unstable();
    expected.sort_unstable();
    got == expected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_construction_looks_like_an_answer() {
        for (output, answer) in [
            ("YES\n3 1 2\nNO\n", "YES\n1 2 3\nNO\n"),
            ("Yes\n1 4\n", "YES\n2 3\n"),
            ("YES\n1\n1 2\n", "YES\n2\n1 3\n3 2\n"),
            ("YES 1 4\n", "YES 2 3\n"),
            ("YES\n#.\n.#\n", "YES\n.#\n#.\n"),
            ("3\n1 2 4\n-1\n2\n1 5\n", "3\n1 3 4\n-1\n2\n1 5\n"),
            ("2 1 3\n", "1 2 3\n"),
            ("1 2\n4 3\n", "1 3\n2 4\n"),
            ("-1\nabab\n", "-1\nbaba\n"),
            ("\"aba\"", "\"aab\""),
        ] {
            assert!(looks_like_another_answer(output, answer), "{output:?} for {answer:?}");
        }
    }

    #[test]
    fn a_plain_mistake_does_not() {
        for (output, answer) in [
            ("5\n", "6\n"),
            ("12\n", "21\n"),
            ("1\n5\n9\n", "1\n6\n9\n"),
            ("1 2 4\n", "1 2 3\n"),
            ("YES\nNO\n", "NO\nYES\n"),
            ("Yes\n", "YES\n"),
            ("YES\n", "YES\n1 2\n"),
            ("YES\n2 1\nNO\n", "YES\n1 2\nYES\n1\n"),
            ("-1\n", "1 2\n"),
            ("2\n1 4\n", "3\n1 3 4\n"),
            ("[1,23]", "[12,3]"),
            ("", "1\n"),
        ] {
            assert!(!looks_like_another_answer(output, answer), "{output:?} for {answer:?}");
        }
    }
}
