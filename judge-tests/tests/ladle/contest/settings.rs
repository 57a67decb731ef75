//! `problem.toml` and `ladle.toml` as people mistype them.

use judge_tests::{Ran, Scratch};

const PROBLEM: &str = "solutions/p/problem.toml";

fn listed(file: &str, toml: &str) -> Ran {
    Scratch::empty().write("solutions/p/main.rs", "").write(file, toml).ladle(&["list"])
}

#[test]
fn a_misspelt_value_is_spelt_out() {
    for (written, meant) in [
        ("time_limit = 2s", r#"time_limit = "2s""#),
        ("time_limit: 2s", r#"time_limit = "2s""#),
        ("compare = tokens  # usual", r#"compare = "tokens""#),
        ("ignore_case = True", "ignore_case = true"),
        ("tolerance = '1e-6'", "tolerance = 1e-6"),
        ("tolerance = 10^-6", "tolerance = 1e-6"),
        ("tolerance = .001", "tolerance = 0.001"),
        ("site = \"cf\",", r#"site = "cf""#),
    ] {
        let ran = listed(PROBLEM, &format!("title = 'A'\n{written}\nfirst_k = false")).exits(2);
        ran.stderr_has(&format!("problem.toml:2: write this as `{meant}`"));
        listed(PROBLEM, meant).exits(0);
    }
    listed("ladle.toml", "[sites.cf]\nrustc = 1.80")
        .exits(2)
        .stderr_has(r#":2: write this as `rustc = "1.80"`"#);
}

#[test]
fn a_setting_that_would_mislead_is_refused_at_its_line() {
    for (written, why) in [
        ("tolerance = 1e6", "this would accept nearly any number"),
        ("rel_tolerance = 6", "this would accept nearly any number"),
        ("time_limit = 2", "expected a time"),
        ("url = '1008'", "`1008` is not the address of a web page"),
        ("site = 'codeforcs'", "unknown site `codeforcs`; did you mean `codeforces`?"),
    ] {
        listed(PROBLEM, &format!("\n{written}"))
            .exits(2)
            .stderr_has(&format!("problem.toml:2: {why}"));
    }
    listed(PROBLEM, "abs_tolerance = 5").exits(0);
}

#[test]
fn a_file_that_notepad_misnamed_is_not_passed_over() {
    for file in [PROBLEM, "ladle.toml"] {
        listed(&format!("{file}.txt"), "").exits(2).stderr_has(&format!("rename it to {file}"));
    }
}
