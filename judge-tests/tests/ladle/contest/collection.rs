//! `new` and `judge` on the problems of a collection.

use std::fs;

use judge_tests::{Ran, Scratch};

/// Like testlib, it has globals, members that are defined outside their class, and a macro to set.
const TESTLIB: &str = r#"#ifndef TESTLIB_H
#define TESTLIB_H
#include <cstdio>
#ifndef WORDS
#define WORDS "the sums differ"
#endif
struct Stream { FILE *file; int sum(); };
Stream ouf, ans;
int Stream::sum() { int sum = 0, n; while (fscanf(file, "%d", &n) == 1) sum += n; return sum; }
void start(char **files) { ouf.file = fopen(files[2], "r"); ans.file = fopen(files[3], "r"); }
int reject() { fputs(WORDS, stderr); return 1; }
#endif
"#;

const CHECKER: &str = r#"#include "testlib.h"
int main(int, char **files) { start(files); return ouf.sum() == ans.sum() ? 0 : reject(); }
"#;

/// Problem 1005 asks for any two numbers with a given sum, and 1006 has neither samples nor a checker.
fn collection() -> Scratch {
    let scratch = Scratch::with_algo();
    let metadata =
        "title: \"두 수\"\ntimeLimitMs: 1500\nmemoryLimitMb: 128\nisSpecialJudge: true\n";
    scratch
        .write("ladle.toml", "collections = ['my clone']\n[sites.boj]\nopt_level = 0\n")
        .write("my clone/third_party/testlib/testlib.h", TESTLIB)
        .write("my clone/testcase/boj/1005/metadata.yaml", metadata)
        .write("my clone/testcase/boj/1005/checker.cpp", CHECKER)
        .write("my clone/testcase/boj/1005/correct.py", "print(0, input())")
        .write("my clone/testcase/boj/1005/sample_1.in", "5\r\n")
        .write("my clone/testcase/boj/1005/sample_1.out", "2 3\r\n")
        .write("my clone/testcase/boj/1006/metadata.yaml", metadata);
    scratch
}

fn printing(scratch: &Scratch, output: &str) {
    scratch.write("solutions/boj/1005/main.rs", format!("fn main() {{ println!({output:?}) }}"));
}

#[test]
fn each_way_to_name_a_problem_gives_its_title_limits_and_samples() {
    for (words, name) in [
        (&["boj/1005"][..], "boj/1005"),
        (&["https://www.acmicpc.net/problem/1005"], "baekjoon/1005"),
        (&["dp/1005", "--for", "boj"], "dp/1005"),
    ] {
        let scratch = collection();
        let started = scratch.ladle(&[&["new"], words].concat()).exits(0);
        started.stdout_has("두 수  1 sample  the collection's checker");
        let settings = scratch.read(&format!("solutions/{name}/problem.toml"));
        for line in ["problem/1005\"", "time_limit = \"1.5s\"", "memory_limit = \"128MB\""] {
            assert!(settings.contains(line), "{settings}");
        }
        assert_eq!(scratch.read(&format!("judge-tests/cases/{name}/1.out")), "2 3\n");
    }
}

#[test]
fn a_bare_number_is_filled_in_once_its_site_is_named() {
    let scratch = collection();
    scratch.ladle(&["new", "1005"]).exits(0).stderr_has("`ladle new 1005 --for boj` fills it in");
    scratch.write("solutions/1005/main.rs", "// mine");
    scratch.ladle(&["new", "1005", "--for", "boj"]).exits(0).stdout_has("두 수  1 sample");
    assert_eq!(scratch.read("solutions/1005/main.rs"), "// mine");
}

#[test]
fn an_import_gets_the_checker_and_the_users_own_comparison_is_left_alone() {
    let scratch = collection();
    let sent = r#"{"name": "Sum", "url": "https://www.acmicpc.net/problem/1005", "timeLimit": 3000,
        "tests": [{"input": "9\n", "output": "4 5\n"}]}"#;
    let imported = scratch.write("sent.json", sent).ladle(&["import", "sent.json"]).exits(0);
    imported.stdout_has("Sum  1 sample  the collection's checker");
    let settings = scratch.read("solutions/baekjoon/1005/problem.toml");
    assert!(
        settings.contains("\"3s\"") && settings.contains("several_answers = true"),
        "{settings}"
    );

    scratch.write("solutions/own/1005/main.rs", "");
    scratch.write("solutions/own/1005/problem.toml", "site = 'boj'\ntolerance = 1e-6\n");
    scratch.ladle(&["new", "own/1005"]).exits(0).stdout_has("두 수  1 sample\n");
    assert!(!scratch.read("solutions/own/1005/problem.toml").contains("several_answers"));
}

