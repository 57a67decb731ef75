//! Finding a pattern in bytes, characters or numbers, by Knuth, Morris and Pratt.
//!
//! ```
//! use algo::kmp::{find_all, prefix_function};
//!
//! assert_eq!(find_all(b"abababa", b"aba"), [0, 2, 4]);
//! assert_eq!(prefix_function(b"abaab"), [0, 0, 1, 1, 2]);
//! ```

/// For each `i`, the length of the longest proper prefix of `text[..=i]` that also ends it. O(n).
pub fn prefix_function<T: PartialEq>(text: &[T]) -> Vec<usize> {
    let mut borders = vec![0; text.len()];
    for end in 1..text.len() {
        borders[end] = advance(text, &borders, borders[end - 1], &text[end]);
    }
    borders
}

/// Every place where `pattern` starts, overlaps included; an empty one starts everywhere. O(n + m).
pub fn find_all<T: PartialEq>(text: &[T], pattern: &[T]) -> Vec<usize> {
    if pattern.is_empty() {
        return (0..=text.len()).collect();
    }
    let (borders, mut matched, mut starts) = (prefix_function(pattern), 0, Vec::new());
    for (end, item) in text.iter().enumerate() {
        matched = advance(pattern, &borders, matched, item);
        if matched == pattern.len() {
            starts.push(end + 1 - matched);
        }
    }
    starts
}

/// How much of `pattern` is matched after one more item.
fn advance<T: PartialEq>(pattern: &[T], borders: &[usize], mut matched: usize, item: &T) -> usize {
    while matched > 0 && pattern.get(matched) != Some(item) {
        matched = borders[matched - 1];
    }
    matched + usize::from(pattern[matched] == *item)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_comparing_at_every_place() {
        let mut random = crate::random::Random::new(1);
        for round in 0..1000 {
            let (text, pattern) = (random.vec(round % 23, 0..2), random.vec(round % 5, 0..2));
            let starts = (0..=text.len()).filter(|&start| text[start..].starts_with(&pattern));
            assert_eq!(find_all(&text, &pattern), Vec::from_iter(starts));
            let border = |end| (0..end).rfind(|&len| text[..end].ends_with(&text[..len])).unwrap();
            assert_eq!(prefix_function(&text), Vec::from_iter((1..=text.len()).map(border)));
        }
    }
}
