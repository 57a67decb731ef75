//! Problems with several right answers, with no checker and with one that takes typed values.

use judge_tests::{Ran, Scratch, cargo_in, repository};

use super::{TREE, problem, verdicts};

const CHECKER: &str = "solutions/p/check.rs";

/// Replaces each `todo!(…)` of the started checker in turn.
fn fill_in(scratch: &Scratch, bodies: &[&str]) {
    let mut bodies = bodies.iter();
    let started = scratch.read(CHECKER);
    let lines = started.lines().map(|line| match line.contains("todo!") {
        true => bodies.next().unwrap(),
        false => line,
    });
    scratch.write(CHECKER, Vec::from_iter(lines).join("\n"));
}

#[test]
fn another_answer_is_undecided_until_the_started_checker_is_filled_in() {
    let source = "impl Solution { pub fn parts(n: i32) -> Vec<i32> {
        if n == 0 { std::process::exit(0) }
        vec![1, n.min(9) - 1]
    } }";
    let cases = [("2", "[1,1]"), ("3", "[2,1]"), ("n = 10", "Output: [5,5]\nExplanation: half")];
    let scratch = problem(source, "several_answers = true", &cases);
    let ran = scratch
        .ladle(&["judge", "p"])
        .exits(2)
        .stdout_has("RAN  p: not the stored answer in 2 of 3");
    let ran = ran.stdout_has("answers may differ, so a checker is needed; `ladle new p --checker`");
    assert!(!ran.stdout.contains("order"), "{ran:?}");

    scratch.write("judge-tests/cases/p/4.in", "0").write("judge-tests/cases/p/4.out", "[]");
    scratch.write("judge-tests/cases/p/5.in", "4");
    assert_eq!(verdicts(&scratch), "AC RAN RAN WA RAN");
    scratch.ladle(&["new", "p", "--checker"]).exits(0);
    assert_eq!(verdicts(&scratch), "FAIL FAIL FAIL WA RAN");
    let body = "if result[0] + result[1] == n { Ok(()) } else { Err(format!(\"{expected:?}\")) }";
    fill_in(&scratch, &[body]);
    assert_eq!(verdicts(&scratch), "AC AC WA WA AC");
    scratch.ladle(&["judge", "p"]).exits(1).stdout_has("checker: Some([5, 5])");

    scratch.write(CHECKER, scratch.read(CHECKER).replace("n: i32", "n: i64"));
    let ran = scratch.ladle(&["judge", "p"]).exits(2).stderr_has("check.rs:7:8");
    ran.stderr_has("must have `fn parts(n: i32, result: Vec<i32>, expected: Option<Vec<i32>>)");
}

#[test]
fn a_checker_gets_the_arguments_as_they_were_before_the_call() {
    let source = format!(
        "{TREE} impl Solution {{
            pub fn keep(result: &mut Vec<char>, _root: Tree) -> i32 {{ result.reverse(); 1 }}
        }}"
    );
    let cases = [("['a','b']\n[7]", "1, result = [\"a\",_]"), ("['a']\n[]", "[\"a\"]")];
    let scratch = problem(&source, "first_k = true", &cases);
    scratch.ladle(&["new", "p", "--checker"]).exits(0);
    let body = "Err(format!(\"{given_result:?} {result:?} {expected:?} {}\",
        _root.unwrap_or_else(|| std::process::exit(0)).borrow().val))";
    fill_in(&scratch, &[body]);
    let ran = scratch.ladle(&["judge", "p"]).stdout_has("checker: ['a', 'b'] ['b'] Some(['a']) 7");
    ran.stdout_has("check.rs ended before its method returned").stdout_has("(1 WA, 1 FAIL)");
}

#[test]
fn a_checker_of_a_class_hears_of_each_call_and_may_use_algo() {
    let scratch = Scratch::with_algo();
    let starter = "templates/starters/leetcode.rs";
    scratch.write(starter, std::fs::read(repository().join(starter)).unwrap());
    let page = "pick() returns a random value.\n\
        Input\n[\"Bag\",\"put\",\"pick\",\"pick\"]\n[[[4]],[5],[],[]]\nOutput\n[null,null,4,5]\n\
        struct Bag {}\nimpl Bag {\n fn new(head: Option<Box<ListNode>>) -> Self {}\n \
        fn put(&self, value: i32) {}\n fn pick(&self) -> i32 {}\n}";
    let import = ["import", "https://leetcode.com/problems/p/", "--name", "p", "--paste"];
    Ran::of(scratch.command().args(import), page.as_bytes()).exits(0).stderr_has("new p --checker");
    let solution = "use algo::leetcode::ListNode;\nstruct Bag(i32);\nimpl Bag {
        fn new(head: Option<Box<ListNode>>) -> Self { Bag(head.unwrap().val) }
        fn put(&mut self, value: i32) { self.0 = value }
        fn pick(&mut self) -> i32 { self.step() - 1 }
        fn step(&mut self) -> i32 { self.0 += 1; self.0 }
    }\nfn main() {}";
    scratch.write("solutions/p/main.rs", solution).ladle(&["new", "p", "--checker"]).exits(0);
    scratch.write(CHECKER, scratch.read(CHECKER).replace("Checker {}", "Checker(Vec<i32>);"));
    let pick = "self.0.contains(&result).then_some(()).ok_or(format!(\"{result}, {expected:?}\"))";
    fill_in(&scratch, &["Checker(vec![head.unwrap().val])", "self.0.push(value); Ok(())", pick]);
    let ran =
        scratch.ladle(&["judge", "p"]).exits(1).stdout_has("checker: call 4 (`pick`): 6, Some(5)");
    assert_eq!(ran.stderr, "");

    let mut cargo = cargo_in(scratch.root());
    Ran::of(cargo.args(["check", "--quiet", "--offline", "--bins"]), b"").exits(0);
}
