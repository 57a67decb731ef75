//! The one failing test of a multi-test case: how it is reported, and what is saved.

use judge_tests::Scratch;
use serde_json::json;

use super::{Judged, case, problem};

/// Prints the sum of each test's numbers. It is wrong on a 13, crashes on a 66, and keeps a 99 for
/// the next test. Like many a contestant's scanner, it loops for ever when the input has ended.
const SUMS: &str = r#"macro_rules! debug { ($x:expr) => { #[cfg(debug_assertions)] eprintln!("{:?}", $x); } }
fn main() {
    let mut words: Vec<i32> = Vec::new();
    let mut next = || loop {
        if let Some(word) = words.pop() { return word; }
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        words = line.split_whitespace().rev().map(|word| word.parse().unwrap()).collect();
    };
    let mut kept = 0;
    for _ in 0..next() {
        let values: Vec<i32> = (0..next()).map(|_| next()).collect();
        debug!(values);
        assert!(!values.contains(&66), "{} numbers", values.len());
        println!("{}", values.iter().filter(|&&value| value != 13).fold(kept, |sum, value| sum + value));
        kept = i32::from(values.contains(&99));
    }
}"#;

/// The input and the answer of `count` tests, of which number `index` is `odd`.
fn tests(count: i64, index: i64, odd: &[i64]) -> (String, String) {
    let (mut input, mut answer) = (format!("{count}\n"), String::new());
    for test in 1..=count {
        let values = if test == index { odd.to_vec() } else { Vec::from_iter(1..=test % 3 + 1) };
        input += &format!("{}\n", values.len());
        input.extend(values.iter().map(|value| format!("{value}\n")));
        answer += &format!("{}\n", values.iter().sum::<i64>());
    }
    (input, answer)
}

fn with_cases(cases: &[(&str, (String, String))]) -> Scratch {
    let cases =
        cases.iter().map(|(name, (input, answer))| (*name, input.as_str(), answer.as_str()));
    problem(SUMS, "", &Vec::from_iter(cases))
}

#[test]
fn the_test_is_named_with_its_own_input_answer_and_prints() {
    let (input, answer) = tests(10_000, 7341, &[13, 2]);
    let scratch =
        with_cases(&[("big", (format!("\u{feff}{}", input.replace('\n', "\r\n")), answer))]);
    // Wine starts a program too slowly for the short search.
    let isolates = cfg!(has = "LADLE_WINE");
    let judged = Judged::of(&scratch, if isolates { &["--isolate"] } else { &[] });
    judged.gave(
        "big",
        "WA",
        "line 7341, column 1: expected `15`, got `2`\ntest 7,341 of 10,000 fails",
    );
    let mut test = json!({"index": 7341, "count": 10_000, "input": "1\n2\n13\n2\n", "answer": "15\n",
        "output": "2\n", "passes_alone": false});
    if isolates {
        test["saved"] = json!("judge-tests/cases/p/isolated-1.in");
    }
    assert_eq!(
        (&judged.case("big")["test"], &judged.case("big")["debug"]),
        (&test, &json!("[13, 2]"))
    );

    for _ in 0..2 {
        let ran = scratch.ladle(&["judge", "p", "--isolate", "--case", "big"]).exits(1);
        ran.stdout_has("input    │ 1\n")
            .stdout_has("test 7,341 is saved as judge-tests/cases/p/isolated-1.in");
    }
    assert_eq!(scratch.read(&case("isolated-1.in")), "1\n2\n13\n2\n");
    assert_eq!(scratch.read(&case("isolated-1.out")), "15\n");
}

#[test]
fn a_crash_an_overflow_and_state_that_is_carried_over_are_each_told() {
    let scratch = with_cases(&[
        ("carried", tests(30, 11, &[99])),
        ("crash", tests(4, 3, &[5, 66])),
        ("overflow", tests(30, 20, &[2_000_000_000, 2_000_000_000])),
    ]);
    let judged = Judged::of(&scratch, &["--isolate"]);
    judged.gave("carried", "WA", "test 12 of 30 fails, but passes when run alone");
    judged.gave("carried", "WA", "state is carried over from an earlier test, such as 11");
    judged.gave("crash", "RE", "2 numbers\ntest 3 of 4 fails");
    judged.gave("overflow", "WA", "test 20 of 30 fails, even when run alone\noverflow at");
    assert_eq!(judged.case("carried")["test"]["input"], "1\n1\n1\n");
    let saved = ["1.in", "1.out", "2.in", "2.out"]
        .map(|file| scratch.read(&case(&format!("isolated-{file}"))));
    assert_eq!(saved, ["2\n1\n99\n1\n1\n", "99\n1\n", "1\n2\n5\n66\n", "71\n"]);
}

