use judge_tests::{Ran, Scratch};

fn add(scratch: &Scratch, options: &[&str], stdin: &str) -> Ran {
    let mut command = scratch.command();
    command.current_dir(scratch.root().join("solutions/soup")).arg("add").args(options);
    Ran::of(&mut command, stdin.as_bytes())
}

fn with_soup() -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("solutions/soup/main.rs", "fn main() {}");
    scratch
}

#[test]
fn a_case_comes_from_stdin() {
    let scratch = with_soup();
    add(&scratch, &["--split", "---"], "\u{feff}1 2\r\n---\r\n0.5")
        .exits(0)
        .stdout_has("Added case 1");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.in"), "1 2\n");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.out"), "0.5\n");
    add(&scratch, &[], "a\n---\nb\n").exits(0).stderr_has("no answer");
    assert_eq!(scratch.read("judge-tests/cases/soup/2.in"), "a\n---\nb\n");
}

#[test]
fn an_answer_can_follow_but_is_never_replaced() {
    let scratch = with_soup();
    add(&scratch, &[], "1\n").exits(0);
    scratch.write("solutions/soup/answer.txt", "2\n");
    add(&scratch, &["--answer", "answer.txt"], "1").exits(0).stdout_has("the answer of case 1");
    add(&scratch, &["--split", "="], "1\n=\n2").exits(0).stdout_has("Already there");
    add(&scratch, &["--split", "="], "1\n=\n3").exits(2).stderr_has("another answer");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.out"), "2\n");
}

#[test]
fn neither_a_blank_nor_an_answer_is_dropped() {
    let scratch = with_soup();
    scratch.write("judge-tests/cases/soup/in/a.txt", "a\r\n");
    add(&scratch, &[], "a").exits(0).stdout_has("Already there as case a");
    add(&scratch, &[], "a \n").exits(0).stdout_has("Added case 1");
    add(&scratch, &[], "a\n\n").exits(0).stdout_has("Added case 2");
    add(&scratch, &["--split", "="], "a\n=\nb").exits(0).stdout_has("Added case 3");
    add(&scratch, &["--split", "="], "a\n=\nb ")
        .exits(2)
        .stderr_has("case `3`")
        .stderr_has("another answer");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.in"), "a \n");
    assert_eq!(scratch.read("judge-tests/cases/soup/3.out"), "b\n");
}

#[test]
fn what_is_unclear_adds_nothing() {
    let scratch = with_soup();
    add(&scratch, &[], "\n").exits(2).stderr_has("the input is empty");
    add(&scratch, &["--split", "-"], "1\n-\n2\n-\n").exits(2).stderr_has("lines 2 and 4");
    add(&scratch, &["--answer", "-"], "1").exits(2).stderr_has("--split");
    add(&scratch, &["--paste"], "").exits(2).stderr_has("cannot read the clipboard");
    assert!(!scratch.root().join("judge-tests").exists());
}

#[test]
fn an_interactive_case_is_not_told_to_get_an_answer() {
    let scratch = Scratch::empty();
    scratch.ladle(&["new", "p", "--starter", "interactive"]).exits(0);
    let ran =
        Ran::of(scratch.command().args(["add", "p"]), b"5\n").exits(0).stdout_has("Added case 1");
    assert_eq!(ran.stderr, "");
}

/// Adds a case to `file` that only a program which prints that name passes.
fn add_own(scratch: &Scratch, file: &str) -> Ran {
    scratch.write(file, format!("fn main() {{ println!({file:?}); }}"));
    let case = format!("1\n-\n{file}");
    Ran::of(scratch.command().args(["add", file, "--split", "-"]), case.as_bytes())
}

#[test]
fn loose_files_get_cases_of_their_own() {
    let scratch = Scratch::empty();
    let files = ["a.rs", "b.1.rs", "main.rs", "src/bin/a.rs", "src/bin/풀이.rs"];
    for file in files {
        assert_eq!(add_own(&scratch, file).exits(0).stdout_has("Added case 1").stderr, "");
    }
    assert_eq!(scratch.read("test/a/1.out"), "a.rs\n");
    scratch.ladle(&[&["judge"], &files[..]].concat()).exits(0).stdout_has("AC   5 problems");
}

#[test]
fn a_shared_folder_of_cases_stays_shared() {
    let scratch = Scratch::empty();
    scratch.write("test/1.in", "").write("test/1.out", "a.rs").write("b.rs", "fn main() {}");
    add_own(&scratch, "a.rs")
        .exits(0)
        .stdout_has("Added case 2 in test\n")
        .stderr_has("b.rs is judged on test too");
    scratch.ladle(&["judge", "a.rs"]).exits(0).stdout_has("2 cases");
    scratch.ladle(&["judge", "b.rs"]).exits(1).stdout_has("2 cases");
}
