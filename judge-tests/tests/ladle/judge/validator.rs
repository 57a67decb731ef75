//! `validator`, and what is said of an input that none has passed.

use judge_tests::{Ran, Scratch};

use super::stress::stress;
use super::{Judged, PUPPET, case, problem};

const GENERATOR: &str = "import sys\nprint('index')\nprint(sys.argv[2])";

fn validated(validator: &str) -> Scratch {
    let scratch = problem(PUPPET, "validator = 'valid.py'", &[]);
    scratch.write("solutions/p/gen.py", GENERATOR).write("solutions/p/valid.py", validator);
    scratch
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn an_invalid_input_is_the_generators_fault_in_every_command() {
    let scratch = validated("input()\nif int(input()) > 2: exit('n is over 2')");
    for command in ["stress p --runs 1", "scale p", "gen p", "gen p --save 2"] {
        let arguments = format!("{command} --seed 7 --size 4");
        let ran = scratch.ladle(&Vec::from_iter(arguments.split(' '))).exits(2);
        assert_eq!(ran.stdout, "");
        ran.stderr_has("seed 7, size 4: the input is invalid, says the validator")
            .stderr_has("n is over 2")
            .stderr_has("the generator solutions/p/gen.py is at fault");
    }
    assert!(!scratch.root().join("judge-tests").exists());
    stress(&scratch, "--runs 2 --size 2").exits(0);
    scratch.write(&case("1.in"), "index\n9\n");
    stress(&scratch, "--runs 1").exits(2).stderr_has("rejects case `1` too");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_broken_validator_is_named_as_that() {
    let scratch = validated("1 / 0");
    let ran = stress(&scratch, "").exits(2).stderr_has("the validator solutions/p/valid.py failed");
    assert!(!ran.stderr.contains("is at fault"), "{ran:?}");
    scratch.write("solutions/p/problem.toml", "validator = 'gone.py'");
    stress(&scratch, "").exits(2).stderr_has("the validator solutions/p/gone.py does not exist");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_test_is_cut_out_only_if_it_is_valid_alone() {
    let main = "fn main() { for line in std::io::stdin().lines().skip(1) {\n\
        println!(\"{}\", line.unwrap().split(' ').map(|it| it.parse::<u8>().unwrap()).sum::<u8>()) } }";
    let scratch = problem(main, "multi_test = true\nvalidator = 'valid.py'", &[]);
    scratch.write("solutions/p/gen.py", "print('3\\n1 2\\n200 100\\n3 4')");
    let brute = "for _ in range(int(input())): print(sum(map(int, input().split())))";
    scratch.write("solutions/p/brute.py", brute);
    for (least, name, saved) in
        [(2, "stress-1.in", "3\n1 2\n200 100\n3 4\n"), (1, "stress-2.in", "1\n200 100\n")]
    {
        scratch.write("solutions/p/valid.py", format!("assert int(input()) >= {least}"));
        let mut command = scratch.command();
        command.env("LADLE_SHRINK_TIME", "1ms").args(["stress", "p", "--runs", "1"]);
        Ran::of(&mut command, b"").exits(1);
        assert_eq!(scratch.read(&case(name)), saved);
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_case_from_an_unedited_generator_is_in_doubt_until_a_validator_passes_it() {
    const DOUBT: &str = "this input may be invalid";
    let scratch = problem(PUPPET, "", &[]);
    scratch.ladle(&["new", "p", "--gen"]).exits(0);
    let run = |options: &[&str]| {
        let mut command = scratch.command();
        command.env("LADLE_SHRINK_TIME", "1ms").args(["stress", "p", "--runs", "1", "--jobs", "1"]);
        Ran::of(command.args(options), b"").exits(1)
    };
    run(&[]).stdout_has(DOUBT);
    run(&["--events"]).stdout_has(r#""may_be_invalid":true"#);
    Judged::of(&scratch, &[]).gave("stress-1", "RE", DOUBT);
    scratch.ladle(&["scale", "p", "--size", "1"]).exits(1).stdout_has(DOUBT);

    scratch.write("solutions/p/problem.toml", "validator = 'valid.py'");
    scratch.write("solutions/p/valid.py", "");
    assert!(!run(&[]).stdout_has("saved already").stdout.contains(DOUBT));
    assert!(!scratch.ladle(&["judge", "p"]).exits(1).stdout.contains(DOUBT));
}
