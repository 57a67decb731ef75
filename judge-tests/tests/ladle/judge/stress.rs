//! `stress`: what it finds, what it saves, and whom it blames.

use judge_tests::{Ran, Scratch, ladle_in};

use super::{Judged, PUPPET, case, problem};

/// Prints an order for the puppet, and the size.
fn generator(order: &str) -> String {
    format!(r#"fn main() {{ println!("{order}\n{{}}", std::env::args().nth(2).unwrap()) }}"#)
}

/// Squares its number, in 64 bits.
const BRUTE: &str = r#"fn main() {
    let n: i64 = std::io::stdin().lines().nth(1).unwrap().unwrap().parse().unwrap();
    assert!(n != 77, "unlucky");
    println!("{}", n * n);
}"#;

pub fn squares() -> Scratch {
    let scratch = problem(PUPPET, "", &[]);
    scratch.write("solutions/p/gen.rs", generator("square")).write("solutions/p/brute.rs", BRUTE);
    scratch
}

/// It shrinks to the end, however slowly this machine starts programs.
pub fn stress(scratch: &Scratch, options: &str) -> Ran {
    let mut command = scratch.command();
    command.env("LADLE_SHRINK_TIME", "600s").args(["stress", "p"]).args(options.split_whitespace());
    Ran::of(&mut command, b"")
}

#[test]
fn the_time_for_shrinking_can_be_set() {
    let shrinking_for = |time: &str| {
        let scratch = problem(PUPPET, "", &[]);
        let mut command = scratch.write("solutions/p/gen.rs", generator("index")).command();
        command
            .env("LADLE_SHRINK_TIME", time)
            .args(["stress", "p", "--runs", "1", "--size", "900"]);
        Ran::of(&mut command, b"").exits(1)
    };
    assert!(!shrinking_for("1ms").stdout.contains("size 3,"));
    shrinking_for("soon").stderr_has("LADLE_SHRINK_TIME is not used; give a time");
}

#[test]
fn the_smallest_failure_is_saved_once_with_its_answer() {
    let scratch = squares();
    stress(&scratch, "--runs 2 --size 100000")
        .exits(1)
        .stdout_has("size 46341")
        .stdout_has("overflow at");
    assert_eq!(scratch.read(&case("stress-1.in")), "square\n46341\n");
    assert_eq!(scratch.read(&case("stress-1.out")), "2147488281\n");
    stress(&scratch, "--runs 1 --size 46341").exits(1).stdout_has("saved already");
    assert_eq!(Judged::of(&scratch, &[]).gave("stress-1", "WA", "").cases().count(), 1);
}

#[test]
fn a_right_solution_survives_and_needs_no_name_in_its_folder() {
    let scratch = squares();
    let mut inside = ladle_in(&scratch.root().join("solutions/p"));
    let ran = Ran::of(inside.args(["stress", "--runs", "5"]), b"").exits(0);
    ran.stdout_has("AC   p: no failure in 5 runs (5 different inputs) up to size 100");
    assert!(!scratch.root().join("judge-tests").exists());
}

#[test]
fn with_no_brute_force_it_looks_for_crashes() {
    let scratch = problem(PUPPET, "", &[]);
    scratch.write("solutions/p/gen.rs", generator("index"));
    stress(&scratch, "--runs 3").exits(1).stdout_has("RE   p").stdout_has("index out of bounds");
    assert_eq!(scratch.read(&case("stress-1.in")), "index\n3\n");
    assert!(!scratch.root().join(case("stress-1.out")).exists());

    scratch.write("solutions/p/gen.rs", generator("square"));
    stress(&scratch, "--runs 2").exits(0);
    stress(&scratch, "--runs 2 --debug").exits(1).stdout_has("overflow at solutions/p/main.rs");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn with_no_brute_force_it_keeps_the_slowest_input() {
    let scratch = problem(PUPPET, "", &[]);
    scratch.write("solutions/p/gen.rs", generator("touch"));
    stress(&scratch, "--runs 2 --size 150")
        .exits(0)
        .stdout_has("RAN  p")
        .stdout_has("on seed 2, size 150, kept");
}

#[test]
fn a_fault_of_the_generator_or_the_brute_force_is_theirs() {
    let scratch = squares();
    let ran =
        stress(&scratch, "--runs 1 --seed 9 --size 77").exits(2).stderr_has("seed 9, size 77");
    ran.stderr_has(
        "the brute force solutions/p/brute.rs failed: panicked at solutions/p/brute.rs:3",
    );
    scratch.write("solutions/p/gen.rs", "fn main() { std::process::exit(4) }");
    stress(&scratch, "")
        .exits(2)
        .stderr_has("the generator solutions/p/gen.rs failed: exit status 4");
    scratch.write("solutions/p/gen.rs", "fn main() { oops }");
    stress(&scratch, "").exits(2).stderr_has("the generator solutions/p/gen.rs cannot be built");
    scratch.write("solutions/p/gen.py", "");
    stress(&scratch, "").exits(2).stderr_has("keep one");
    stress(&problem(PUPPET, "", &[]), "").exits(2).stderr_has("has no gen.rs");
    assert!(!scratch.root().join("judge-tests").exists());
}

#[test]
#[cfg_attr(not(all(has = "python3", has = "g++")), ignore = "needs python3 and g++")]
fn the_problems_own_comparison_holds_in_any_language() {
    let generator = r#"#include <cstdio>
        int main(int, char** arguments) { printf("echo\n%s.5\n", arguments[2]); }"#;
    let scratch = problem(PUPPET, "tolerance = 1e-3", &[]);
    scratch.write("solutions/p/gen.cpp", generator);
    scratch.write("solutions/p/brute.py", "input()\nprint(float(input()) + 1e-4)\n");
    stress(&scratch, "--runs 3").exits(0);
    scratch.write("solutions/p/problem.toml", "");
    stress(&scratch, "--runs 3").exits(1).stdout_has("`tolerance = 1e-4`");
    scratch.write("solutions/p/problem.toml", "checker = \"check.py\"");
    scratch.write(
        "solutions/p/check.py",
        "import sys\nsys.exit('.5' not in open(sys.argv[2]).read())",
    );
    stress(&scratch, "--runs 3").exits(0).stdout_has("AC   p");
}

#[test]
fn a_brute_force_that_proves_nothing_draws_a_warning() {
    let scratch = squares();
    scratch.write(&case("1.in"), "square\n3\n").write(&case("1.out"), "9\n");
    assert!(!stress(&scratch, "--runs 1 --size 46341").exits(1).stderr.contains("gets case"));
    scratch.write("solutions/p/brute.rs", BRUTE.replace("n * n", "n + n"));
    stress(&scratch, "--runs 1 --size 1").exits(1).stderr_has("brute.rs gets case `1` wrong");
    scratch.write("solutions/p/brute.rs", PUPPET);
    stress(&scratch, "--runs 1").exits(0).stderr_has("brute.rs is a copy of the solution");
}
