//! `judge --watch` answers each save with one more verdict.

use std::fs::File;
use std::process::Stdio;

use judge_tests::{Background, Scratch};

use super::{PUPPET, case, eventually, fill};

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

#[test]
fn a_file_that_was_missing_is_judged_once_it_is_there() {
    let scratch = Scratch::empty();
    fill(&scratch, "fn main() { print!(include_str!(\"word.txt\")) }", "", &[("1", "", "yes\n")]);
    let watch = Watch::start(&scratch);
    watch.ends_in("CE");
    scratch.write("solutions/p/word.txt", "yes");
    watch.ends_in("AC");
}

#[test]
fn a_librarys_missing_module_is_judged_once_it_is_there() {
    let scratch = Scratch::empty();
    let main = "#[path = \"../../templates/own/mod.rs\"] mod own;\nfn main() { own::word::say() }";
    fill(&scratch, main, "", &[("1", "", "yes\n")]);
    scratch.write("templates/own/mod.rs", "pub mod word;");
    let watch = Watch::start(&scratch);
    watch.ends_in("CE");
    scratch.write("templates/own/word.rs", "pub fn say() { println!(\"yes\") }");
    watch.ends_in("AC");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_save_of_what_a_python_checker_imports_is_judged() {
    let scratch = Scratch::empty();
    fill(&scratch, PUPPET, "checker = 'check.py'", &[("1", "echo\nyes\n", "yes\n")]);
    let checker = "import sys, rule\nsys.exit(open(sys.argv[2]).read().split() != [rule.WORD])\n";
    scratch.write("solutions/p/check.py", checker);
    let watch = Watch::start(&scratch);
    watch.ends_in("FAIL");
    scratch.write("solutions/p/lib/words.py", "WORD = 'yes'\n");
    scratch.write("solutions/p/rule.py", "from lib.words import WORD\n");
    watch.ends_in("AC");
    scratch.write("solutions/p/lib/words.py", "WORD = 'never'\n");
    watch.ends_in("WA");
    scratch.write("solutions/p/rule.py", "WORD = 'yes'\n");
    watch.ends_in("AC");
}

#[test]
fn a_checkers_module_is_still_watched_while_it_does_not_compile() {
    let scratch = Scratch::empty();
    fill(&scratch, PUPPET, "checker = 'check.rs'", &[("1", "echo\nyes\n", "yes\n")]);
    scratch
        .write("solutions/p/check.rs", "mod rule;\nfn main() { std::process::exit(rule::STATUS) }");
    scratch.write("solutions/p/rule.rs", "pub const STATUS: i32 = ;");
    let watch = Watch::start(&scratch);
    watch.ends_in("FAIL");
    scratch.write("solutions/p/rule.rs", "pub const STATUS: i32 = 1;");
    watch.ends_in("WA");
}
