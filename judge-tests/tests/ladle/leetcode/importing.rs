//! What the import learns stays with the problem, and `add` takes what the site shows.

use judge_tests::{Ran, Scratch};

use super::{problem, verdicts};

const MAIN: &str = "solutions/p/main.rs";

fn imported(page: &str) -> Scratch {
    let scratch = Scratch::empty();
    let import = ["import", "https://leetcode.com/problems/p/", "--name", "p", "--paste"];
    Ran::of(scratch.command().args(import), page.as_bytes()).exits(0);
    scratch
}

#[test]
fn the_entry_and_its_signature_are_remembered() {
    let scratch =
        imported("Input: n = 1\nOutput: 5\nimpl Solution {\n pub fn add_four(n: i32) -> i32 {}\n}");
    let solution = "type Int = i32;\nimpl Solution {
        pub fn add_two(n: Int) -> Int { n + 2 }
        pub fn add_four(mut x: Int) -> Int { x += 2; Self::add_two(x) }
    }";
    assert_eq!(scratch.write(MAIN, solution).ladle(&["judge", "p"]).exits(0).stderr, "");

    scratch.write(MAIN, solution.replace("= i32", "= i64"));
    for command in ["judge", "bundle"] {
        let ran = scratch
            .ladle(&[command, "p"])
            .exits(0)
            .stderr_has("main.rs:4: the signature has changed");
        ran.stderr_has("the starter code has `fn add_four(n: i32) -> i32`");
    }
    let settings = "solutions/p/problem.toml";
    scratch.write(settings, scratch.read(settings).replace("fn add_four", "add_four"));
    scratch
        .ladle(&["judge", "p"])
        .exits(2)
        .stderr_has("problem.toml:4")
        .stderr_has("expected a function");
}

#[test]
fn a_node_type_may_be_used_only_inside() {
    let source = "struct Pile(Option<Box<ListNode>>);
    impl Pile {
        fn new() -> Self { Pile(Some(Box::new(ListNode::new(4)))) }
        fn top(&self) -> i32 { TreeNode::new(self.0.as_ref().unwrap().val).val }
    }";
    assert_eq!(
        verdicts(&problem(source, "", &[("[\"Pile\",\"top\"]\n[[],[]]", "[null,4]")])),
        "AC"
    );
}

#[test]
fn add_takes_the_result_panel_in_one_paste() {
    let scratch = problem("impl Solution { pub fn f(a: Vec<i32>, k: i32) -> i32 { k } }", "", &[]);
    let add = |text: &str| Ran::of(scratch.command().args(["add", "p"]), text.as_bytes());
    let panel = "\u{feff}Wrong Answer\r\nInput\r\na =\r\n[1,\u{a0}2]\r\nk =\r\n6\r\nUse Testcase\r\n\
        Output\r\n6\r\nExpected\r\n7\r\nCode\r\n";
    add(panel).exits(0).stdout_has("Added case 1");
    let stored = ["in", "out"].map(|it| scratch.read(&format!("judge-tests/cases/p/1.{it}")));
    assert_eq!(stored, ["[1, 2]\n6\n", "7\n"]);
    add(panel).exits(0).stdout_has("Already there");
    add("Input\na =\n[]\nk =\n1\nOutput\n1\n").exits(0).stderr_has("it has no answer");
    add("Input\na =\n[1,2...\nk =\n1\nExpected\n1\n")
        .exits(2)
        .stderr_has("argument 1 (a: Vec<i32>)");
    add("Input\n[]\n2\nExpected\nseven\n").exits(2).stderr_has("the expected answer:1:1");
    assert!(!scratch.root().join("judge-tests/cases/p/3.in").exists());
}

#[test]
fn a_pasted_tolerance_is_set_only_if_it_is_certain_and_looser_than_the_sites() {
    let import = |sentence: &str, flags: &[&str]| {
        let scratch = Scratch::empty();
        let page = format!(
            "{sentence}\n\nInput: n = 1\nOutput: 0.5\nimpl Solution {{\n pub fn f(n: i32) -> f64 {{}}\n}}"
        );
        let import = ["import", "https://leetcode.com/problems/p/", "--name", "p"];
        let ran =
            Ran::of(scratch.command().args(import).args(flags).arg("--paste"), page.as_bytes());
        let settings = scratch.read("solutions/p/problem.toml");
        let keys = String::from_iter(settings.lines().filter(|line| line.contains("tolerance")));
        (keys, ran.exits(0).stderr)
    };
    let within = |bound| format!("Answers within {bound} of the true share are accepted.");
    assert_eq!(import(&within("10-3"), &[]), ("abs_tolerance = 1e-3".to_owned(), String::new()));
    assert_eq!(import(&within("10-5"), &[]), (String::new(), String::new()));
    let (keys, warnings) = import(&within("10-9"), &[]);
    assert!(keys.is_empty() && warnings.contains("five decimals"), "{warnings}");
    let (keys, warnings) = import(&within("1%"), &[]);
    assert!(keys.is_empty() && warnings.contains("`ladle new p --tolerance"), "{warnings}");
    let told = import(&within("1%"), &["--tolerance", "0.01"]);
    assert_eq!(told, ("tolerance = 1e-2".to_owned(), String::new()));
}
