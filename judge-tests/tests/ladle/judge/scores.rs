//! Checkers that give points, and the flags of a Kattis validator.

use judge_tests::Scratch;

use super::{Judged, PUPPET, case, problem};

/// Says the output's first line, and exits with the status on its second. An empty one scores 0.
const PARROT: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args_os().nth(2).unwrap()).unwrap();
    let (said, status) = output.trim().split_once('\n').unwrap_or(("Score = 0", "0"));
    if said.starts_with("Score") { println!("{said}") } else { eprintln!("{said}") }
    std::process::exit(status.parse().unwrap())
}"#;

/// A problem with no answers, on whose cases the checker says these things.
fn saying(cases: &[(&str, &str, i32)]) -> Scratch {
    let scratch = problem(PUPPET, "checker = 'check.rs'", &[]);
    scratch.write("solutions/p/check.rs", PARROT);
    for (name, said, status) in cases {
        scratch.write(&case(name), format!("echo\n{said}\n{status}\n"));
    }
    scratch
}

#[test]
fn testlibs_points_and_partial_credit_are_read() {
    let judged = Judged::of(
        &saying(&[
            ("none.in", "partially correct (0) ", 0),
            ("part.in", "partially correct (3) nearly", 3),
            ("points.in", "points 12.5 good", 7),
        ]),
        &[],
    );
    judged.gave("none", "WA", "(0)").gave("part", "WA", "nearly").gave("points", "AC", "good");
    assert_eq!(Vec::from_iter(judged.cases().map(|case| &case["score"])), [0.0, 3.0, 12.5]);
    assert_eq!(judged.0["score"], 15.5);
}

#[test]
fn scores_are_added_up_and_compared_with_the_last_run() {
    let scratch = saying(&[("in/0000.txt", "Score = 100", 0), ("in/0001.txt", "Score = 20", 0)]);
    let first = Judged::of(&scratch, &[]);
    assert!(
        first.0["verdict"] == "AC"
            && first.0["score"] == 120.0
            && first.0["previous_score"].is_null()
    );
    let kept = std::path::Path::new(first.0["outputs"].as_str().unwrap()).join("0001.txt");
    assert_eq!(std::fs::read_to_string(&kept).unwrap(), "Score = 20\n0\n");

    scratch.write(&case("in/0001.txt"), "echo\nScore = 15\n0\n");
    let ran = scratch.ladle(&["judge", "p"]).exits(0).stdout_has("the outputs are in ");
    ran.stdout_has("score 100 (+0)").stdout_has("score 15 (-5)").stdout_has("total score 115 (-5)");
    scratch.ladle(&["judge", "p", "--case", "0000"]).stdout_has("total score 100 (+0)");

    scratch.write(&case("in/0001.txt"), "abort\n");
    let crashed = Judged::of(&scratch, &[]);
    assert!(crashed.0["score"] == 100.0 && crashed.0["previous_score"] == 115.0, "{crashed:?}");
    assert!(!kept.exists());
}

#[test]
fn an_output_that_scores_nothing_is_not_accepted() {
    Judged::of(&saying(&[("1.in", "Score = 0", 0)]), &[]).gave("1", "WA", "Score = 0");
    let plain = Judged::of(&saying(&[("1.in", "ok", 0)]), &[]);
    assert!(plain.0["verdict"] == "AC" && plain.0.get("score").is_none(), "{plain:?}");
}

#[test]
fn a_score_of_0_says_nothing_where_the_answer_gets_it_too() {
    let zero = "Score = 0\n0";
    let scratch =
        saying(&[("1.in", "Score = 0", 0), ("2.in", "Score = 0.0", 0), ("3.in", "Score = 0", 0)]);
    scratch.write(&case("1.out"), zero).write(&case("2.out"), zero);
    scratch.write(&case("3.out"), "Score = 5\n0");
    Judged::of(&scratch, &[]).gave("1", "AC", "").gave("2", "RAN", "0 too").gave("3", "WA", "");
    scratch.write(&case("3.in"), format!("echo\n{zero}")).write(&case("3.out"), zero);
    assert_eq!(Judged::of(&scratch, &[]).0["verdict"], "RAN");
}

