use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::settings::Compare::{self, Exact, Lines, Tokens, Unordered};

fn by(compare: Compare) -> Rules {
    Rules { compare, ..Rules::default() }
}

fn within(compare: Compare, epsilon: f64) -> Rules {
    Rules { tolerance: Some(Tolerance::either(epsilon)), ..by(compare) }
}

fn difference(output: &str, answer: &str, rules: Rules) -> Option<Difference> {
    match compare(&mut Cursor::new(output), &mut Cursor::new(answer), rules).unwrap() {
        Comparison::Same(_) => None,
        Comparison::Different(difference) => Some(*difference),
    }
}

fn mismatch(output: &str, answer: &str, rules: Rules) -> Mismatch {
    difference(output, answer, rules).unwrap().mismatch
}

fn unequal_tokens((line, column): (u64, u64), expected: &str, got: &str) -> Mismatch {
    let [expected, got] = [expected, got].map(|token| Found::Token(token.to_owned()));
    Mismatch::Text { line, column, expected, got, deviation: None }
}

fn accepts(output: &str, answer: &str, rules: Rules) -> bool {
    difference(output, answer, rules).is_none()
}

/// The rules as the manual states them, with no regard for speed.
fn oracle(output: &str, answer: &str, rules: Rules) -> bool {
    let pieces = |text: &str| -> Vec<String> {
        let text = if rules.ignore_case { text.to_lowercase() } else { text.to_owned() };
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut lines: Vec<String> = text.split('\n').map(words).collect();
        lines.retain(|line| !line.is_empty());
        lines.sort();
        let text = match rules.compare {
            Tokens => words(&text),
            Lines => text.trim_end().split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n"),
            Exact => text,
            Unordered => lines.join("\n"),
        };
        let runs = text.as_bytes().chunk_by(|a, b| (*a > b' ') == (*b > b' '));
        runs.map(|run| String::from_utf8(run.to_vec()).unwrap()).collect()
    };
    let close = |a: &str, b: &str| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => rules.tolerance.is_some() && (a - b).abs() <= 1e-3 * b.abs().max(1.0),
        _ => false,
    };
    let (got, expected) = (pieces(output), pieces(answer));
    got.len() == expected.len() && got.iter().zip(&expected).all(|(a, b)| a == b || close(a, b))
}

