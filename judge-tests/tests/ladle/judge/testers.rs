//! Interactors that start the solution themselves, as heuristic contests' do.

use super::{Judged, PUPPET, case, problem};

/// Hands the case to the solution, and scores its reply.
const TESTER: &str = r#"use std::io::{self, Write};
use std::process::{Command, Stdio};

fn main() {
    let case = io::read_to_string(io::stdin()).unwrap();
    let mut command = Command::new(std::env::args_os().nth(1).unwrap());
    let mut solution = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    solution.stdin.take().unwrap().write_all(case.as_bytes()).unwrap();
    let reply = io::read_to_string(solution.stdout.take().unwrap()).unwrap();
    solution.wait().unwrap();
    print!("for the visualiser: {reply}");
    eprintln!("Score = {}", reply.trim().parse().unwrap_or(0));
}"#;

#[test]
fn the_solution_is_held_to_its_limits_under_a_tester() {
    let scratch = problem(PUPPET, "interactor = 'tester.rs'\nmemory_limit = '32MB'", &[]);
    scratch.write("solutions/p/tester.rs", TESTER);
    let cases = [("1", "square\n7"), ("2", "echo\nword"), ("3", "echo exit\n3"), ("4", "grow\n")];
    for (name, input) in cases {
        scratch.write(&case(&format!("{name}.in")), input);
    }
    // The second time, it is known for a tester.
    for _ in 0..2 {
        let judged = Judged::of(&scratch, &[]);
        judged
            .gave("1", "AC", "Score = 49")
            .gave("2", "WA", "Score = 0")
            .gave("3", "RE", "exit status 3")
            .gave("4", "MLE", "32MB");
        assert_eq!(judged.case("2")["dialogue"][2]["text"], "word");
        let kept = std::path::Path::new(judged.0["outputs"].as_str().unwrap()).join("1.txt");
        assert_eq!(std::fs::read_to_string(kept).unwrap(), "for the visualiser: 49\n");
    }
}
