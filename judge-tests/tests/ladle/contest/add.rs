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
    add(&scratch, &["--split", "---"], "\u{feff}1 2\r\n---\r\n0.5").exits(0).says("Added case 1");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.in"), "1 2\n");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.out"), "0.5\n");
    add(&scratch, &[], "a\n---\nb\n").exits(0).says("no answer");
    assert_eq!(scratch.read("judge-tests/cases/soup/2.in"), "a\n---\nb\n");
}

#[test]
fn an_answer_can_follow_but_is_never_replaced() {
    let scratch = with_soup();
    add(&scratch, &[], "1\n").exits(0);
    scratch.write("solutions/soup/answer.txt", "2\n");
    add(&scratch, &["--answer", "answer.txt"], "1").exits(0).says("the answer of case 1");
    add(&scratch, &["--split", "="], "1\n=\n2").exits(0).says("Already there");
    add(&scratch, &["--split", "="], "1\n=\n3").exits(2).says("another answer");
    assert_eq!(scratch.read("judge-tests/cases/soup/1.out"), "2\n");
}

#[test]
fn what_is_unclear_adds_nothing() {
    let scratch = with_soup();
    add(&scratch, &[], "\n").exits(2).says("the input is empty");
    add(&scratch, &["--split", "-"], "1\n-\n2\n-\n").exits(2).says("lines 2 and 4");
    add(&scratch, &["--answer", "-"], "1").exits(2).says("--split");
    add(&scratch, &["--paste"], "").exits(2).says("cannot read the clipboard");
    assert!(!scratch.root().join("judge-tests").exists());
}

#[test]
fn an_interactive_case_is_not_told_to_get_an_answer() {
    let scratch = Scratch::empty();
    scratch.ladle(&["new", "p", "--starter", "interactive"]).exits(0);
    let ran = Ran::of(scratch.command().args(["add", "p"]), b"5\n").exits(0).says("Added case 1");
    assert_eq!(ran.stderr, "");
}
