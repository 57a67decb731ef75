//! Projects of cargo-compete and CPH, used where they lie.

use judge_tests::{Ran, Scratch};
use serde_json::{Value, json};

use super::ladle_in;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

const MANIFEST: &str = r#"[package]
name = "abc096"
version = "0.1.0"
edition = "2018"

[package.metadata.cargo-compete.bin]
abc096-a = { alias = "a", problem = "https://atcoder.jp/contests/abc096/tasks/abc096_a" }
b = { name = "abc096-b", problem = { url = "https://atcoder.jp/contests/abc096/tasks/arc097_a" } }

[[bin]]
name = "abc096-a"
path = "src/bin/first.rs"
"#;

/// Problem `a` has this suite, and `b` one case that it passes.
fn compete(suite: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("compete.toml", "").write("abc096/Cargo.toml", MANIFEST);
    scratch.write("abc096/src/bin/first.rs", ECHO).write("abc096/src/bin/abc096-b.rs", ECHO);
    scratch.write("abc096/testcases/a.yml", format!("---\ntype: Batch\n{suite}"));
    scratch
        .write("abc096/testcases/b.yml", "type: Batch\nmatch: Lines\ncases: [{in: 007, out: 007}]");
    scratch
}

fn verdicts(ran: Ran) -> String {
    let document = ran.json();
    let cases = document["problems"][0]["cases"].as_array().unwrap().iter();
    let shown = |case: &Value| format!("{} {}", case["name"], case["verdict"]).replace('"', "");
    cases.map(shown).collect::<Vec<_>>().join(", ")
}

#[test]
fn aliases_and_addresses_are_known_from_inside_and_outside_a_package() {
    let scratch = compete(
        "match: Lines\ncases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      1\n",
    );
    for (folder, typed) in [("", "abc096/a"), ("abc096", "a"), ("abc096/src", "abc096-a")] {
        ladle_in(&scratch, folder, &["judge", typed]).exits(0).stdout_has("AC   abc096/a: 1 case");
    }
    for (folder, arguments) in
        [("", &["judge"][..]), ("", &["judge", "abc096"]), ("abc096", &["judge"])]
    {
        ladle_in(&scratch, folder, arguments).exits(0).stdout_has("2 problems");
    }
    assert_eq!(scratch.ladle(&["run", "b", "--case", "case1"]).exits(0).stdout, "007\n");
    let submitted = scratch.ladle(&["submit", "abc096/src/bin/abc096-b.rs", "--no-open"]).exits(0);
    submitted.stdout_has("atcoder.jp/contests/abc096/submit?taskScreenName=arc097_a");

    let state = || scratch.ladle(&["list", "--json"]).json()["problems"][0].clone();
    assert_eq!((&state()["cases"], &state()["outdated"]), (&json!(1), &json!(false)));
    scratch.write("abc096/testcases/a.yml", "type: Interactive");
    assert_eq!(state()["outdated"], true);
    scratch.ladle(&["judge", "abc096/a"]).exits(2).stdout_has("without an interactor");
    assert_eq!(scratch.read("abc096/Cargo.toml"), MANIFEST);
}

#[test]
fn a_suites_rule_and_further_files_are_used() {
    let cases = "cases:\n- {name: near, in: '0.50', out: '0.5001'}\n- {name: ../x, in: 1 2, out: \"1\\n2\"}\n\
                 - {name: open, in: '1', out: ~}\n\
                 extend:\n- {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}\n";
    for (rule, wanted) in [
        ("Lines", "near WA, case2 WA, open RAN, a/big AC"),
        ("SplitWhitespace", "near WA, case2 AC, open RAN, a/big AC"),
        (
            "\n  Float:\n    relative_error: ~\n    absolute_error: 1e-3",
            "near AC, case2 AC, open RAN, a/big AC",
        ),
    ] {
        let scratch = compete(&format!("timelimit: 1s 500ms\nmatch: {rule}\n{cases}"));
        scratch
            .write("abc096/testcases/a/in/big.txt", "9")
            .write("abc096/testcases/a/out/big.txt", "9");
        assert_eq!(verdicts(scratch.ladle(&["judge", "abc096/a", "--json"])), wanted);
    }
}

