//! Checkers and interactors, in each language and by each convention.

use judge_tests::Scratch;

use super::{Judged, PUPPET, case, fill, problem};

/// Each checker accepts any number with the answer's parity, and breaks where the answer is 0.
fn judges_parity(scratch: Scratch, file: &str, protocol: &str, checker: &str) {
    let settings = format!("checker = \"{file}\"\nchecker_protocol = \"{protocol}\"");
    let cases = [("1", "echo\n3\n", "5\r\n"), ("2", "echo\n4\n", "5\n"), ("3", "echo\n4\n", "0\n")];
    fill(&scratch, PUPPET, &settings, &cases);
    scratch.write(&format!("solutions/p/{file}"), checker).write(&case("4.in"), "echo\n4\n");
    Judged::of(&scratch, &[])
        .gave("1", "AC", "")
        .gave("2", "WA", "checker: other parity")
        .gave("3", "FAIL", &format!("the checker solutions/p/{file} failed"))
        .gave("4", "RAN", "without an answer file");
}

#[test]
fn a_rust_checker_may_use_algo() {
    let checker = r#"fn main() {
        let read = |n| algo::io::Io::from_file(std::env::args_os().nth(n).unwrap()).read::<i32>();
        let (got, expected) = (read(2), read(3));
        assert!(expected != 0);
        if (got - expected) % 2 != 0 { eprintln!("other parity"); std::process::exit(1) }
    }"#;
    let scratch = Scratch::with_algo();
    scratch.ladle(&["new", "p"]).exits(0);
    judges_parity(scratch, "check.rs", "testlib", checker);
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_cpp_checker_is_rebuilt_when_its_header_changes() {
    let checker = r#"#include <cstdio>
        #include "rule.h"
        int main(int, char** arguments) {
            FILE *output = fopen(arguments[2], "r"), *answer = fopen(arguments[3], "r");
            int got, expected;
            if (!answer || fscanf(answer, "%d", &expected) != 1 || !expected) return 3;
            if (fscanf(output, "%d", &got) == 1 && (got - expected) % MODULUS == 0) return 0;
            fputs("other parity", stderr);
            return 1;
        }"#;
    let scratch = problem(PUPPET, "checker = \"check.cpp\"", &[("2", "echo\n4\n", "5\n")]);
    scratch.write("solutions/p/check.cpp", checker);
    scratch.write("solutions/p/rule.h", "#define MODULUS 1\n");
    Judged::of(&scratch, &[]).gave("2", "AC", "");
    scratch.write("solutions/p/rule.h", "#define MODULUS 2\n");
    judges_parity(scratch, "check.cpp", "testlib", checker);
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_python_exception_is_no_wrong_answer_by_either_convention() {
    let testlib = "import sys
got, expected = (int(open(path).read()) for path in sys.argv[2:])
assert expected
if (got - expected) % 2: sys.exit('other parity')";
    let kattis = "import sys
got, expected = int(input()), int(open(sys.argv[2]).read())
assert expected
if (got - expected) % 2 == 0: sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('other parity')
sys.exit(43)";
    judges_parity(Scratch::empty(), "check.py", "testlib", testlib);
    judges_parity(Scratch::empty(), "check.py", "kattis", kattis);
}

#[test]
fn a_checker_that_cannot_be_built_is_not_the_solutions_fault() {
    let scratch = problem(PUPPET, "checker = \"check.rs\"", &[("1", "echo\n1\n", "1\n")]);
    scratch
        .ladle(&["judge", "p"])
        .exits(2)
        .stderr_has("the checker solutions/p/check.rs does not exist");
    scratch.write("solutions/p/check.rs", "fn main() { oops }");
    scratch
        .ladle(&["judge", "p"])
        .exits(2)
        .stdout_has("FAIL p")
        .stderr_has("solutions/p/check.rs:1");
}

/// It is told how to behave, says `ping`, and on hearing `pong` says `done`.
pub const SPEAKER: &str = r#"fn main() {
    let hear = || std::io::stdin().lines().next().unwrap().unwrap();
    let manner = hear();
    match &*manner {
        "unflushed" => print!("ping"),
        "wrong" => println!("pang"),
        "crash" => std::process::exit(7),
        "silent" => return,
        _ => println!("ping"),
    }
    assert_eq!(hear(), "pong");
    println!("done");
    while manner == "spin" { std::hint::black_box(()) }
}"#;

pub const INTERACTOR: &str = r#"fn main() {
    let manner = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let expect = |word: &str| {
        let heard = std::io::stdin().lines().next().map(Result::unwrap).unwrap_or_default();
        if heard != word { eprintln!("expected {word}"); println!("-1"); std::process::exit(1) }
    };
    print!("{manner}");
    expect("ping");
    assert!(manner != "broken\n");
    println!("pong");
    expect("done");
}"#;

pub fn dialogue(settings: &str, file: &str, interactor: &str, manners: &[&str]) -> Scratch {
    let settings = format!("time_limit = \"300ms\"\ninteractor = \"{file}\"\n{settings}");
    let scratch = problem(SPEAKER, &settings, &[]);
    scratch.write(&format!("solutions/p/{file}"), interactor);
    for manner in manners {
        scratch.write(&case(&format!("{manner}.in")), manner);
    }
    scratch
}

