//! What `import` makes of the site's starter code is a Cargo binary that runs a case.

use judge_tests::{Ran, Scratch, cargo_in, repository};

use super::UNOPTIMISED;

const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

/// Starter code, the bodies of its methods in order, a case and its answer.
const PROBLEMS: [(&str, &[&str], &str, &str); 5] = [
    (
        "impl Solution {\n pub fn r#move(rows: &mut Vec<Vec<char>>) {}\n}",
        &["rows.reverse()"],
        "[[\"a\"],[]]",
        "[[],[\"a\"]]",
    ),
    (
        "struct Solution {}\n/** On `&self`. */\nimpl Solution {\n \
         fn new(head: Option<Box<ListNode>>) -> Self {}\n fn get_one(&self) -> i32 {}\n}\n/**\n*/",
        &["drop(head); Self {}", "1"],
        "[\"Solution\",\"getOne\"]\n[[[5]],[]]",
        "[null,1]",
    ),
    (
        "use std::rc::Rc;\nuse std::cell::RefCell;\nstruct Codec {}\nimpl Codec {\n \
         fn new() -> Self {}\n fn serialize(&self, root: TREE) -> String {}\n \
         fn deserialize(&self, data: String) -> TREE {}\n}",
        &["Self {}", "format!(\"{root:?}\")", "assert_eq!(data, \"None\"); None"],
        "[]",
        "[]",
    ),
    (
        "impl Solution {\n pub fn first_bad_version(&self, n: i32) -> i32 {}\n}",
        &["(1..n).find(|&v| self.isBadVersion(v)).unwrap()"],
        "5\n3",
        "3",
    ),
    (
        "impl Solution {\n pub fn wrap(n: i32) -> NestedInteger {}\n}",
        &["NestedInteger::List(vec![NestedInteger::Int(n)])"],
        "5",
        "[5]",
    ),
];

#[test]
fn cargo_run_and_judge_agree_on_imported_problems() {
    let scratch = Scratch::with_algo();
    scratch.write("ladle.toml", UNOPTIMISED);
    let starter = "templates/starters/leetcode.rs";
    scratch.write(starter, std::fs::read(repository().join(starter)).unwrap());
    for (index, (code, bodies, input, answer)) in PROBLEMS.into_iter().enumerate() {
        let name = format!("p{index}");
        let url = format!("https://leetcode.com/problems/{name}/");
        let page = format!("Input: {input}\nOutput: {answer}\n\n{}", code.replace("TREE", TREE));
        let import = ["import", &url, "--name", &name, "--paste"];
        Ran::of(scratch.command().args(import), page.as_bytes()).exits(0);
        let main = format!("solutions/{name}/main.rs");
        let fill = |source: String, body: &&str| source.replacen("todo!()", body, 1);
        scratch.write(&main, bodies.iter().fold(scratch.read(&main), fill));

        let mut cargo = cargo_in(scratch.root());
        cargo.args(["run", "--quiet", "--offline", "--bin", &name]);
        let ran = Ran::of(&mut cargo, input.as_bytes()).exits(0);
        assert_eq!((ran.stdout.trim_end(), &*ran.stderr), (answer, ""));
        scratch.ladle(&["judge", &name]).exits(0);
    }
}