#[test]
#[cfg_attr(any(windows, not(has = "bash")), ignore = "needs bash, and not WSL's")]
fn a_suites_checker_decides() {
    let rule = r#"match: {Checker: {cmd: 'test "$(cat "$ACTUAL_OUTPUT")" -lt "$(cat "$EXPECTED_OUTPUT")"', shell: Bash}}"#;
    let scratch = compete(&format!("{rule}\ncases: [{{in: 1, out: 2}}, {{in: 2, out: 2}}]"));
    assert_eq!(verdicts(scratch.ladle(&["judge", "abc096/a", "--json"])), "case1 AC, case2 WA");
    // It runs at the workspace's root. One that accepts anything vouches for nothing.
    let rule = "match: {Checker: {cmd: test -f Cargo.toml}}";
    let scratch = compete(&format!("{rule}\ncases: [{{in: 1, out: 1}}, {{in: 2, out: 3}}]"));
    assert_eq!(verdicts(scratch.ladle(&["judge", "abc096/a", "--json"])), "case1 AC, case2 FAIL");
    let scratch = compete("match: {Checker: {cmd: no-such-checker}}\ncases: [{in: 1, out: 1}]");
    assert_eq!(verdicts(scratch.ladle(&["judge", "abc096/a", "--json"])), "case1 FAIL");
}

#[test]
fn the_suite_is_where_compete_toml_says() {
    let scratch = compete("");
    scratch.write("compete.toml", "test-suite = './t/{{contest}}/{{ bin_name | kebabcase }}.yml'");
    scratch.ladle(&["judge", "abc096/a"]).exits(2).stderr_has("t/abc096/abc096-a.yml is missing");
    scratch.write("t/abc096/abc096-a.yml", "type: Batch\ncases: [{in: 1, out: 1}]");
    scratch.ladle(&["judge", "abc096/a"]).exits(0);
    scratch.write("compete.toml", "test-suite = '{{ contest | upcase }}.yml'");
    scratch
        .ladle(&["judge", "abc096/a"])
        .exits(2)
        .stderr_has("compete.toml:1: the cases are left out");
}

#[test]
fn what_is_broken_or_left_out_of_a_suite_is_named() {
    for (suite, said) in [
        ("cases:\n  - in: [1]\n", "abc096/testcases/a.yml:4:"),
        ("match: Fuzzy\n", "`match` must be"),
        ("timelimit: soon\n", "`soon` is no `timelimit`"),
        ("extend: [{type: Text, path: a, in: '**/*.in'}]", "needs just one `*`"),
        ("extend: [{type: SystemTestCases}]", "test cases are left out"),
        ("cases: [{in: 1, match: Exact}]", "own `match` or `timelimit` is not used"),
    ] {
        compete(suite).ladle(&["judge", "abc096/a"]).exits(2).stderr_has(said);
    }
}

fn cph(changes: Value) -> Scratch {
    let mut stored = json!({
        "name": "A. Watermelon", "group": "Round 4", "url": "https://codeforces.com/contest/4/problem/A",
        "interactive": false, "memoryLimit": 64, "timeLimit": 1000, "srcPath": "c:\\old\\A_Melon.rs",
        "tests": [
            {"id": 1, "input": "8\n", "output": "8\n"},
            {"id": 2, "input": "5\n", "output": ""},
            {"id": 3, "input": "", "output": ""},
        ],
    });
    stored.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let scratch = Scratch::empty();
    scratch.write("A_Melon.rs", ECHO).write("other.rs", "");
    scratch.write(".cph/.A_Melon.rs_0123456789abcdef0123456789abcdef.prob", stored.to_string());
    scratch
}

