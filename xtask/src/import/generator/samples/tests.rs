use proptest::prelude::*;

use super::*;

/// `|` parts the lines, and ` #|` the samples.
fn samples(text: &str) -> Vec<Sample> {
    let sample = |input: &str| Sample { input: input.replace('|', "\n"), answer: None };
    text.split(" #|").map(sample).collect()
}

fn written(text: &str, has_tests: bool) -> String {
    let code =
        from_samples(&samples(text), has_tests).unwrap_or_else(|why| panic!("{text}: {why:?}"));
    format!("{}{}", code.header.text(), code.items.text())
}

#[track_caller]
fn has(text: &str, wanted: &[&str]) {
    let code = written(text, false);
    for part in wanted {
        assert!(code.contains(part), "{text} lacks `{part}`:\n{code}");
    }
}

#[test]
fn the_manuals_example_is_what_is_written() {
    let manual = include_str!("../../../../../docs/generators.md").replace("\r\n", "\n");
    let code = written("5 3|3 1 4 1 50|1 3|2 2|4 5", false);
    assert!(manual.contains(&code[code.find("fn main").unwrap()..]), "{code}");
}

#[test]
fn a_list_has_the_length_that_a_number_states() {
    has("4|7 20 9 7", &["let n = random.range(2..=size);", "print_row(random.vec(n, 1..=20))"]);
    has("1|7 #|3|-5|20|9", &["random.range(1..=size)", "print_lines(random.vec(n, -5..=20))"]);
    has("90 4|7 200 9 7", &["vec(n, 1..=cap.min(200))", "\"{x} {n}\""]);
    has("2|9 8 7 9 #|3|9 9 8 7 9 8", &["vec(2 * n, 1..=9)"]);
    has("4|0.5 12.25 3 1.0", &["format!(\"{:.2}\", random.range(50..=1225_i64) as f64 / 1e2)"]);
}

#[test]
fn an_order_is_kept_only_where_chance_would_not_give_it() {
    has("5|3 1 5 2 4", &["random.permutation(n).iter().map(|index| index + 1)"]);
    has("4|3 0 1 2", &["print_row(random.permutation(n))"]);
    has("6|2 7 7 10 31 40", &["random.vec(n, 1..=40)", "list.sort()"]);
    has("6|50 31 30 9 8 2", &["random.distinct(n, 1..=usize::max(50, n))", "list.reverse()"]);
    has("9 4|8 2 5 9", &["let m = random.range(2..=n);", "random.distinct(m, 1..=n)"]);
    has("6|1 1 2 2 4", &["(2..=n).map(|child| random.range(1..child))"]);
    has("6|-1 1 1 2 2 4", &["[-1].into_iter().chain(parents"]);
    for by_chance in ["3|2 5 9", "6|1 2 3 4 5 6", "5|10 20 30 40 50"] {
        has(by_chance, &["io.print_row(random.vec(n, "]);
    }
}

#[test]
fn edges_are_told_from_ranges_and_pairs() {
    has("5|1 2|3 1|3 4|5 3", &["random.tree(n)", "(u + 1, v + 1)"]);
    has("4|0 1 70|1 2 5|1 3 9", &["random.tree(n)", "(u.min(v), u.max(v))", "{u} {v} {a}"]);
    has("4 5|1 2|3 2|3 4|4 1|1 3", &["n - 1..=size.min(n * (n - 1) / 2)", "connected_graph(n, m)"]);
    has("6 3|1 2|4 3|5 4", &["random.graph(n, m)"]);
    has("7 3|2 2|1 7|3 5", &["let l = random.range(1..=n);", "let r = random.range(l..=n);"]);
    has("3|10 -4|7 7|-2 30", &["let a = random.range(-2..=10);", "let b = random.range(-4..=30);"]);
}

#[test]
fn grids_words_and_queries_are_read() {
    has("2 4|..#.|#...", &["let m = random.range(2..=side);", "random.string(m, \"#.\")"]);
    has("3 4|S.#.|#...|..#E", &["random.string(height * width, \"#.\")", "\"ES\".bytes()"]);
    has("2 4|5 6 9 8|9 9 7 6", &["for _ in 0..n {", "random.vec(m, 1..=9)", "..=side"]);
    has("4|abba|1 2|3 2|2 4", &["random.string(n, \"ab\")", "random.tree(n)"]);
    has("5|10110", &["random.string(n, \"01\")"]);
    has("abcab #|ba", &["let length = random.range(1..=size);", "string(length, \"abc\")"]);
    has("5|push 7|pop|push 20|top|pop", &["match random.range(0..3)", "\"push {a}\"", "\"top\""]);
    has("3|4 9 8 9 7|1 6|5 6 9 9 8 7", &["let count: usize = random.range(1..=5);"]);
}

