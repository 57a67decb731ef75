//! `judge --watch` answers each save with one more verdict.

use std::fs::File;
use std::process::Stdio;

use judge_tests::{Background, Scratch};

use super::{case, eventually, fill};

/// A running `judge p --watch`.
pub struct Watch {
    _running: Background,
    /// Holds its log, away from the folders that it watches.
    elsewhere: Scratch,
}

impl Watch {
    pub fn start(scratch: &Scratch) -> Self {
        let elsewhere = Scratch::empty();
        let log = File::create(elsewhere.root().join("log")).unwrap();
        let mut command = scratch.command();
        command.args(["judge", "p", "--watch"]).stdout(log).stderr(Stdio::null());
        Watch { _running: Background(command.spawn().unwrap()), elsewhere }
    }

    #[track_caller]
    pub fn ends_in(&self, verdict: &str) {
        eventually(verdict, || {
            self.elsewhere.read("log").lines().last().is_some_and(|line| line.starts_with(verdict))
        })
    }
}

#[test]
fn each_save_of_the_solution_a_module_a_case_or_the_settings_is_judged() {
    let main = "mod word;\nfn main() { println!(\"{}\", word::WORD) }\n";
    let word = |word: &str| format!("pub const WORD: &str = \"{word}\";\n");
    let scratch = Scratch::empty();
    fill(&scratch, main, "", &[("1", "", "yes\n")]);
    scratch.write("solutions/p/word.rs", word("yes"));
    let watch = Watch::start(&scratch);
    watch.ends_in("AC");
    let saves = [
        ("solutions/p/word.rs", word("no"), "WA"),
        (&case("1.out"), "no\n".to_owned(), "AC"),
        (&case("2.in"), "\n".to_owned(), "AC   p: 2 cases"),
        ("solutions/p/problem.toml", "compare = 1".to_owned(), "FAIL"),
        ("solutions/p/problem.toml", String::new(), "AC"),
        ("solutions/p/main.rs", main.replace(')', ""), "CE"),
        ("solutions/p/main.rs", main.to_owned(), "AC"),
    ];
    for (path, content, verdict) in saves {
        scratch.write(path, content);
        watch.ends_in(verdict);
    }
}