#[test]
fn cphs_cases_stand_beside_those_that_are_added() {
    let scratch = cph(json!({}));
    Ran::of(scratch.command().args(["add", "a"]), b"3\n").exits(0);
    assert_eq!(verdicts(scratch.ladle(&["judge", "--json"])), "cph/1 AC, cph/2 RAN, 1 RAN");
    scratch.ladle(&["bundle", "A_Melon.rs"]).exits(0).stderr_has("for codeforces");
    assert_eq!(scratch.ladle(&["run", "a", "--case", "1"]).exits(0).stdout, "3\n");
    assert_eq!(scratch.ladle(&["run", "a", "--case", "2"]).exits(0).stdout, "5\n");

    let by_hand = cph(json!({"name": "Local: A_Melon", "url": "/home/me/A_Melon.rs"}));
    by_hand.ladle(&["judge", "A_Melon.rs"]).exits(0);
    by_hand.write(".cph/.A_Melon.rs_ff.prob", "{\n\"tests\": 1}");
    by_hand.ladle(&["judge", "A_Melon.rs"]).exits(2).stderr_has(".A_Melon.rs_ff.prob:2:");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn cphs_checker_decides_with_or_without_an_answer() {
    let scratch = cph(json!({"customCheckerPath": "c:\\old\\odd.py"}));
    scratch.ladle(&["judge", "A_Melon.rs"]).exits(2).stderr_has("does not exist");
    let checker =
        "import sys\n_, given, got = sys.argv\nsys.exit(0 if int(open(got).read()) % 2 else 9)";
    scratch.write("odd.py", checker);
    assert_eq!(verdicts(scratch.ladle(&["judge", "--json"])), "cph/1 WA, cph/2 AC");
    scratch.write("odd.py", "import sys\nassert int(open(sys.argv[2]).read()) % 2");
    assert_eq!(verdicts(scratch.ladle(&["judge", "--json"])), "cph/1 WA, cph/2 AC");
    scratch.write("odd.py", "1 / 0");
    assert_eq!(verdicts(scratch.ladle(&["judge", "--json"])), "cph/1 FAIL, cph/2 FAIL");
}

#[test]
fn problem_toml_can_name_the_case_folder() {
    let scratch = Scratch::empty();
    scratch
        .write("solutions/p/main.rs", ECHO)
        .write("solutions/p/problem.toml", r"cases = '..\..\내 것'");
    scratch
        .write("내 것/1.in", "1")
        .write("내 것/1.out", "1")
        .write("judge-tests/cases/p/9.in", "");
    Ran::of(scratch.command().args(["add", "p"]), b"2\n").exits(0).stdout_has("내 것");
    assert_eq!(verdicts(scratch.ladle(&["judge", "p", "--json"])), "1 AC, 2 RAN");
}

#[test]
#[cfg_attr(not(has = "LADLE_OLD_RUSTC"), ignore = "needs LADLE_OLD_RUSTC")]
fn a_cargo_with_the_old_form_of_package_ids_is_understood() {
    let cargo =
        std::path::Path::new(&std::env::var_os("LADLE_OLD_RUSTC").unwrap()).with_file_name("cargo");
    let scratch = compete("");
    let mut ladle = scratch.command();
    ladle.env("CARGO", cargo).env("RUSTC", std::env::var_os("LADLE_OLD_RUSTC").unwrap());
    Ran::of(ladle.args(["bundle", "abc096/a", "--no-check"]), b"").exits(0).stdout_has("fn main");
}

#[test]
#[cfg_attr(not(has = "rustup"), ignore = "needs rustup")]
fn the_pin_of_a_rust_that_atcoder_no_longer_has_is_passed_over() {
    let scratch = compete("cases: [{in: 1, out: 1}]");
    scratch.write("rust-toolchain", "1.42.0\n");
    let mut ladle = scratch.command();
    ladle.env_remove("RUSTUP_TOOLCHAIN").env_remove("CARGO").env("RUSTUP_AUTO_INSTALL", "0");
    Ran::of(ladle.args(["judge", "abc096/a"]), b"").exits(0);
}

#[test]
fn cphs_samples_of_an_interactive_problem_are_no_cases() {
    let count = |scratch: &Scratch| {
        scratch.ladle(&["list", "--json"]).json()["problems"][0]["cases"].clone()
    };
    assert_eq!(count(&cph(json!({"interactive": true}))), 0);
    let scratch = cph(json!({}));
    scratch.write("problem.toml", "interactor = 'talk.rs'");
    assert_eq!(count(&scratch), 1);
}
