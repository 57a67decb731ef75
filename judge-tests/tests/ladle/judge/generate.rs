//! `gen`: what it prints and what it saves. The solution never compiles here.

use judge_tests::Scratch;

use super::{case, problem};

/// It has only three inputs of each size.
const GENERATOR: &str = "import sys\nprint(int(sys.argv[1]) % 3, sys.argv[2])";

fn unfinished() -> Scratch {
    let scratch = problem("fn main() { let x = ", "", &[]);
    scratch.write("solutions/p/gen.py", GENERATOR);
    scratch
}

#[test]
fn it_prints_just_what_the_generator_prints() {
    let scratch = problem("fn main() { let x = ", "", &[]);
    scratch.ladle(&["gen", "p"]).exits(2).stderr_has("`new p --gen` starts one");
    let generator = r#"fn main() {
        print!("{}\r\n\x1b", std::env::args().skip(1).collect::<Vec<_>>().join(" "));
    }"#;
    scratch.write("solutions/p/gen.rs", generator);
    assert_eq!(scratch.ladle(&["gen", "p"]).exits(0).stdout, "1 10\r\n\x1b");
    let ran = scratch.ladle(&["gen", "p", "--seed", "0", "--size", "7"]).exits(0);
    assert_eq!(ran.stdout, "0 7\r\n\x1b");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn it_saves_only_new_inputs_and_over_nothing() {
    let scratch = unfinished();
    scratch.write("solutions/p/brute.py", "print(sum(map(int, input().split())))");
    scratch.write(&case("gen-1.in"), "\u{feff}2 10\r\n");
    let ran = scratch.ladle(&["gen", "p", "--save", "2"]).exits(0);
    ran.stdout_has("Saved 2 cases").stdout_has("with 2 answers: gen-2 to gen-3");
    let read = |name| scratch.read(&case(name)).replace('\r', "");
    assert_eq!(
        ["gen-1.in", "gen-2.in", "gen-2.out", "gen-3.in", "gen-3.out"].map(read),
        ["\u{feff}2 10\n", "1 10\n", "11\n", "0 10\n", "10\n"]
    );
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn an_answer_that_is_not_sure_is_not_saved() {
    let scratch = unfinished();
    let save = || scratch.ladle(&["gen", "p", "--save", "1"]).exits(0).stdout_has("with no answer");
    scratch.write("solutions/p/brute.py", "exit(5)");
    save().stderr_has("brute.py failed: exit status 5");
    scratch.write("solutions/p/brute.py", "print(0)");
    scratch.write(&case("1.in"), "1 1\n").write(&case("1.out"), "2\n");
    save().stderr_has("gets case `1` wrong");
    std::fs::remove_file(scratch.root().join("solutions/p/brute.py")).unwrap();
    scratch.write("solutions/p/brute.rs", scratch.read("solutions/p/main.rs"));
    save().stderr_has("is a copy of the solution");
    assert!((1..=3).all(|nth| !scratch.root().join(case(&format!("gen-{nth}.out"))).exists()));
}

#[test]
fn it_stops_when_the_generator_has_no_more() {
    let scratch = problem("", "", &[]);
    scratch.write("solutions/p/gen.rs", "fn main() { println!(\"1\") }");
    let ran = scratch.ladle(&["gen", "p", "--save", "3"]).exits(0);
    ran.stdout_has("Saved 1 case ").stderr_has("gave only 1 new input");
}
