//! What is said while a build is still going on. A stand-in for rustc holds builds back.

use std::fs::{self, File};

use judge_tests::{Background, Scratch};

use super::events::Stream;
use super::{eventually, problem};

/// Notes each held build's process in `held`, and goes on once the file for its kind is gone.
const RUSTC: &str = r#"root=$(dirname "$0")/..
case "$*" in *-Copt-level=0*) kind=debug ;; *--emit=link*) kind=site ;; *) kind=none ;; esac
if [ -e "$root/hold-$kind" ]; then echo $$ >>"$root/held"; fi
while [ -e "$root/hold-$kind" ]; do sleep 0.05 2>/dev/null; done
exec rustc "$@""#;

struct Held {
    running: Background,
    scratch: Scratch,
}

fn printing(word: &str) -> String {
    format!("fn main() {{ println!(\"{word}\") }}")
}

impl Held {
    fn start(kind: &str, word: &str, options: &[&str]) -> Self {
        let scratch = problem(&printing(word), "", &[("1", "", "yes\n")]);
        scratch.write(&format!("hold-{kind}"), "").write("held", "");
        let log = |name| File::create(scratch.root().join(name)).unwrap();
        let mut command = scratch.command();
        command.env("RUSTC", scratch.stand_in("rustc", RUSTC)).env("LADLE_CACHE", "cache");
        command.args(["judge", "p"]).args(options).stdout(log("stdout")).stderr(log("stderr"));
        Held { running: Background(command.spawn().unwrap()), scratch }
    }

    #[track_caller]
    fn wait_for(&self, file: &str, words: &str) {
        eventually(words, || self.scratch.read(file).contains(words));
    }

    fn release(&self, kind: &str) {
        fs::remove_file(self.scratch.root().join(format!("hold-{kind}"))).unwrap();
    }
}

#[test]
fn a_look_is_provisional_and_a_save_cancels_the_round() {
    let held = Held::start("site", "no", &["--watch", "--json"]);
    held.wait_for("stderr", "  provisional p, in a debug build: case 1 is wrong: line 1, column 1");
    held.wait_for("held", "\n");
    held.scratch.write("solutions/p/main.rs", printing("yes"));
    held.wait_for("stderr", "provisional p, in a debug build: no failure in 1 case\n");
    let first = held.scratch.read("held").lines().next().unwrap().to_owned();
    let is_alive = held.scratch.command_through("sh").args(["-c", "kill -0 $0", &first]).output();
    assert!(!is_alive.unwrap().status.success());
    assert_eq!(held.scratch.read("stdout"), "");

    held.release("site");
    held.wait_for("stdout", "\n");
    let stdout = held.scratch.read("stdout");
    assert!(stdout.lines().count() == 1 && stdout.contains(r#""verdict":"AC""#), "{stdout}");
}

#[test]
fn a_provisional_event_is_replaced_by_the_result_of_the_sites_build() {
    let mut held = Held::start("site", "yes", &["--events"]);
    held.wait_for("stdout", r#""provisional":true"#);
    assert!(!held.scratch.read("stdout").contains(r#""event":"verdict""#));
    held.release("site");
    assert_eq!(held.running.0.wait().unwrap().code(), Some(0));
    let stdout = held.scratch.read("stdout");
    let cases = stdout.lines().filter(|line| line.starts_with(r#"{"event":"case""#));
    assert_eq!(Vec::from_iter(cases.map(|case| case.contains("provisional"))), [true, false]);
}

#[test]
fn a_checker_is_built_once_and_a_save_does_not_wait_for_it() {
    let scratch = problem(&printing("yes"), "checker = 'check.cpp'", &[("1", "", "yes\n")]);
    scratch.write("solutions/p/check.cpp", "").write("builds", "");
    let endless =
        r#"[ "$1" = -dumpmachine ] && exit; echo $$ >>"$(dirname "$0")/../builds"; exec sleep 600"#;
    let mut command = scratch.command();
    command.env("CXX", scratch.stand_in("c++", endless)).env("LADLE_CACHE", "cache");
    let mut stream = Stream::start(command, &["--watch"]);
    stream.next(&["diagnostics"]);
    eventually("the checker's build", || !scratch.read("builds").is_empty());
    // The build goes on through a save of the solution, and ends once the checker is not wanted.
    scratch.write("solutions/p/main.rs", printing("yes") + "\n");
    assert_eq!(stream.next(&["cancelled", "done"])["event"], "cancelled");
    stream.next(&["diagnostics"]);
    let build = scratch.read("builds");
    let mut signal = scratch.command_through("sh");
    signal.args(["-c", "kill -0 $0", build.trim()]);
    assert!(signal.output().unwrap().status.success());
    scratch.write("solutions/p/problem.toml", "");
    assert_eq!(stream.next(&["cancelled", "done"])["event"], "cancelled");
    assert_eq!(stream.next(&["done"])["status"], 0);
    assert_eq!(scratch.read("builds").lines().count(), 1);
    eventually("the end of the build", || !signal.output().unwrap().status.success());
}

#[test]
fn the_verdict_does_not_wait_for_its_cause() {
    let mut held = Held::start("debug", "no", &[]);
    held.wait_for("stdout", "expected `yes`, got `no`\n");
    assert_eq!(held.scratch.read("stdout").lines().count(), 2);
    held.release("debug");
    assert_eq!(held.running.0.wait().unwrap().code(), Some(1));
    assert_eq!(held.scratch.read("stdout").matches("WA ").count(), 2);
    // Only a terminal and `--watch` get a first look.
    assert!(!held.scratch.read("stderr").contains("provisional"));
}

#[test]
fn an_accepted_solution_does_not_wait_for_the_debug_build() {
    let held = Held::start("debug", "yes", &[]);
    held.wait_for("stdout", "AC   p");
}
