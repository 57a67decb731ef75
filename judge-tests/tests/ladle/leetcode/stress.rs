use super::{problem, verdicts};

/// Wrong once the largest number is the third or a later one.
const SOLUTION: &str = "impl Solution { pub fn largest(nums: Vec<i32>) -> f64 {
    println!(\"noise\");
    f64::from(*nums.iter().take(2).max().unwrap()) / 3.0
} }";

const GENERATOR: &str = "fn main() {
    let size: i32 = std::env::args().nth(2).unwrap().parse().unwrap();
    println!(\"{:?}\", Vec::from_iter(1..=size.max(1)));
}";

const BRUTE_METHOD: &str = "impl Solution { pub fn slow(nums: &[i64]) -> f64 {
    println!(\"other noise\");
    *nums.iter().max().unwrap() as f64 / 3.0
} }";

const BRUTE_PROGRAM: &str = "fn main() {
    let case = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{:.5}\", case.split(',').count() as f64 / 3.0);
}";

#[test]
fn stress_saves_the_smallest_case_in_the_sites_text() {
    for brute in [BRUTE_METHOD, BRUTE_PROGRAM] {
        let scratch = problem(SOLUTION, "", &[]);
        scratch.write("solutions/p/gen.rs", GENERATOR).write("solutions/p/brute.rs", brute);
        scratch.ladle(&["stress", "p", "--runs", "30"]).exits(1).stdout_has("[1, 2, 3]");
        assert_eq!(verdicts(&scratch), "WA");

        scratch.write("solutions/p/main.rs", SOLUTION.replace(".take(2)", ""));
        assert_eq!(verdicts(&scratch), "AC");
        scratch.ladle(&["stress", "p", "--runs", "10"]).exits(0);
    }
}

#[test]
fn the_started_programs_fit_the_site_and_do_not_vouch_for_the_solution() {
    let scratch = problem(SOLUTION, "", &[]);
    scratch.ladle(&["new", "p", "--gen", "--brute"]).exits(0);
    scratch
        .ladle(&["stress", "p"])
        .exits(2)
        .stderr_has("brute.rs failed")
        .stderr_has("not yet implemented");
    let largest = "f64::from(*nums.iter().max().unwrap()) / 3.0";
    scratch.write(
        "solutions/p/brute.rs",
        scratch.read("solutions/p/brute.rs").replace("todo!()", largest),
    );
    scratch.ladle(&["stress", "p"]).exits(1).stdout_has("answer   │");
}