#[test]
fn nothing_is_claimed_of_an_input_that_only_starts_with_a_number() {
    let main = "fn main() {
        let lines: Vec<i64> = std::io::stdin().lines().map(|it| it.unwrap().parse().unwrap()).collect();
        for end in 1..=lines[0] as usize { println!(\"{}\", lines[1..=end].iter().sum::<i64>() % 10); }
    }";
    let scratch = problem(main, "", &[("1", "4\n1\n2\n3\n4\n", "1\n3\n6\n10\n")]);
    let judged = Judged::of(&scratch, &["--isolate"]);
    assert_eq!(
        judged.case("1")["message"],
        "line 4, column 1: expected `10`, got `0`\nof the input's last 4 lines, number 4 is `4`, on line 5"
    );
    assert!(
        judged.case("1")["test"].is_null() && !scratch.root().join(case("isolated-1.in")).exists()
    );
    assert!(judged.0["warnings"][0].as_str().unwrap().starts_with("nothing was saved"));

    // On a terminal, the warning does not split the report.
    let screen = std::fs::File::create(scratch.root().join("screen")).unwrap();
    let mut judge = scratch.command();
    judge.args(["judge", "--isolate"]).stdout(screen.try_clone().unwrap()).stderr(screen);
    assert_eq!(judge.status().unwrap().code(), Some(1));
    let screen = scratch.read("screen");
    assert!(screen.lines().last().unwrap().contains("nothing was saved"), "{screen}");
}

/// Doubles each number. It is wrong on a 13.
const DOUBLES: &str = r#"fn main() {
    let lines: Vec<i64> = std::io::stdin().lines().map(|it| it.unwrap().parse().unwrap()).collect();
    for &value in &lines[1..] { println!("{}", if value == 13 { 0 } else { 2 * value }); }
}"#;

#[test]
fn tests_of_one_line_are_cut_only_on_the_word_of_the_settings_or_a_brute_force() {
    let scratch = problem(DOUBLES, "", &[("1", "3\n5\n13\n7\n", "10\n26\n14\n")]);
    scratch.write("solutions/p/brute.rs", "fn main() { let half_typed");
    let judged = Judged::of(&scratch, &["--isolate"]);
    judged.gave("1", "WA", "number 2 is `13`, on line 3");
    let warnings = judged.0["warnings"].as_array().unwrap();
    assert!(warnings.len() == 1 && warnings[0].as_str().unwrap().contains("`multi_test = true`"));
    assert!(!scratch.root().join(case("isolated-1.in")).exists());

    let is_cut = || {
        let judged = Judged::of(&scratch, &["--isolate", "--case", "1"]);
        judged.gave("1", "WA", "test 2 of 3 fails, even when run alone");
        assert_eq!(judged.case("1")["test"]["answer"], "26\n");
    };
    scratch.write("solutions/p/problem.toml", "multi_test = true");
    is_cut();
    scratch.write("solutions/p/problem.toml", "");
    scratch.write("solutions/p/brute.rs", DOUBLES.replace("13", "0"));
    is_cut();
}

#[test]
fn stress_saves_only_the_test_that_fails() {
    let scratch = with_cases(&[]);
    let generator = format!("fn main() {{ print!({:?}) }}", tests(100, 37, &[4, 13]).0);
    scratch
        .write("solutions/p/gen.rs", generator)
        .write("solutions/p/brute.rs", SUMS.replace("13", "0"));
    let ran = scratch.ladle(&["stress", "p"]).exits(1).stdout_has("test 37 of 100 fails");
    ran.stdout_has("debug    │ [4, 13]\n")
        .stdout_has("test 37 is saved as judge-tests/cases/p/stress-1.in");
    assert_eq!(
        ["stress-1.in", "stress-1.out"].map(|file| scratch.read(&case(file))),
        ["1\n2\n4\n13\n", "17\n"]
    );
}
