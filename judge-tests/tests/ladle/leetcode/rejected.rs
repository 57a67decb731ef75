//! An output that the site has rejected is a wrong answer.

use judge_tests::Scratch;
use serde_json::json;

use super::{problem, verdicts};

const RECORD: &str = "judge-tests/cases/p/rejected.jsonl";
const MAIN: &str = "solutions/p/main.rs";

fn returning(list: &str) -> String {
    format!("impl Solution {{ pub fn f(_n: i32) -> Vec<i32> {{ vec!{list} }} }}")
}

fn reject(scratch: &Scratch, input: &str, output: &str) {
    scratch.write(RECORD, json!({"input": input, "output": output}).to_string());
}

#[test]
fn it_is_wrong_under_any_setting_and_another_output_is_not() {
    for (settings, usual) in [
        ("several_answers = true", "RAN"),
        ("order_undecided = true", "RAN"),
        ("compare = 'unordered'", "AC"),
    ] {
        let scratch = problem(&returning("[2,1,3]"), settings, &[("3", "[1,2,3]")]);
        reject(&scratch, "n = 3", "[2, 1, 3]");
        let ran = scratch.ladle(&["judge", "p"]).exits(1).stdout_has("rejected this very output");
        assert_eq!(ran.stdout.contains("may be too lax"), usual == "AC", "{ran:?}");
        assert!(!ran.stdout.contains("--order") && !ran.stderr.contains("rejected.jsonl"));

        assert_eq!(verdicts(scratch.write(MAIN, returning("[1 + 1, 1, 3]"))), "WA");
        assert_eq!(verdicts(scratch.write(MAIN, returning("[3,1,2]"))), usual);
    }
}

#[test]
fn it_goes_with_the_input_and_not_with_the_case() {
    let cases = [("3", "[1,2]"), ("4", "[1,2]")];
    let scratch = problem(&returning("[2,1]"), "several_answers = true", &cases);
    assert_eq!(verdicts(&scratch), "RAN RAN");
    let is_outdated =
        || scratch.ladle(&["list", "--json"]).json()["problems"][0]["outdated"] == true;
    assert!(!is_outdated());
    reject(&scratch, "3", "[2,1]");
    assert!(is_outdated());
    assert_eq!(verdicts(&scratch), "WA RAN");
    assert!(!is_outdated());

    scratch.write("judge-tests/cases/p/1.in", "5").write("judge-tests/cases/p/2.in", "3");
    assert_eq!(verdicts(&scratch), "RAN WA");
    scratch.ladle(&["remove", "p"]).exits(0);
    assert!(!scratch.root().join(RECORD).exists());
    scratch.ladle(&["remove", "--undo"]).exits(0);
    assert_eq!(verdicts(&scratch), "RAN WA");

    scratch.write(RECORD, "\n{\"input\": 3}");
    scratch.ladle(&["judge", "p"]).exits(2).stderr_has("rejected.jsonl:2: expected a JSON object");
}

#[test]
fn a_float_is_the_same_if_the_site_would_print_the_same() {
    let source = "impl Solution { pub fn f(n: i32) -> f64 { f64::from(n) / 3.0 } }";
    let scratch = problem(source, "tolerance = 0.01", &[("1", "0.33")]);
    reject(&scratch, "1", "0.33333");
    assert_eq!(verdicts(&scratch), "WA");
    reject(&scratch, "1", "0.33334");
    assert_eq!(verdicts(&scratch), "AC");
}
