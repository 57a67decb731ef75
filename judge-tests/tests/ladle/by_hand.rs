//! `run` and `debug`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use judge_tests::{Ran, Scratch};

const SOLUTION: &str = r#"use algo::prelude::*;

fn depth(n: u64) -> u64 {
    if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 }
}

fn main() {
    let mut io = Io::stdio();
    loop {
        let (word, n): (String, u64) = io.read();
        debug!(word, n);
        match &*word {
            "say" => println!("{n}"),
            "square" => println!("{}", n * n),
            "deep" => println!("{}", depth(n)),
            "flood" => (0..n).for_each(|_| io.println("0123456789012345678")),
            _ => return io.flush(),
        }
        if n == 3 {
            std::process::exit(3);
        }
    }
}
"#;

fn workspace(settings: &str) -> Scratch {
    let scratch = Scratch::with_algo();
    scratch.write("solutions/p/main.rs", SOLUTION).write("solutions/p/problem.toml", settings);
    scratch
}

fn run(scratch: &Scratch, options: &[&str], input: &str) -> Ran {
    Ran::of(scratch.command().arg("run").args(options), input.as_bytes())
}

#[test]
fn streams_and_the_status_pass_through_with_original_places() {
    let scratch = workspace("");
    let ran = run(&scratch, &["p"], "say 3").exits(3);
    assert_eq!(
        (&*ran.stdout, &*ran.stderr),
        ("3\n", "solutions/p/main.rs:11: word = \"say\", n = 3\n")
    );
    run(&scratch, &["p"], "square 9999999999")
        .exits(101)
        .stderr_has("at solutions/p/main.rs:14:40:\nattempt");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine's backtraces have no lines")]
fn a_backtrace_has_original_places() {
    let scratch = workspace("");
    let mut traced = scratch.command();
    let traced = Ran::of(traced.args(["run", "p"]).env("RUST_BACKTRACE", "1"), b"say x").exits(101);
    traced.stderr_has("  at solutions/p/main.rs:10:");
}

#[test]
fn release_is_the_sites_build_and_has_no_limit_on_output() {
    let scratch = workspace("output_limit = '1KB'");
    let ran = run(&scratch, &["p", "--release"], "square 4294967296 flood 100000 end 0").exits(0);
    assert_eq!((&ran.stdout[..2], ran.stdout.len(), &*ran.stderr), ("0\n", 2_000_002, ""));
}

#[test]
fn the_stack_is_the_sites() {
    let input = "deep 1000000 end 0";
    assert_eq!(run(&workspace("site = 'cf'"), &["p"], input).exits(0).stdout, "1000000\n");
    run(&workspace("stack_limit = '1MB'"), &["p"], input).stderr_has("has overflowed its stack");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "under Wine a stack overflow exits with 0")]
fn an_overflow_names_the_stack() {
    let small = run(&workspace("stack_limit = '1MB'"), &["p"], "deep 1000000 end 0");
    assert_ne!(small.stderr_has("the stack is 1MB").status, Some(0));
}

#[test]
fn a_reply_comes_before_the_input_has_ended_and_in_order_with_debug_prints() {
    let scratch = workspace("interactive = true");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = scratch.command();
    command
        .args(["run", "p"])
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    let lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut lines = lines.filter(|line| !judge_tests::is_progress(line));
    for n in 10..40 {
        writeln!(child.stdin.as_mut().unwrap(), "say {n}").unwrap();
        assert_eq!(
            lines.next().unwrap(),
            format!("solutions/p/main.rs:11: word = \"say\", n = {n}")
        );
        assert_eq!(lines.next().unwrap(), n.to_string());
    }
    writeln!(child.stdin.as_mut().unwrap(), "end 0").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn with_no_name_it_takes_this_folders_problem_or_else_the_last() {
    let scratch = workspace("");
    scratch.write("judge-tests/cases/p/1.in", "\u{feff}say 5\r\nend 0");
    let mut inside = scratch.command();
    inside.current_dir(scratch.root().join("solutions/p")).args(["run", "--case", "1"]);
    assert_eq!(Ran::of(&mut inside, b"").exits(0).stdout, "5\n");
    scratch.write("solutions/q/main.rs", "fn main() { let n: u8 = \"\"; }");
    run(&scratch, &[], "")
        .exits(1)
        .stderr_has("`last` is q")
        .stderr_has("solutions/q/main.rs:1:25: mismatched");
    run(&scratch, &["p", "--case", "2"], "").exits(2).stderr_has("no case is called `2`");
}

#[test]
fn named_files_stand_for_stdin_and_stdout() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", r#"fn main() { std::fs::copy("in.txt", "out.txt").unwrap(); }"#);
    scratch
        .write("problem.toml", "input_file = 'in.txt'\noutput_file = 'out.txt'")
        .write("out.txt", "mine");
    assert_eq!(run(&scratch, &["a.rs"], "12\n").exits(0).stdout, "12\n");
    assert_eq!(scratch.read("out.txt"), "mine");
}

#[test]
fn a_leetcode_case_is_given_to_the_method() {
    let scratch = Scratch::with_algo();
    for folder in ["solutions", "judge-tests/cases"] {
        scratch.copy(&format!("{folder}/examples/reverse-list"), &format!("{folder}/p"));
    }
    assert_eq!(run(&scratch, &["p"], "head = [1,2,3]\n").exits(0).stdout, "[3,2,1]\n");
    let ran = run(&scratch, &["p", "--case", "several"], "").exits(0);
    assert_eq!(ran.stdout.trim(), scratch.read("judge-tests/cases/p/several.out").trim());
    run(&scratch, &["p"], "[1,\"x\"]").exits(2).stderr_has("stdin:1");
}

#[test]
#[cfg_attr(not(all(target_os = "linux", has = "gdb")), ignore = "needs gdb")]
fn a_debugger_shows_the_variables_on_a_case() {
    let scratch = workspace("");
    // The solution's profile is as bad for a debugger as can be. `algo` is slow to optimise.
    let profile = "[profile.dev]\ndebug = false\nopt-level = 3\nincremental = false\n\
                   package.algo.opt-level = 0\n";
    let manifest = scratch.read("Cargo.toml") + profile;
    scratch.write("Cargo.toml", manifest).write("judge-tests/cases/p/7.in", "deep 4242\n");
    let commands = b"break 4\ncontinue\nprint n\n";
    Ran::of(
        scratch.command().args(["debug", "p", "--case", "7"]).env_remove("LADLE_CACHE"),
        commands,
    )
    .exits(0)
    .stdout_has("solutions/p/main.rs:4")
    .stdout_has("$1 = 4242");
}