#[test]
fn the_side_that_fails_first_decides() {
    let manners = ["right", "wrong", "crash", "silent", "broken", "unflushed"];
    Judged::of(&dialogue("", "talk.rs", INTERACTOR, &manners), &["--jobs", "1"])
        .gave("right", "AC", "")
        .gave("wrong", "WA", "interactor: expected ping")
        .gave("crash", "RE", "exit status 7")
        .gave("silent", "WA", "interactor: expected ping")
        .gave("broken", "FAIL", "solutions/p/talk.rs:9")
        .gave("unflushed", "TLE", "flush");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn a_solution_that_spins_after_the_dialogue_runs_out_of_cpu_time() {
    Judged::of(&dialogue("", "talk.rs", INTERACTOR, &["spin"]), &[])
        .gave("spin", "TLE", "CPU time");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn an_interactor_may_be_python() {
    let python = "import sys
print(open(sys.argv[1]).read().strip(), flush=True)
if input() != 'ping':
    open(sys.argv[3] + 'judgemessage.txt', 'w').write('expected ping')
    sys.exit(43)
print('pong', flush=True)
sys.exit(42 if input() == 'done' else 43)";
    judges_a_ping("checker_protocol = \"kattis\"", "talk.py", python);
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn an_interactor_may_be_cpp() {
    let cpp = r#"#include <cstdio>
        #include <cstring>
        int main(int, char** arguments) {
            char word[99];
            fscanf(fopen(arguments[1], "r"), "%s", word);
            puts(word), fflush(stdout);
            if (scanf("%s", word) != 1 || strcmp(word, "ping")) return fputs("expected ping", stderr), 1;
            puts("pong"), fflush(stdout);
            return scanf("%s", word) != 1;
        }"#;
    judges_a_ping("", "talk.cpp", cpp);
}

fn judges_a_ping(settings: &str, file: &str, interactor: &str) {
    let judged = Judged::of(&dialogue(settings, file, interactor, &["right", "wrong"]), &[]);
    judged.gave("right", "AC", "").gave("wrong", "WA", "interactor: expected ping");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn an_interactor_may_end_the_solutions_input_and_go_on() {
    let interactor = "import os, sys
os.write(1, open(sys.argv[1], 'rb').read())
os.close(1)
sys.exit(input() != 'heard')";
    let scratch = problem(PUPPET, "interactor = \"talk.py\"", &[("1", "echo\nheard\n", "")]);
    scratch.write("solutions/p/talk.py", interactor);
    Judged::of(&scratch, &[]).gave("1", "AC", "");
}

#[test]
fn an_interactive_problem_needs_an_interactor() {
    let scratch = problem(PUPPET, "interactive = true", &[("1", "echo\n1\n", "1\n")]);
    scratch.ladle(&["judge", "p"]).exits(2).stdout_has("cannot be judged without an interactor");
}

#[test]
fn a_checkers_own_io_error_is_no_wrong_answer() {
    let checker = r#"use std::{fs, io};
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        match fs::read_to_string(std::env::args_os().nth(2).unwrap())?.trim() {
            "missing" => drop(fs::read("no-such-file")?),
            "custom" => Err(io::Error::other("the disk"))?,
            "refused" => Err("too small")?,
            number => drop(number.parse::<u8>()?),
        }
        Ok(())
    }"#;
    let inputs =
        ["missing", "custom", "refused", "word"].map(|name| (name, format!("echo\n{name}")));
    let cases = inputs.each_ref().map(|(name, input)| (*name, &**input, ""));
    let scratch = problem(PUPPET, "checker = 'check.rs'", &cases);
    Judged::of(scratch.write("solutions/p/check.rs", checker), &[])
        .gave("missing", "FAIL", "NotFound")
        .gave("custom", "FAIL", "the disk")
        .gave("refused", "WA", "too small")
        .gave("word", "WA", "InvalidDigit");
}

/// The compiler is a stand-in that claims to be MinGW's, notes its arguments, and fails.
#[test]
#[cfg(unix)]
fn a_cpp_helper_is_linked_with_its_stack_where_the_platform_needs_that() {
    let scratch = problem(PUPPET, "checker = 'check.cpp'", &[("1", "echo\n", "")]);
    scratch.write("solutions/p/check.cpp", "");
    let script = r#"[ "$1" = -dumpmachine ] && echo x86_64-w64-mingw32 || { echo "$@" >arguments; exit 1; }"#;
    let compiler = scratch.stand_in("cxx", script);
    judge_tests::Ran::of(scratch.command().env("CXX", compiler).args(["judge", "p"]), b"").exits(2);
    assert!(scratch.read("arguments").contains("-Wl,--stack,268435456"));
}

#[test]
fn advice_on_the_protocol_is_given_where_there_is_no_answer_too() {
    let scratch = problem(PUPPET, "checker = 'check.rs'", &[]);
    scratch.write("solutions/p/check.rs", "fn main() { std::process::exit(42) }");
    scratch.write(&case("1.in"), "echo\n1\n");
    Judged::of(&scratch, &[]).gave(
        "1",
        "RAN",
        "exit status 42\nset `checker_protocol = \"kattis\"`",
    );
}
