//! `judge --watch` answers each save with one more verdict.

use std::fs::{self, File};
use std::process::{Child, Stdio};

use judge_tests::Scratch;

use super::{case, eventually, fill};

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn each_save_of_the_solution_a_module_a_case_or_the_settings_is_judged() {
    let main = "mod word;\nfn main() { println!(\"{}\", word::WORD) }\n";
    let word = |word: &str| format!("pub const WORD: &str = \"{word}\";\n");
    let (scratch, elsewhere) = (Scratch::empty(), Scratch::empty());
    fill(&scratch, main, "", &[("1", "", "yes\n")]);
    scratch.write("solutions/p/word.rs", word("yes"));
    let log = elsewhere.root().join("log");
    let mut command = scratch.command();
    command.args(["judge", "p", "--watch"]).stdout(File::create(&log).unwrap());
    let _watching = Watching(command.stderr(Stdio::null()).spawn().unwrap());
    let ends_in = |verdict: &str| {
        eventually(verdict, || {
            let log = fs::read_to_string(&log).unwrap();
            log.lines().last().is_some_and(|line| line.starts_with(verdict))
        })
    };
    ends_in("AC");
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
        ends_in(verdict);
    }
}
