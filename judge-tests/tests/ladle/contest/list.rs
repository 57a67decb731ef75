use judge_tests::Scratch;
use serde_json::json;

use super::stand_ins::{ECHO, solved};

const URL: &str = "https://acmicpc.net/problem/1008";

#[test]
fn it_shows_sites_cases_and_verdicts() {
    let scratch = solved(URL);
    scratch.write("solutions/연습/q/main.rs", "fn main() {}");
    scratch.write("solutions/연습/q/problem.toml", r#"title = "A.\n수프""#);
    scratch.ladle(&["judge", "p"]).exits(0);
    assert_eq!(
        scratch.ladle(&["list"]).exits(0).stdout,
        "VERDICT  CASES  SITE      PROBLEM\n\
         AC           1  baekjoon  p\n\
         -            0  -         연습/q  A. 수프\n"
    );
    let row = json!({
        "name": "p", "title": null, "site": "baekjoon", "url": URL,
        "cases": 1, "verdict": "AC", "outdated": false,
    });
    assert_eq!(scratch.ladle(&["list", "P", "--json"]).json(), json!({"problems": [row]}));
    assert_eq!(scratch.ladle(&["list", "--names"]).stdout, "p\n연습/q\n");
}

#[test]
fn a_verdict_is_outdated_by_what_it_rests_on() {
    let scratch = solved(URL);
    let outdated = || scratch.ladle(&["list", "--json"]).json()["problems"][0]["outdated"].clone();
    for path in ["solutions/p/main.rs", "solutions/p/problem.toml", "judge-tests/cases/p/1.in"] {
        scratch.ladle(&["judge", "p"]).exits(0);
        assert_eq!(outdated(), false);
        scratch.write(path, scratch.read(path) + "\n");
        assert_eq!(outdated(), true, "{path}");
    }
    scratch.ladle(&["list"]).stdout_has("AC outdated");
}

#[test]
fn a_broken_problem_hides_no_other() {
    let scratch = solved(URL);
    scratch.write("solutions/a/main.rs", "").write("solutions/a/problem.toml", "\nsite = 1");
    let ran = scratch.ladle(&["list", "--json"]).exits(2).stderr_has("solutions/a/problem.toml:2");
    let problems = &ran.json()["problems"];
    assert!(problems[0]["error"].is_string() && problems[1]["cases"] == 1, "{ran:?}");
}

#[test]
fn an_empty_workspace_is_no_fault() {
    let scratch = Scratch::empty();
    scratch.ladle(&["list"]).exits(0).stderr_has("no problems");
    assert_eq!(scratch.ladle(&["list", "--json"]).json(), json!({"problems": []}));
}

#[test]
fn a_verdict_is_outdated_by_a_manifest_but_not_by_a_new_problem() {
    let scratch = Scratch::empty();
    scratch.ladle(&["new", "p"]).exits(0);
    scratch.write("solutions/p/main.rs", ECHO).write(".cargo/config.toml", "");
    let outdated =
        || scratch.ladle(&["list", "p", "--json"]).json()["problems"][0]["outdated"].clone();
    let manifest = scratch.read("solutions/Cargo.toml");
    for (path, text) in [
        ("solutions/Cargo.toml", manifest.replace("2021", "2018")),
        (".cargo/config.toml", "[env]\nA = '1'".to_owned()),
    ] {
        scratch.ladle(&["judge", "p"]).stdout_has("RAN");
        scratch.ladle(&["new", &format!("x{}", path.len())]).exits(0);
        assert_eq!(outdated(), false);
        scratch.write(path, text);
        assert_eq!(outdated(), true, "{path}");
    }
}

#[test]
fn a_verdict_for_another_site_is_not_the_problems_own() {
    let scratch = solved(URL);
    scratch.write("solutions/p/main.rs", "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"7\") } }");
    scratch.ladle(&["judge", "p"]).exits(1);
    scratch.ladle(&["judge", "p", "--for", "cf"]).exits(0);
    assert_eq!(scratch.ladle(&["list", "--json"]).json()["problems"][0]["verdict"], "WA");
}
