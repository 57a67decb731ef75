use std::fs;

use judge_tests::{Ran, Scratch, own_binary};

use super::stand_ins::{ECHO, solved};

const CODEFORCES: &str = "https://codeforces.com/contest/1543/problem/C";
const PASTED: &str = "judge-tests/saved/submissions/p.rs";

/// With no clipboard, the bundle goes to [`PASTED`].
fn submit(scratch: &Scratch, options: &[&str]) -> Ran {
    let mut command = scratch.command();
    Ran::of(
        command.env("BROWSER", own_binary("stand-in-window")).args(["submit", "p"]).args(options),
        b"",
    )
}

#[track_caller]
fn assert_nothing_was_handed_in(scratch: &Scratch) {
    assert!(!scratch.root().join("visited").exists() && !scratch.root().join(PASTED).exists());
}

#[test]
fn each_site_gets_its_form_and_its_language() {
    let scratch = solved("");
    for (page, form, advice) in [
        (CODEFORCES, "https://codeforces.com/contest/1543/submit/C", "Pick Rust 2021, paste"),
        ("www.acmicpc.net/problem/1008", "https://www.acmicpc.net/submit/1008", "Pick Rust 2021"),
        (
            "atcoder.jp/contests/c/tasks/c_a",
            "https://atcoder.jp/contests/c/submit?taskScreenName=c_a",
            "Pick Rust, paste",
        ),
        (
            "cses.fi/problemset/task/1068",
            "https://cses.fi/problemset/submit/1068/",
            "upload judge-tests/saved/submissions/p.rs",
        ),
        ("open.kattis.com/problems/a", "https://open.kattis.com/problems/a/submit", "Pick Rust,"),
        ("judge.yosupo.jp/problem/a", "https://judge.yosupo.jp/problem/a", "Pick Rust,"),
        ("http://oj.test/?p=$(id)&q=`id`", "http://oj.test/?p=$(id)&q=`id`", "Pick Rust 20"),
    ] {
        scratch.write("solutions/p/problem.toml", format!("url = '{page}'")).write("visited", "");
        submit(&scratch, &[]).exits(0).stdout_has(&format!("Opened {form}\n")).stdout_has(advice);
        assert_eq!(scratch.read("visited"), format!("{form}\n"));
        assert!(scratch.read(PASTED).contains(ECHO));
    }
}

#[test]
fn leetcode_gets_the_class_alone() {
    let scratch = solved("https://leetcode.com/problems/same/");
    let class = "impl Solution {\n    pub fn same(n: i32) -> i32 { n }\n}\n";
    scratch.write("solutions/p/main.rs", format!("struct Solution;\n{class}fn main() {{}}\n"));
    submit(&scratch, &["--no-open"])
        .exits(0)
        .stdout_has("Open https://leetcode.com/problems/same/");
    let pasted = scratch.read(PASTED);
    assert!(pasted.contains(class) && !pasted.contains("fn main"), "{pasted}");
    assert!(!scratch.root().join("visited").exists());
}

#[test]
fn a_failing_solution_needs_force() {
    let scratch = solved(CODEFORCES);
    scratch.write("judge-tests/cases/p/1.out", "8\n");
    submit(&scratch, &[]).exits(1).stderr_has("not submitted, as it gets WA here; --force");
    assert_nothing_was_handed_in(&scratch);
    submit(&scratch, &["--force"]).exits(0).stderr_has("despite WA");
    assert!(scratch.read(PASTED).contains(ECHO));
}

#[test]
fn an_overflow_that_passes_the_samples_is_caught() {
    let scratch = solved(CODEFORCES);
    let wraps =
        "fn main() {\n    let n = std::hint::black_box(8_u8);\n    println!(\"{}\", n + 255);\n}";
    scratch.write("solutions/p/main.rs", wraps);
    scratch.ladle(&["judge", "p"]).exits(0);
    submit(&scratch, &[]).exits(1).stdout_has("overflow at solutions/p/main.rs:3");
    assert_nothing_was_handed_in(&scratch);
}

