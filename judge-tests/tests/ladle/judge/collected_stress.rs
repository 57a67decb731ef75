//! `stress`, `gen` and `scale` with a collection. Its programs are in Python, whatever their names.

use judge_tests::{Ran, Scratch};

use super::stress::stress;
use super::{PUPPET, case, problem};

/// Stands in every reference's source.
const SECRET: &str = "the_trick";

/// Asks the puppet to square a number, which overflows from 46,341 on.
fn squares(number: &str) -> String {
    format!("import sys\nseed = int(sys.argv[1])\nprint('square')\nprint({number})\n")
}

fn reference(answer: &str) -> String {
    format!("input()\nn = {SECRET} = int(input())\nprint({answer})  # {SECRET}\n")
}

/// Baekjoon's 1005 as `p`, with a right reference and these files.
fn collection(metadata: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = problem(PUPPET, "url = 'https://www.acmicpc.net/problem/1005'", &[]);
    scratch.write("ladle.toml", "collections = ['clone']");
    let codes = "codes:\n  validator.cpp: python3\n  checker.cpp: python3\n";
    put(&scratch, "metadata.yaml", &format!("{metadata}\n{codes}"));
    put(&scratch, "correct_a.py", &reference("n * n"));
    files.iter().for_each(|(name, text)| put(&scratch, name, text));
    scratch
}

fn put(scratch: &Scratch, name: &str, text: &str) {
    scratch.write(&format!("clone/testcase/boj/1005/{name}"), text);
}

#[track_caller]
fn claims_nothing(scratch: &Scratch, ran: Ran) -> Ran {
    assert!(!scratch.root().join(case("stress-1.in")).exists(), "{ran:?}");
    assert!(!ran.stdout.contains(SECRET) && !ran.stderr.contains(SECRET), "{ran:?}");
    ran
}