#[test]
fn a_large_score_is_exact() {
    let scratch = saying(&[("1.in", "Score = 9007199254740993", 0), ("2.in", "Score = 2", 0)]);
    assert_eq!(Judged::of(&scratch, &[]).0["score"], 9_007_199_254_740_995_u64);
    scratch.ladle(&["judge", "p"]).exits(0).stdout_has("score 9007199254740993 (+0)");
}

#[test]
fn an_interactor_may_score_and_the_solutions_side_is_kept() {
    let interactor = r#"fn main() {
        let heard = std::io::stdin().lines().next().unwrap().unwrap();
        eprintln!("Score = {}", heard.len());
    }"#;
    let scratch =
        problem("fn main() { println!(\"four\"); }", "interactor = 'talk.rs'", &[("1", "", "")]);
    let judged = Judged::of(scratch.write("solutions/p/talk.rs", interactor), &[]);
    assert!(judged.0["verdict"] == "AC" && judged.0["score"] == 4.0, "{judged:?}");
    let kept = std::path::Path::new(judged.0["outputs"].as_str().unwrap()).join("1.txt");
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "four\n");
}

#[test]
fn what_an_interactor_tells_the_solution_is_no_score_and_no_message() {
    let interactor = r#"fn main() { println!("WA\nScore = 0"); }"#;
    let scratch = problem("fn main() {}", "interactor = 'talk.rs'", &[("1", "", "")]);
    let judged = Judged::of(scratch.write("solutions/p/talk.rs", interactor), &[]);
    assert!(judged.0["verdict"] == "AC" && judged.0.get("score").is_none(), "{judged:?}");
}

#[test]
fn a_kattis_validator_gets_its_flags_and_may_score() {
    let validator = r#"fn main() {
        let arguments: Vec<String> = std::env::args().collect();
        std::fs::write(format!("{}score.txt", arguments[3]), "2.5\n").unwrap();
        std::process::exit(if arguments[4..] == ["float_tolerance", "1e-6"] { 42 } else { 43 })
    }"#;
    let scratch = problem(PUPPET, "", &[("1", "echo\n1\n", "1\n")]);
    let with = |settings: &str| {
        scratch.write("solutions/p/check.rs", validator);
        scratch.write("solutions/p/problem.toml", format!("checker = 'check.rs'\n{settings}"))
    };
    for (flags, verdict) in
        [("'float_tolerance 1e-6'", "AC"), ("['float_tolerance', '1e-6']", "AC"), ("[]", "WA")]
    {
        let judged =
            Judged::of(with(&format!("checker_flags = {flags}\nchecker_protocol = 'kattis'")), &[]);
        assert_eq!(judged.gave("1", verdict, "").case("1")["score"], 2.5);
    }
    with("checker_flags = 'a'")
        .ladle(&["judge", "p"])
        .exits(2)
        .stderr_has("problem.toml:2: only a Kattis");
}

#[test]
fn a_scorer_may_take_only_the_input_and_the_output() {
    let scorer = r#"fn main() {
        let paths: Vec<String> = std::env::args().skip(1).collect();
        if paths.len() != 2 { return eprintln!("Usage: vis <input> <output>") }
        println!("Score = {}", 1 + std::fs::read(&paths[1]).unwrap().len());
    }"#;
    let scratch = problem(PUPPET, "checker = 'vis.rs'", &[("answered", "echo\nab\n", "")]);
    scratch.write("solutions/p/vis.rs", scorer).write(&case("0000.txt"), "echo\nabc\n");
    let judged = Judged::of(&scratch, &[]);
    judged.gave("0000", "AC", "Score = 5").gave("answered", "AC", "Score = 4");
}