#[test]
fn a_triangle_has_rows_of_each_width() {
    let widening = ["range(2..=side)", "for width in 1..=n {", "random.vec(width, 0..=8)"];
    has("5|7|3 8|8 1 0|2 7 4 4|4 5 2 6 5", &widening);
    has("4|70 9 30|15 8|20", &["for width in (1..=n - 1).rev() {"]);
    has("2|3|9|8 7|6 9 9|2|5|7 7", &["io.println(cases);", "for width in 1..=n {"]);
}

#[test]
fn numbers_that_never_recur_are_commands_only_up_to_3() {
    has("3|1 50 60|2 70|3 80 90 40", &["match random.range(0..3)"]);
    let code = from_samples(&samples("3|8 50 60|2 70|4 80 90 40"), false);
    assert!(!code.is_ok_and(|code| code.items.text().contains("match")));
}

#[test]
fn a_count_that_may_fit_by_chance_is_a_sum_or_is_doubted() {
    let sum = ["\"{n} {m} {q}\"", "for _ in 0..m + q {", "whether each number in m + q counts"];
    has("5 2 2|1|2|3|4|5|1 3 6|2 2 5|1 5 2|2 3 5", &sum);
    has("5 30|70 20 90 70", &["Not understood: whether the count n - 1 fits only by chance"]);
    let tree = "5 2 2|1 2 9|1 3 8|2 4 9|2 5 7";
    has(tree, &["random.tree(n)"]);
    for text in [tree, "5|70 20 90 70", "5 30|70 20 90 70 #|4 30|80 20 90"] {
        assert!(!written(text, false).contains("by chance"), "{text}");
    }
}

#[test]
fn tests_are_counted_or_closed_and_share_the_size() {
    let counted = "3|2|5 9|4|7 7 8 9|1|6";
    has(counted, &["io.println(cases);", "size / cases", "random.vec(n, 1..=9)"]);
    assert_eq!(written(counted, true), written(counted, false));
    assert!(written("3|5 9|7 2|8 8", true).contains("io.println(cases);"));
    has("12 5|7 30|9 9|40 2|0 0", &["for _ in 0..cases", "io.println(\"0 0\");"]);
}

#[test]
fn what_is_not_understood_is_said() {
    has("3 3|.#.|..#|...", &["Not understood: which of n and m is which"]);
    has("3|12:30|07:15|23:59", &["Not understood: the pattern", "\"07:15\""]);
    has("3|011|100|100", &["Not understood: every sample has a symmetric matrix"]);
    has("4||7 20 9 7", &["Not understood: the blank lines"]);
    let times = written("3|12:30 13:00|07:15 09:45|23:59 00:10", false);
    assert_eq!(times.matches("Not understood: the pattern").count(), 1, "{times}");
}

#[test]
fn in_doubt_nothing_is_written() {
    let why = |text, has_tests| from_samples(&samples(text), has_tests).err();
    assert_eq!(from_samples(&[], false).err(), Some(WhyPlain::NoSamples));
    assert_eq!(why("9 8 7 #|9|9 8|7", false), Some(WhyPlain::NoSharedShape));
    assert_eq!(why("2024-01-31", false), Some(WhyPlain::NoSharedShape));
    assert_eq!(why("4 2|7 20 9 7", true), Some(WhyPlain::NoSharedShape));
    for text in ["2|5 9", "9 8 7 9 8 7 9 8", "to be or not", "9|80 70|60"] {
        assert_eq!(why(text, false), Some(WhyPlain::TooLittleEvidence), "{text}");
    }
}

#[test]
fn generated_and_large_cases_are_no_samples() {
    let folder = tempfile::tempdir().unwrap();
    let large = "1 ".repeat(5000);
    for (name, text) in [("1", "\u{feff}1\r\n"), ("2", &large), ("gen-1", "3"), ("stress-1", "4")] {
        files::write_new(&folder.path().join(format!("{name}.in")), text.as_bytes()).unwrap();
    }
    let cases = crate::workspace::cases::find(folder.path()).unwrap().cases;
    assert_eq!(samples_among(&cases), [Sample { input: "1\n".to_owned(), answer: None }]);
}

const WORD: &str = "([0-4]|[0-4]|[0-4]|-1|9223372036854775807|-9223372036854775808|1\\.5|[a한{}\"\\\\\u{202e}]{1,3})";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 600,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_samples_give_rust_or_nothing(
        first in "[1-4]( [1-4])?",
        lines in prop::collection::vec(prop::collection::vec(WORD, 1..4), 0..5),
        has_tests: bool,
    ) {
        let text = lines.iter().fold(first, |text, line| format!("{text}|{}", line.join(" ")));
        if let Ok(code) = from_samples(&samples(&text), has_tests) {
            let code = code.items.text();
            prop_assert!(syn::parse_file(code).is_ok() && !code.contains('\u{202e}'), "{code}");
        }
    }
}
