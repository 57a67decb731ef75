//! `judge` and `stress`, on programs that misbehave in every way.

mod bugs;
mod cases;
mod causes;
mod checker_trust;
mod checkers;
mod collected_stress;
mod dialogue;
mod draws;
mod events;
mod failing_test;
#[cfg(unix)]
mod first_look;
mod generate;
mod helper_crates;
mod kattis;
mod killed;
mod limits;
mod line_ends;
mod processes;
#[cfg(unix)]
mod saved_meanwhile;
mod scale;
mod scores;
mod several_answers;
mod snapshots;
mod stress;
mod testers;
mod validator;
mod waiting;
mod watch;

use judge_tests::{Scratch, eventually};
use serde_json::Value;

/// A solution that does as the first line of its input says, so that few need compiling.
const PUPPET: &str = include_str!("puppet.rs");

/// A workspace with the problem `p`. Each case is a name, an input and an answer.
fn problem(main: &str, settings: &str, cases: &[(&str, &str, &str)]) -> Scratch {
    let scratch = Scratch::empty();
    fill(&scratch, main, settings, cases);
    scratch
}

fn fill(scratch: &Scratch, main: &str, settings: &str, cases: &[(&str, &str, &str)]) {
    scratch.write("solutions/p/main.rs", main).write("solutions/p/problem.toml", settings);
    for (name, input, answer) in cases {
        scratch.write(&case(&format!("{name}.in")), input);
        scratch.write(&case(&format!("{name}.out")), answer);
    }
}

/// The path of one of the case files of `p`.
fn case(file: &str) -> String {
    format!("judge-tests/cases/p/{file}")
}

/// What `judge p --json` says of `p`.
#[derive(Debug)]
struct Judged(Value);

impl Judged {
    #[track_caller]
    fn of(scratch: &Scratch, options: &[&str]) -> Self {
        let ran = scratch.ladle(&[&["judge", "p", "--json"], options].concat());
        let problem = ran.json()["problems"][0].take();
        let status = match problem["verdict"].as_str().unwrap() {
            "AC" => 0,
            "FAIL" | "RAN" => 2,
            _ => 1,
        };
        ran.exits(status);
        Judged(problem)
    }

    fn cases(&self) -> impl Iterator<Item = &Value> {
        self.0["cases"].as_array().unwrap().iter()
    }

    #[track_caller]
    fn case(&self, name: &str) -> &Value {
        self.cases()
            .find(|case| case["name"] == name)
            .unwrap_or_else(|| panic!("{name}: {self:#?}"))
    }

    /// Asserts a case's verdict, and that its message holds `words`.
    #[track_caller]
    fn gave(&self, name: &str, verdict: &str, words: &str) -> &Self {
        let case = self.case(name);
        let says = case["message"].as_str().unwrap().contains(words);
        assert!(case["verdict"] == verdict && says, "expected {verdict} and `{words}`: {case:#}");
        self
    }
}
