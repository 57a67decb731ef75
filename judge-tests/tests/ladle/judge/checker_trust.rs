//! How far a checker's word is taken: one that accepts anything, and one with no answer to read.

use judge_tests::Scratch;

use super::stress::{squares, stress};
use super::{Judged, PUPPET, case, problem};

/// Does as the input's last word says. The output and the answer are one number each.
const CHECKER: &str = r#"fn main() {
    let read = |at| std::fs::read_to_string(std::env::args_os().nth(at).unwrap()).unwrap();
    let number = |at| read(at).split_whitespace().next().and_then(|it| it.parse().ok());
    let (got, expected): (i64, i64) = (number(2).unwrap_or(-1), number(3).unwrap_or(0));
    let is_right = match read(1).split_whitespace().last().unwrap() {
        "talks" => return println!("{}", if got == expected { "좋아요" } else { "아니요" }),
        "equal" => got == expected,
        "enough" => got >= expected,
        // The answer holds only the half.
        "double" => got == 2 * expected,
        "echoes" => { eprintln!("WA: wrong answer, usage: none"); got > 0 }
        "mixed" if (1..99).contains(&got) => return eprintln!("{}", if got == expected { "OK" } else { "Wrong" }),
        "mixed" => false,
        "gives-up" => got != 0 || !read(3).starts_with("Possible"),
        _ => got % 2 == 0,
    };
    std::process::exit(i32::from(!is_right))
}"#;

/// Each case is a name, what the solution prints, the checker's rule, and the answer.
fn checked(cases: &[(&str, i64, &str, Option<i64>)]) -> Scratch {
    let scratch = problem(PUPPET, "checker = 'check.rs'", &[]);
    scratch.write("solutions/p/check.rs", CHECKER);
    for (name, output, rule, answer) in cases {
        scratch.write(&case(&format!("{name}.in")), format!("echo\n{output} {rule}\n"));
        if let Some(answer) = answer {
            scratch.write(&case(&format!("{name}.out")), format!("{answer}\n"));
        }
    }
    scratch
}

#[test]
fn a_checker_is_judged_by_what_it_does_and_not_by_its_words() {
    let mixed = checked(&[("1", 5, "mixed", Some(5)), ("2", 4, "mixed", Some(5))]);
    Judged::of(&mixed, &[]).gave("1", "AC", "OK").gave("2", "FAIL", "yet its exit status accepts");
    let talker = checked(&[("1", 5, "talks", Some(5)), ("2", 4, "talks", Some(5))]);
    Judged::of(&talker, &[]).gave("1", "FAIL", "solutions/p/check.rs accepts anything").gave(
        "2",
        "FAIL",
        "it must exit with 1",
    );
    Judged::of(&checked(&[("1", 5, "echoes", Some(7))]), &[]).gave("1", "AC", "wrong answer");
}

#[test]
fn with_no_answer_a_verdict_stands_only_if_no_answer_would_change_it() {
    let cases = [
        ("equal", 8, "equal", None),
        ("enough", 8, "enough", None),
        ("even", 8, "even", None),
        ("odd", 7, "even", None),
    ];
    Judged::of(&checked(&cases), &[])
        .gave("equal", "RAN", "without an answer file")
        .gave("enough", "RAN", "without an answer file")
        .gave("even", "AC", "")
        .gave("odd", "WA", "rejected");
    let gives_up = checked(&[("1", 5, "gives-up", None), ("2", 0, "gives-up", None)]);
    Judged::of(gives_up.write(&case("1.out"), "Possible\n5\n"), &[]).gave("2", "RAN", "without");
    let halves = checked(&[("1", 6, "double", Some(3)), ("2", 8, "double", None)]);
    Judged::of(&halves, &[]).gave("1", "AC", "").gave("2", "RAN", "without an answer file");
}

#[test]
fn stress_says_what_the_checker_is_worth() {
    let ruled_by = |rule: &str, has_brute: bool| {
        let scratch = checked(&[]);
        let generator = format!(
            r#"fn main() {{ println!("echo\n{{}}0 {rule}", std::env::args().nth(2).unwrap()) }}"#
        );
        scratch.write("solutions/p/gen.rs", generator);
        if has_brute {
            scratch.write("solutions/p/brute.rs", "fn main() { println!(\"2\") }");
        }
        let ran = stress(&scratch, "--runs 4");
        assert!(!scratch.root().join(case("stress-1.in")).exists());
        ran
    };
    ruled_by("talks", true).exits(2).stderr_has("accepts anything");
    ruled_by("equal", false).exits(0).stdout_has("RAN").stderr_has("it needs a brute force");
    assert!(ruled_by("even", true).exits(0).stderr.contains("the checker never reads it"));
    assert!(!ruled_by("enough", true).exits(0).stderr.contains("never reads"));
}

#[test]
fn a_brute_force_that_fails_a_stored_case_gives_no_answer_to_save() {
    let scratch = squares();
    scratch.write("solutions/p/brute.rs", "fn main() { println!(\"2\") }");
    scratch.write(&case("1.in"), "square\n3\n").write(&case("1.out"), "9\n");
    stress(&scratch, "--runs 2").exits(1).stderr_has("gets case `1` wrong");
    assert!(scratch.root().join(case("stress-1.in")).exists());
    assert!(!scratch.root().join(case("stress-1.out")).exists());
}

#[test]
fn a_validator_that_asks_for_another_pass_accepts_nothing() {
    let validator = r#"fn main() {
        std::fs::write(std::env::args().nth(3).unwrap() + "nextpass.in", "2\n").unwrap();
        std::process::exit(42)
    }"#;
    let settings = "checker = 'check.rs'\nchecker_protocol = 'kattis'";
    let scratch = problem(PUPPET, settings, &[("1", "echo\n1\n", "1\n")]);
    Judged::of(scratch.write("solutions/p/check.rs", validator), &[]).gave(
        "1",
        "FAIL",
        "another pass",
    );
}

#[test]
fn an_interactor_that_only_prints_its_verdict_accepts_nothing() {
    let interactor = r#"fn main() {
        println!("echo\nping");
        let heard = std::io::stdin().lines().next().unwrap().unwrap();
        eprintln!("{}", if heard.parse::<u8>().unwrap() == 42 { "정답" } else { "아깝다" });
    }"#;
    let scratch =
        problem("fn main() { println!(\"7\") }", "interactor = 'talk.rs'", &[("1", "", "")]);
    Judged::of(scratch.write("solutions/p/talk.rs", interactor), &[]).gave(
        "1",
        "FAIL",
        "the interactor solutions/p/talk.rs accepts anything",
    );
}