/// Two texts that are mostly the same.
fn near_twins() -> impl Strategy<Value = (String, String)> {
    let words = prop::sample::select(&["1", "1.0", "1.0002", "1.5", "-2", "a", "A", "한", ""][..]);
    let gaps = prop::sample::select(&[" ", "\n", " \n", "\n\n", "\n ", "\t", "\r\n"][..]);
    let twins = |piece: prop::sample::Select<&'static str>| {
        (piece.clone(), piece, 0..5).prop_map(|(a, b, odd)| (a, if odd == 0 { b } else { a }))
    };
    let parts = prop::collection::vec((twins(words), twins(gaps)), 0..6);
    (parts, 0..2usize).prop_map(|(parts, cut)| {
        let (a, mut b): (String, String) =
            parts.iter().map(|(w, g)| (w.0.to_owned() + g.0, w.1.to_owned() + g.1)).unzip();
        b.truncate(b.len().saturating_sub(cut));
        (a, b)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_mode_agrees_with_its_definition(
        (output, answer) in near_twins(),
        mode in prop::sample::select(&[Tokens, Lines, Exact, Unordered][..]),
        ignore_case: bool,
        tolerant: bool,
    ) {
        let rules = if tolerant && mode != Unordered { within(mode, 1e-3) } else { by(mode) };
        let rules = Rules { ignore_case, ..rules };
        prop_assert_eq!(accepts(&output, &answer, rules), oracle(&output, &answer, rules));
    }
}

#[test]
fn numbers_are_text_without_a_tolerance_and_long_integers_always() {
    assert!(!accepts("7.0", "7", by(Tokens)));
    assert!(accepts("7.0", "7", within(Tokens, 0.0)));
    assert!(accepts("1.1 1e3 +.5", "1 1000 0.5", within(Tokens, 0.1)));
    assert!(!accepts("x 1000000000000000001\n", "x 1000000000000000000\n", within(Tokens, 1e-6)));
    for word in ["nan", "inf", "1e999", "0x1", "1.0x", "-", "."] {
        assert!(!accepts(word, "1", within(Tokens, 1e9)), "{word}");
        assert!(!accepts("1", word, within(Tokens, 1e9)), "{word}");
    }
}

#[test]
fn decimals_of_any_length_are_compared_by_value() {
    for length in [20, 400, 4_100, 300_000] {
        let (threes, zeros) = ("3".repeat(length), "0".repeat(length));
        for (a, b, is_close) in [
            (format!("0.{threes}"), "0.333333".to_owned(), true),
            (format!("-0.{threes}1"), format!("-0.{threes}2"), true),
            (format!("0.{zeros}1"), "0".to_owned(), true),
            (format!("3.{threes}e-1"), "0.333333".to_owned(), true),
            (format!("{threes}.1"), format!("{threes}.9"), true),
            (format!("0.{threes}"), "0.3334".to_owned(), false),
            (format!("0.{threes}"), format!("-0.{threes}"), false),
            (format!("0.{threes}x"), "0.333333".to_owned(), false),
            (format!("{threes}.1"), format!("{threes}3.1"), false),
            (format!("{threes}1"), format!("{threes}2"), false),
        ] {
            for mode in [Tokens, Lines, Unordered] {
                for (output, answer) in [(&a, &b), (&b, &a)] {
                    let [output, answer] = [output, answer].map(|it| format!("x {it} y\n"));
                    let is_accepted = accepts(&output, &answer, within(mode, 1e-6));
                    assert_eq!(is_accepted, is_close, "{a:.30} and {b:.30}, of {length} digits");
                }
            }
        }
    }
}

#[test]
fn a_tolerance_may_be_finer_than_a_float() {
    let by_distance = |bound| Rules {
        tolerance: Some(Tolerance { absolute: Some(bound), relative: None }),
        ..by(Tokens)
    };
    let (third, large) = ("0 0.333333333333333333333333333\n", "0 12345678901234567890.5\n");
    assert!(accepts("0 0.333333333333333333333333399\n", third, within(Tokens, 1e-25)));
    assert!(!accepts("0 0.333333333333333333333339999\n", third, within(Tokens, 1e-25)));
    assert!(accepts("0 12345678901234567890.5000001\n", large, by_distance(1e-6)));
    assert!(!accepts("0 12345678901234567891.5\n", large, by_distance(1e-6)));
}

#[test]
fn absolute_and_relative_bounds_stand_alone() {
    let only = |absolute, relative| Rules {
        tolerance: Some(Tolerance { absolute, relative }),
        ..by(Tokens)
    };
    assert!(accepts("204", "200", only(None, Some(0.03))));
    assert!(!accepts("204", "200", only(Some(0.03), None)));
    assert!(accepts("0.02", "0", only(Some(0.03), None)));
    assert!(!accepts("0.02", "0", only(None, Some(0.03))));
}

#[test]
fn the_worst_error_is_reported() {
    let (output, answer) = ("1.001 2000.5 3.0\n", "1 2000 3\n");
    let same = compare(&mut Cursor::new(output), &mut Cursor::new(answer), within(Tokens, 0.01));
    let Comparison::Same(Some(worst)) = same.unwrap() else { panic!("it is within 0.01") };
    assert!((worst.error - 0.001).abs() < 1e-12 && worst.tolerance == 0.01, "{worst:?}");
}

#[test]
fn a_difference_is_found_beyond_any_window() {
    let rows = |last: &str, row: &str| row.repeat(40_000) + last;
    for mode in [Tokens, Lines, Exact] {
        let (output, answer) = (rows("한 5\n", "0.50001 2\n"), rows("한 6\n", "0.5 2\n"));
        let found = mismatch(&output, &answer, within(mode, 1e-3));
        assert_eq!(found, unequal_tokens((40_001, 3), "6", "5"));
    }
    let found = mismatch(&rows("xy", "abcde"), &rows("zy", "abcde"), by(Tokens));
    assert_eq!(found, unequal_tokens((1, 200_001), "…zy", "…xy"));
    assert!(!accepts(&rows("", "abcde"), &rows("a", "abcde"), by(Tokens)));
    assert!(accepts(
        &rows("", "abcde"),
        &rows("", "ABCDE"),
        Rules { ignore_case: true, ..by(Lines) }
    ));
    assert!(accepts(&rows("\nb", "     "), "\nb\n", by(Lines)));
    let odd = mismatch(&rows("3\n", "1 2\n"), &rows("", "1  2\n"), by(Unordered));
    assert_eq!(odd, Mismatch::Lines { extra: Some(40_001), missing: None });
}

#[test]
fn near_ties_pair_up_in_any_order() {
    let rules = within(Unordered, 1e-3);
    assert!(accepts("1.0001 a\n1.0002 b\n", "1.0001 b\n1.0002 a\n", rules));
    assert!(accepts("0 0.0008\n0.0001 0\n", "0 0\n0.0001 0.0016\n", rules));
    assert!(accepts("0 0.0008\n0.0001 -0.0008\n", "0 0\n0.0001 0.0016\n", rules));
    assert!(!accepts("1\n1\n", "1\n2\n", rules));
    assert!(!accepts("1\n", "1\n1.0\n", rules));
}

/// Tokens that are close to each other in every way that the rules know.
fn close_lines() -> impl Strategy<Value = Vec<String>> {
    let tokens = "0 -0.0 1e-3 1 1.0008 1.0016 1000 1001 1002 x X \
                  1000000000000000001 1000000000000000002 1e18";
    let token = prop::sample::select(Vec::from_iter(tokens.split(' ')));
    prop::collection::vec(prop::collection::vec(token, 1..3).prop_map(|it| it.join(" ")), 1..5)
}

/// Whether the lines are accepted in some order, by trying each.
fn accepts_in_some_order(got: &[&str], expected: &[&str], rules: Rules) -> bool {
    let Some((first, rest)) = got.split_first() else { return expected.is_empty() };
    (0..expected.len()).any(|index| {
        matches(first, expected[index], Rules { compare: Tokens, ..rules })
            && accepts_in_some_order(
                rest,
                &[&expected[..index], &expected[index + 1..]].concat(),
                rules,
            )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn unordered_with_a_tolerance_is_tokens_in_the_best_order(
        answer in close_lines(),
        is_swapped: [bool; 6],
        ignore_case: bool,
    ) {
        let swaps = [
            ("1.0008", "1"), ("1.0016", "1.0008"), ("1001", "1000"), ("X", "x"), ("1e-3", "0"),
            ("1000000000000000002", if is_swapped[0] { "1e18" } else { "1000000000000000001" }),
        ];
        let swaps = swaps.iter().zip(is_swapped).filter(|(_, is_swapped)| *is_swapped);
        let answer = answer.join("\n");
        let output = swaps.fold(answer.clone(), |text, ((from, to), _)| text.replace(from, to));
        let (got, expected) = (Vec::from_iter(output.lines().rev()), Vec::from_iter(answer.lines()));
        let rules = Rules { ignore_case, ..within(Unordered, 1e-3) };
        let is_accepted = accepts(&got.join("\n"), &answer, rules);
        prop_assert_eq!(is_accepted, accepts_in_some_order(&got, &expected, rules));
    }
}

#[test]
fn many_nearly_equal_lines_get_a_verdict() {
    let lines = |line: fn(u64) -> String| String::from_iter((0..20_000).map(line));
    let rules = within(Unordered, 1e-6);
    let answer = lines(|i| format!("1.{i:012}\n"));
    let output = lines(|i| format!("1.{:012}\n", if i == 9 { 1 << 30 } else { 20_000 - i }));
    let found = mismatch(&output, &answer, rules);
    assert!(matches!(found, Mismatch::Lines { extra: Some(10), .. }), "{found:?}");
    // As floats, these integers are all nearly equal too.
    let answer = lines(|i| format!("{} 0.5\n", (1 << 62) + i));
    let output = lines(|i| format!("{} 0.5000001\n", (1 << 62) + 19_999 - i));
    assert!(accepts(&output, &answer, rules));
}

#[test]
fn advice_names_only_settings_that_accept_the_whole_output() {
    let advice = |output, answer, rules| difference(output, answer, rules).unwrap().advice;
    let names = |output, answer, rules, settings: &[Setting]| {
        assert_eq!(advice(output, answer, rules), Some(Advice::TextSettings(settings.to_vec())));
    };
    names("0.3333", "0.333333", by(Tokens), &[Setting::Tolerance { digits: 4 }]);
    names("0.3333", "0.333333", within(Tokens, 1e-9), &[Setting::Tolerance { digits: 4 }]);
    names("1 \n", "1\n", by(Exact), &[Setting::Compare(Lines)]);
    names("yes  1", "YES 1", by(Lines), &[Setting::IgnoreCase, Setting::Compare(Tokens)]);
    names("b\na\n", "a\nb\n", by(Tokens), &[Setting::Compare(Unordered)]);
    names("0.33 1229.17", "0.333333 1229.166667", by(Tokens), &[Setting::Tolerance { digits: 2 }]);
    assert_eq!(advice("542.5", "541.5", within(Tokens, 1e-6)), None);
    assert_eq!(advice("yes 1", "YES 2", by(Tokens)), None);
    assert_eq!(advice("1000001", "1000002", by(Tokens)), None);
    assert_eq!(advice("1.0 1000001", "1 1000002", by(Tokens)), None);
}

#[test]
fn what_a_web_page_left_in_the_answer_is_named() {
    for (answer, named) in [
        ("-1\u{a0}2", OddCharacter::NoBreakSpace),
        ("-1 2\u{200b}", OddCharacter::ZeroWidthSpace),
        ("\u{2212}1 2", OddCharacter::MinusSign),
        ("-\x001\x00", OddCharacter::ZeroByte),
    ] {
        let advice = difference("-1 2", answer, by(Tokens)).unwrap().advice;
        assert_eq!(advice, Some(Advice::OddCharacter(named)));
    }
    assert_eq!(difference("1\u{a0}2", "1\u{a0}3", by(Tokens)).unwrap().advice, None);
}