#[test]
fn what_the_collection_lacks_is_said() {
    let scratch = collection();
    let started = scratch.ladle(&["new", "boj/1006"]).exits(0);
    started.stderr_has("the collection has no samples").stderr_has("needs a checker");
    scratch.write("my clone/testcase/boj/1008/metadata.yaml", "timeLimitMs: 0");
    scratch.ladle(&["new", "boj/1008"]).exits(0).stderr_has("set time_limit in problem.toml");
    scratch.ladle(&["new", "boj/1007"]).exits(0).stderr_has("no collection has it");
    scratch.write("ladle.toml", "collections = ['gone']");
    scratch.ladle(&["new", "boj/1005"]).exits(0).stderr_has("ladle.toml:1: the collection gone");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn its_checker_judges_and_without_it_another_answer_is_undecided() {
    let scratch = collection();
    let verdict = |ran: &Ran| ran.json()["problems"][0]["cases"][0]["verdict"].clone();
    let judge = || scratch.ladle(&["judge", "1005", "--json"]);
    scratch.ladle(&["new", "boj/1005"]).exits(0);
    printing(&scratch, "1 1");
    assert_eq!(verdict(&judge().exits(1).stdout_has("the sums differ")), "WA");
    printing(&scratch, "1 4");
    assert_eq!(verdict(&judge().exits(0)), "AC");

    let checker = "my clone/testcase/boj/1005/checker.cpp";
    scratch.write(checker, "int main() { return 1; }");
    assert_eq!(verdict(&judge().exits(2).stdout_has("does not accept the answer either")), "FAIL");
    // This one compiles only as C++20.
    scratch.write(checker, format!("{CHECKER}static_assert(__cplusplus <= 202002);"));
    assert_eq!(verdict(&judge().exits(0)), "AC");

    let mut without_compiler = scratch.command();
    without_compiler.env("CXX", "no-such-compiler").args(["judge", "1005", "--json"]);
    let judged = Ran::of(&mut without_compiler, b"").stdout_has("no C++ compiler was found");
    assert_eq!(verdict(&judged), "RAN");
    fs::rename(scratch.root().join("my clone"), scratch.root().join("moved")).unwrap();
    assert_eq!(verdict(&judge().stdout_has("my clone does not exist")), "RAN");
    scratch.write("ladle.toml", "[sites.boj]\nopt_level = 0\n");
    assert_eq!(verdict(&judge()), "RAN");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn references_in_rust_and_c_are_built_and_a_broken_one_shows_nothing_of_its_source() {
    let scratch = collection();
    // `class` is a name only in C, and the macro is the site's.
    let in_c = "#include <stdio.h>\nint main() { int class = ONLINE_JUDGE; printf(\"%d\\n\", class + 6); }";
    for (name, text) in [
        ("testcase_1.txt", "1\n"),
        ("correct_1.cpp", "int main() { the_secret; }"),
        ("correct_2.rs", "fn main() { the_secret }"),
        ("correct_3.rs", "fn main() { panic!(\"the_secret\") }"),
        ("correct_4.java", "the_secret"),
        ("correct_5.c", in_c),
    ] {
        scratch.write(&format!("my clone/testcase/boj/1007/{name}"), text);
    }
    scratch.ladle(&["new", "boj/1007"]).exits(0);
    scratch.write("solutions/boj/1007/main.rs", "fn main() { println!(\"0\") }");
    let ran = scratch.ladle(&["stress", "1007", "--events"]).exits(1);
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("secret"), "{}", ran.stdout);
    ran.stdout_has("correct_1.cpp does not compile").stdout_has("correct_2.rs does not compile");
    assert_eq!(scratch.read("judge-tests/cases/boj/1007/stress-1.out").trim(), "7");
}

/// The compiler is g++ behind a script that notes its arguments.
#[test]
#[cfg(unix)]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn testlib_is_compiled_once_but_for_a_program_that_sets_its_macros() {
    let scratch = collection();
    let compiler = scratch.stand_in("cxx", r#"echo "$@" >>"$0.log"; exec g++ "$@""#);
    scratch.ladle(&["new", "boj/1005"]).exits(0);
    scratch.write("solutions/boj/1005/problem.toml", "checker = 'check.cpp'");
    printing(&scratch, "1 1");
    for (start, words) in [
        ("", "the sums differ"),
        ("// a\n", "the sums differ"),
        ("#define WORDS \"mine\"\n", "mine"),
    ] {
        scratch.write("solutions/boj/1005/check.cpp", format!("{start}{CHECKER}"));
        let mut judge = scratch.command();
        judge.env("CXX", &compiler).args(["judge", "1005"]);
        Ran::of(&mut judge, b"").exits(1).stdout_has(&format!("checker: {words}"));
    }
    let log = fs::read_to_string(compiler.with_extension("log")).unwrap();
    let count = |file| log.lines().filter(|line| line.contains(file)).count();
    assert_eq!(["testlib.cpp", "check.cpp", "testlib.o "].map(count), [1, 3, 2], "{log}");
}
