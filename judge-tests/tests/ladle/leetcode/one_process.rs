//! The site runs all cases in one process, so statics last from one to the next.

use super::{problem, verdicts};

/// Adds to a total that it never resets. It panics past 100.
const HOARDER: &str = "use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
static TOTAL: AtomicI32 = AtomicI32::new(0);
impl Solution { pub fn same(n: i32) -> i32 {
    // reset
    let total = TOTAL.fetch_add(n, Relaxed) + n;
    assert!(total <= 100);
    total
} }";

#[test]
fn state_that_is_never_reset_fails_with_its_cause() {
    let cases = [("0", "0"), ("5", "5"), ("4", "7"), ("2", "2"), ("99", "99"), ("1", "1")];
    let scratch = problem(HOARDER, "", &cases);
    assert_eq!(verdicts(&scratch), "AC AC WA WA RE AC");
    let report = scratch.ladle(&["judge", "p", "--json"]).json();
    let cases = report["problems"][0]["cases"].as_array().unwrap();
    let is_blamed = |index: usize| cases[index]["message"].to_string().contains("in one process");
    assert_eq!([2, 3, 4].map(is_blamed), [false, true, true]);
    assert!(cases[3]["message"].to_string().contains("expected 2, got 7"));
    assert!(cases.iter().all(|case| case["peak_kib"].as_u64().unwrap() > 0));
    scratch.write("solutions/p/main.rs", HOARDER.replace("// reset", "TOTAL.store(0, Relaxed);"));
    assert_eq!(verdicts(&scratch), "AC AC WA AC AC AC");
}

#[test]
fn one_case_is_enough_to_show_it() {
    assert_eq!(verdicts(&problem(HOARDER, "", &[("5", "5")])), "WA");
}

#[test]
fn a_table_that_the_first_case_has_sized_fails_in_another_order() {
    let source = "static SIZE: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
        impl Solution { pub fn same(n: i32) -> i32 { n.min(*SIZE.get_or_init(|| n)) } }";
    assert_eq!(verdicts(&problem(source, "", &[("100", "100"), ("10", "10")])), "WA AC");
}

#[test]
fn a_case_with_no_answer_must_give_what_it_gives_alone() {
    let scratch = problem(HOARDER, "", &[("5", "5")]);
    assert_eq!(verdicts(scratch.write("judge-tests/cases/p/2.in", "2")), "AC WA");
}

#[test]
fn the_answers_together_may_be_larger_than_any_file_that_is_read() {
    let source = "impl Solution { pub fn long(n: i32) -> String { \"x\".repeat(n as usize) } }";
    let answer = format!("\"{}\"", "x".repeat(6_000_000));
    assert_eq!(verdicts(&problem(source, "", &[("6000000", &*answer); 2])), "AC AC");
}

#[test]
fn stress_saves_the_two_inputs_that_show_it() {
    let scratch = problem(HOARDER, "", &[]);
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(2).unwrap()) }";
    scratch.write("solutions/p/gen.rs", generator);
    scratch.write("solutions/p/brute.rs", "impl Solution { pub fn same(n: i32) -> i32 { n } }");
    let ran = scratch.ladle(&["stress", "p", "--runs", "8", "--size", "8"]).exits(1);
    ran.stdout_has("in one process").stdout_has("it fails after");
    assert_eq!(verdicts(&scratch), "AC WA");
}