/// It looks for a shorter input hardly at all.
fn quick_stress(scratch: &Scratch, options: &str) -> Ran {
    let mut command = scratch.command();
    command.env("LADLE_SHRINK_TIME", "1ms").args(["stress", "p"]).args(options.split_whitespace());
    Ran::of(&mut command, b"")
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_shortest_failure_of_any_source_is_saved_with_the_references_answer() {
    let single = "print('square')\nprint(50000)";
    let files = [("testcase_1.txt", "square\r\n7000000"), ("singlegen_1.py", single)];
    let scratch = collection("", &files);
    stress(&scratch, "")
        .exits(1)
        .stdout_has("fails on the collection's singlegen_1.py, the smallest found after run 1")
        .stdout_has("with the collection's answer");
    assert_eq!(scratch.read(&case("stress-1.in")), "square\n50000\n");
    assert_eq!(scratch.read(&case("stress-1.out")).trim(), "2500000000");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn every_generator_runs_and_a_seed_names_its_input() {
    let (small, large) = (squares("seed"), squares("50000 + seed"));
    let scratch = collection("", &[("generator_a.py", &small), ("generator_b.py", &large)]);
    quick_stress(&scratch, "--runs 1").exits(0).stdout_has("AC   p: no failure in 1 run ");
    quick_stress(&scratch, "--runs 2")
        .exits(1)
        .stdout_has("fails on seed 2 of the collection's generator_b.py");
    let printed = scratch.ladle(&["gen", "p", "--seed", "2"]).exits(0).stdout;
    assert_eq!(printed.replace('\r', ""), scratch.read(&case("stress-1.in")));
    scratch.ladle(&["scale", "p"]).exits(2).stderr_has("cannot use a collection's generators");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_users_programs_come_first_role_by_role() {
    let files = [("generator.py", &*squares("50000")), ("validator.cpp", "exit('no')")];
    let scratch = collection("", &files);
    scratch.write("solutions/p/gen.py", squares("60000"));
    quick_stress(&scratch, "--runs 1").exits(2).stderr_has("solutions/p/gen.py is at fault");
    let settings = scratch.read("solutions/p/problem.toml") + "\nvalidator = 'valid.py'";
    scratch.write("solutions/p/problem.toml", settings).write("solutions/p/valid.py", "");
    quick_stress(&scratch, "--runs 1 --size 1").exits(1).stdout_has("fails on seed 1, size 1");

    scratch.write("solutions/p/gen.py", squares("3"));
    scratch.write("solutions/p/brute.py", reference("n * n"));
    put(&scratch, "correct_a.py", &reference("0"));
    quick_stress(&scratch, "--runs 1")
        .exits(1)
        .stdout_has("the collection's generator.py")
        .stdout_has("with the brute force's answer");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn nothing_is_claimed_where_answers_contradict_each_other() {
    let other = reference("n * n + (n > 3)");
    let files = [("generator.py", &*squares("seed * 50000")), ("correct_b.py", &other)];
    let scratch = collection("", &files);
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 2"))
        .exits(2)
        .stderr_has("correct_b.py disagree")
        .stderr_has("p is undecided");
    let saved = scratch.ladle(&["gen", "p", "--save", "1"]).exits(0);
    saved.stdout_has("with no answer").stderr_has("disagree");

    let files = [("sample_1.in", "square\n3\n"), ("sample_1.out", "10\n")];
    let scratch = collection("", &files);
    put(&scratch, "generator.py", &squares("seed + 10"));
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 2"))
        .exits(2)
        .stderr_has("sample_1.out and ");
    // The stored answer puts both references in doubt, however well they agree.
    put(&scratch, "correct_b.py", &reference("n * n"));
    put(&scratch, "generator.py", &squares("50000"));
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 1"))
        .exits(2)
        .stderr_has("gets case `sample_1.in` wrong");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn one_disputed_output_leaves_many_that_pass_undecided() {
    let generator = squares("50000 if seed == 4 else seed");
    let scratch = collection("", &[("generator.py", &generator), ("correct_b.py", "print(0)")]);
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 4"))
        .exits(2)
        .stderr_has("whether the solution is right on 1 input")
        .stderr_has("no failure was seen on 3 inputs");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_reference_vouches_for_nothing_unless_it_passes_every_sample() {
    let scratch = collection("", &[("generator.py", &squares("10"))]);
    for n in 1..=5 {
        put(&scratch, &format!("sample_{n}.in"), &format!("square\n{n}\n"));
        put(&scratch, &format!("sample_{n}.out"), &format!("{}\n", n * n));
    }
    // On the generator's input, the first agrees with the solution, and the second does not.
    // That one crashes on the last sample.
    for answer in ["n * n + (n == 5)", "n * n // (n != 5) + (n > 5)"] {
        put(&scratch, "correct_a.py", &reference(answer));
        claims_nothing(&scratch, quick_stress(&scratch, "--runs 1"))
            .exits(2)
            .stderr_has("correct_a.py gets case `sample_5.in` wrong");
    }
    put(&scratch, "correct_b.py", &reference("n * n"));
    quick_stress(&scratch, "--runs 1").exits(0).stdout_has("AC   p");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_checker_that_rejects_everything_is_the_one_that_is_named() {
    let files = [("sample_1.in", "square\n3\n"), ("sample_1.out", "9"), ("checker.cpp", "exit(1)")];
    let scratch = collection("", &files);
    put(&scratch, "generator.py", &squares("seed"));
    const BLAME: &str = "checker.cpp does not accept the answer either";
    let ran = claims_nothing(&scratch, quick_stress(&scratch, "--runs 1")).exits(2);
    assert!(!ran.stderr.contains("correct_a.py"), "{ran:?}");
    ran.stderr_has(BLAME);
    scratch.ladle(&["gen", "p", "--save", "1"]).stdout_has("with no answer").stderr_has(BLAME);
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn judge_points_to_stress_and_doubts_an_input_that_no_validator_has_passed() {
    const DOUBT: &str = "this input may be invalid";
    let scratch = collection("", &[("generator.py", &squares("50000"))]);
    scratch.ladle(&["judge", "p"]).exits(2).stdout_has("`ladle stress p` tries it");
    quick_stress(&scratch, "--runs 1").exits(1).stdout_has(DOUBT);
    scratch.ladle(&["judge", "p"]).exits(1).stdout_has(DOUBT);
    put(&scratch, "validator.cpp", "");
    let validated = quick_stress(&scratch, "--runs 1").exits(1);
    assert!(!validated.stdout.contains(DOUBT), "{validated:?}");
}

/// Its second answer is wrong, and all the others are right.
#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_reference_that_has_contradicted_itself_is_not_trusted_again() {
    let scratch = collection("", &[("generator.py", &squares("seed * 50000"))]);
    let count = "runs = open(__file__ + '.runs', 'a')\nruns.write('x')\n";
    put(&scratch, "correct_a.py", &format!("{count}{}", reference("n * n + (runs.tell() == 2)")));
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 3 --jobs 1"))
        .exits(2)
        .stderr_has("correct_a.py");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_broken_program_is_named_and_the_rest_goes_on() {
    let validator = "input()\nassert int(input()) < 100, 'n is too large'";
    let scratch = collection("", &[("validator.cpp", validator), ("generator_c.py", "exit(3)")]);
    put(&scratch, "generator_a.py", &squares("seed"));
    put(&scratch, "generator_b.py", &squares("50000"));
    put(&scratch, "correct_0.py", &reference("n // 0"));
    put(&scratch, "generator_d.java", "");
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 8"))
        .exits(0)
        .stdout_has("no failure in 2 runs")
        .stdout_has("left out: 6 more runs, generator_d.java")
        .stderr_has("generator_b.py, and 1 run like it: left out, since the input is invalid")
        .stderr_has("n is too large")
        .stderr_has("generator_c.py failed: exit status 3")
        .stderr_has("correct_0.py failed: exit status 1")
        .stderr_has("generator_d.java is in Java");
    claims_nothing(&scratch, quick_stress(&scratch, "--seed 2 --runs 3"))
        .exits(2)
        .stderr_has("no generated input that could be judged");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn with_no_compiler_nothing_passes_for_checked() {
    let files = [("generator.py", &*squares("50000")), ("correct.cpp", SECRET)];
    let scratch = collection("", &files);
    std::fs::remove_file(scratch.root().join("clone/testcase/boj/1005/correct_a.py")).unwrap();
    let mut command = scratch.command();
    command.env("CXX", scratch.root().join("none")).args(["stress", "p", "--runs", "2"]);
    claims_nothing(&scratch, Ran::of(&mut command, b""))
        .exits(2)
        .stderr_has("C++ compiler")
        .stderr_has("answers were not checked")
        .stderr_has("not used: correct.cpp");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_special_judge_gives_a_wrong_answer_only_through_a_checker() {
    let scratch = collection("isSpecialJudge: true", &[("generator.py", &squares("seed"))]);
    put(&scratch, "correct_a.py", &reference("-n * n"));
    claims_nothing(&scratch, quick_stress(&scratch, "--runs 2"))
        .exits(2)
        .stderr_has("only a checker can tell");

    let checker = "import sys\n\
        got, wanted = (open(name).read().strip().lstrip('-') for name in sys.argv[2:4])\n\
        sys.exit(got != wanted)";
    put(&scratch, "checker.cpp", checker);
    quick_stress(&scratch, "--runs 2").exits(0).stdout_has("AC   p");
    put(&scratch, "generator.py", &squares("50000"));
    put(&scratch, "correct_b.py", &reference("n * n"));
    quick_stress(&scratch, "--runs 1").exits(1).stdout_has("WA   p");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_problem_with_only_an_output_runs_once_on_no_input() {
    let scratch = collection("outputOnly: true", &[("correct_a.py", "print(42)")]);
    scratch.write("solutions/p/main.rs", "fn main() { println!(\"42\") }");
    quick_stress(&scratch, "").exits(0).stdout_has("AC   p: no failure in 1 run ");
    put(&scratch, "correct_a.py", "print(43)");
    quick_stress(&scratch, "").exits(1).stdout_has("fails on the empty input");
    scratch.ladle(&["judge", "p"]).exits(1).stdout_has("WA   stress-1");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn the_collections_limits_hold_where_the_problem_states_none() {
    let scratch = collection("timeLimitMs: 100", &[("testcase_1.txt", "spin\n1\n")]);
    quick_stress(&scratch, "").exits(1).stdout_has("used more than 100ms");
}