#[test]
fn the_size_is_checked() {
    let scratch = solved(CODEFORCES);
    scratch.write("ladle.toml", "[sites.cf]\nsource_limit = '20B'");
    submit(&scratch, &[]).exits(1).stderr_has("at most 20\nnot submitted; --force");
    assert_nothing_was_handed_in(&scratch);
    submit(&scratch, &["--force"]).exits(0).stderr_has("despite");
}

#[test]
fn the_compiler_version_is_checked() {
    let scratch = solved(CODEFORCES);
    scratch.write("ladle.toml", "[sites.cf]\nrustc = '1.75'");
    scratch.write("solutions/p/main.rs", "fn main() { println!(\"{}\", 49_u64.isqrt()); }");
    submit(&scratch, &[])
        .exits(1)
        .stderr_has("isqrt")
        .stderr_has("has Rust 1.75\nnot submitted; --force");
    assert_nothing_was_handed_in(&scratch);
    submit(&scratch, &["--force"]).exits(0).stderr_has("despite").stderr_has("isqrt");
    assert!(scratch.read(PASTED).contains("isqrt"));
}

#[test]
fn what_was_not_compared_is_called_untested() {
    let scratch = solved(CODEFORCES);
    fs::remove_file(scratch.root().join("judge-tests/cases/p/1.out")).unwrap();
    submit(&scratch, &["--cph"])
        .exits(2)
        .stderr_has("no output was compared with an answer; --force");
    assert_nothing_was_handed_in(&scratch);
    submit(&scratch, &[]).exits(0).stderr_has("it is untested");
}

#[test]
fn another_site_does_not_get_the_pages_form() {
    let ran =
        submit(&solved(CODEFORCES), &["--for", "boj"]).exits(0).stderr_has("no form is known");
    assert!(!ran.stdout.contains("codeforces"), "{ran:?}");
}

#[test]
fn inside_its_folder_a_baekjoon_problem_needs_neither_name_nor_address() {
    let scratch = Scratch::empty();
    scratch.write("ladle.toml", "default_site = 'boj'").write("solutions/1008/main.rs", ECHO);
    let mut command = scratch.command();
    let ran =
        Ran::of(command.current_dir(scratch.root().join("solutions/1008")).arg("submit"), b"");
    ran.exits(0).stderr_has("no browser opened").stdout_has("Open https://acmicpc.net/submit/1008");
}

#[test]
fn the_file_is_named_and_a_helper_needs_force() {
    let scratch = solved(CODEFORCES);
    let submit = |file: &str, force: &[&str]| {
        let path = format!("solutions/p/{file}");
        let mut command = scratch.write(&path, ECHO).command();
        Ran::of(command.args(["submit", &path]).args(force), b"")
    };
    for (file, role) in
        [("brute.rs", "brute force"), ("gen.rs", "generator"), ("check.rs", "checker")]
    {
        submit(file, &[])
            .exits(2)
            .stderr_has(&format!("solutions/p/{file} is the {role}"))
            .stderr_has("--force");
    }
    scratch.write("solutions/p/problem.toml", "interactor = './jury.rs'");
    submit("jury.rs", &[]).exits(2).stderr_has("is the interactor");
    assert_nothing_was_handed_in(&scratch);
    scratch.write("solutions/p/problem.toml", "");
    submit("brute.rs", &["--force"]).exits(0).stderr_has("Handing in solutions/p/brute.rs");
    submit("faster.rs", &[]).exits(0).stderr_has("Handing in solutions/p/faster.rs");
    scratch.ladle(&["bundle", "solutions/p/brute.rs"]).stderr_has("solutions/p/brute.rs: ");
}

#[test]
fn another_answer_goes_to_the_form_with_a_warning() {
    let scratch = solved("");
    scratch
        .write("solutions/p/problem.toml", format!("url = '{CODEFORCES}'\nseveral_answers = true"));
    scratch.write("judge-tests/cases/p/1.out", "8\n");
    submit(&scratch, &["--no-open"]).exits(0).stderr_has("it is untested: an output differs");
    submit(&scratch, &["--cph"]).exits(2).stderr_has("not submitted, as an output differs");
}
