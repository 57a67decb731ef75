//! `several_answers = true` on a site where the solution prints its answer.

use judge_tests::Scratch;

fn problem(settings: &str, answer: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("my folder/a.rs", "fn main() { println!(\"1\\n0.5\"); }");
    scratch.write("my folder/problem.toml", format!("several_answers = true\n{settings}"));
    scratch.write("my folder/test/1.in", "").write("my folder/test/1.out", answer);
    scratch
}

#[test]
fn only_the_stored_answer_is_accepted_and_no_other_is_plainly_wrong() {
    for (settings, answer, verdict, status, advice) in [
        ("", "1\n0.5\n", "AC", 0, ""),
        ("", "0.5\n1\n", "RAN", 2, "`ladle new \"my folder/a.rs\" --checker`"),
        ("", "1\n0.5000001\n", "RAN", 2, "`tolerance = 1e-7`"),
        ("tolerance = 1e-6", "1\n0.5000001\n", "AC", 0, ""),
        ("tolerance = 1e-6", "1\n0.7\n", "WA", 1, "answers may differ, so a checker is needed"),
    ] {
        let ran = problem(settings, answer).ladle(&["judge", "my folder/a.rs", "--json"]);
        let ran = ran.exits(status);
        let case = &ran.json()["problems"][0]["cases"][0];
        let message = case["message"].as_str().unwrap();
        assert!(message.contains(advice) && !message.contains("order"), "{message}");
        assert_eq!(case["verdict"], verdict);
        assert_eq!(case["needs_checker"] == true, verdict != "AC");
    }
}

#[test]
fn stress_stops_at_another_answer_and_saves_no_case() {
    let scratch = problem("", "1\n0.5\n");
    scratch
        .write("my folder/gen.rs", "fn main() { println!(\"1\") }")
        .write("my folder/brute.rs", "fn main() {}");
    scratch.ladle(&["stress", "my folder/a.rs"]).exits(2).says("a checker is needed");
    assert!(!scratch.root().join("my folder/test/stress-1.in").exists());
}
