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
        ("tolerance = 1e-6", "1\n0.7\n", "RAN", 2, "a.rs\" --one-answer`"),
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
    scratch.ladle(&["stress", "my folder/a.rs"]).exits(2).stderr_has("a checker is needed");
    assert!(!scratch.root().join("my folder/test/stress-1.in").exists());
}

#[test]
fn the_flag_that_a_hint_names_changes_the_verdict_and_keeps_comments() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", "fn main() { println!(\"Yes\\n2 1\"); }").write("b.rs", "");
    scratch.write("problem.toml", "# mine\nignore_case = false # so far");
    scratch.write("test/1.in", "").write("test/1.out", "YES\n2 1\n");
    let ran =
        scratch.ladle(&["judge", "a.rs"]).exits(1).stdout_has("`ladle new a.rs --ignore-case`");
    assert!(!ran.stdout.contains("--several-answers"), "{ran:?}");
    scratch.ladle(&["new", "a.rs", "--ignore-case"]).exits(0).stdout_has("Created a.problem.toml");
    scratch.ladle(&["judge", "a.rs"]).exits(0);

    scratch.write("test/1.out", "YES\n1 2\n");
    scratch.ladle(&["judge", "a.rs"]).exits(1).stdout_has("`ladle new a.rs --several-answers`");
    scratch.ladle(&["new", "a.rs", "--several-answers"]).exits(0);
    scratch.ladle(&["judge", "a.rs"]).exits(2).stdout_has("a checker is needed");
    let settings = "# mine\nignore_case = true # so far\nseveral_answers = true\n";
    assert_eq!(scratch.read("a.problem.toml"), settings);
}

#[test]
fn a_flag_for_one_loose_file_changes_no_other_verdict() {
    let scratch = Scratch::empty();
    let solution = "fn main() { println!(\"2\\n1\"); }";
    scratch.write("a.rs", solution).write("test/1.in", "").write("test/1.out", "1\n2\n");
    scratch.ladle(&["new", "a.rs", "--order", "any"]).exits(0);
    scratch.write("-$b.rs", solution).ladle(&["judge", "a.rs"]).exits(0);
    scratch.ladle(&["new", "a.rs", "--checker"]).exits(0).stdout_has("Created a_check.rs");
    scratch.ladle(&["judge", "a.rs"]).exits(2).stdout_has("a_check.rs failed");
    scratch.ladle(&["judge", "./-$b.rs"]).exits(1).stdout_has("`ladle new './-$b.rs' --order any`");
    assert!(!scratch.root().join("problem.toml").exists());
    assert!(!scratch.root().join("target").exists());
}

#[test]
fn no_order_is_hinted_at_where_yes_and_no_have_changed_places() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", "fn main() { println!(\"NO\\nYES\"); }");
    scratch.write("test/1.in", "").write("test/1.out", "YES\nNO\n");
    let ran = scratch.ladle(&["judge", "a.rs"]).exits(1);
    assert!(!ran.stdout.contains("order") && !ran.stdout.contains("ladle new"), "{ran:?}");
}

#[test]
fn a_fixed_order_brings_back_the_sites_comparison() {
    let scratch = Scratch::empty();
    let settings = "solutions/p/problem.toml";
    scratch.write("solutions/p/main.rs", "");
    scratch.write(settings, "# above\ncompare = 'exact' # beside\nsite = 'boj'\n");
    scratch.ladle(&["new", "p", "--order", "any"]).exits(0).stdout_has("in place of \"exact\"");
    scratch
        .ladle(&["new", "p", "--order", "fixed"])
        .exits(0)
        .stdout_has("the default is \"lines\"");
    assert_eq!(scratch.read(settings), "# above\n# beside\nsite = 'boj'\n");
}

#[test]
fn these_flags_take_the_start_of_a_name() {
    let scratch = Scratch::empty();
    scratch.write("solutions/grid-paths/main.rs", "").write("solutions/grid-sums/main.rs", "");
    scratch
        .ladle(&["new", "grid-p", "--ignore-case"])
        .exits(0)
        .stdout_has("grid-paths/problem.toml");
    scratch.ladle(&["new", "grid", "--one-answer"]).exits(2).stderr_has("grid-paths or grid-sums");
    scratch.ladle(&["new", "soup", "--several-answers"]).exits(0).stdout_has("soup/main.rs");
}
