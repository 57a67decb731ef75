//! `stress` and `scale` with a generator on `algo::Random`, whose draws they alter.

mod inputs;

use algo::random::Random;
use judge_tests::{Ran, Scratch};

use super::{case, fill};

/// It makes its own source, as `from_args` would.
const MAIN_OF_GENERATOR: &str = r#"
fn main() {
    let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap().parse().unwrap());
    let kind = std::env::var("KIND").unwrap_or("repeat".to_owned());
    print!("{}", input(&kind, &mut Random::new(seed), size as usize));
}"#;

/// It crashes where an input has what its kind is named for.
const SOLUTION: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (kind, rest) = input.split_once('\n').unwrap();
    let numbers = Vec::from_iter(rest.split_whitespace().flat_map(str::parse::<usize>));
    let (n, values) = (numbers[0], &numbers[1..]);
    let mut counts = std::collections::HashMap::new();
    values.iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let most = counts.into_values().max().unwrap_or(0);
    assert!(!match kind {
        "repeat" => most > 1,
        "word" => rest.contains("cab"),
        "fork" => most > 3,
        "cycle" => values.len() >= 2 * n,
        "tests" => values.contains(&777),
        "falling" => n == 640 && values[0] > values[1] && values.iter().rev().is_sorted(),
        "path" => n == 640 && values.chunks(2).all(|edge| edge[0] + 1 == edge[1]),
        "always" => true,
        _ => false,
    });
}"#;

pub fn workspace(settings: &str) -> Scratch {
    let scratch = Scratch::with_algo();
    fill(&scratch, SOLUTION, &format!("site = 'cf'\n{settings}"), &[]);
    scratch.write("ladle.toml", "[sites.cf]\nopt_level = 0\n");
    scratch.write("solutions/p/gen.rs", [include_str!("inputs.rs"), MAIN_OF_GENERATOR].concat());
    scratch
}

fn run(scratch: &Scratch, kind: &str, line: &str) -> Ran {
    let mut command = scratch.command();
    command.env("KIND", kind).env("LADLE_SHRINK_TIME", "600s").args(line.split(' '));
    Ran::of(&mut command, b"")
}

#[test]
fn a_failure_is_shrunk_to_the_least_that_fails() {
    let scratch = workspace("");
    let mut saved = (1..).map(|number| scratch.read(&case(&format!("stress-{number}.in"))));
    let mut shrunk = |kind: &str, size: u32| {
        let ran = run(&scratch, kind, &format!("stress p --runs 1 --seed 3 --size {size}"));
        ran.exits(1)
            .stdout_has(&format!("fails on an input shrunk from run 1 (seed 3, size {size}"));
        saved.next().unwrap()
    };
    assert_eq!(shrunk("repeat", 5000), "repeat\n2\n1 1\n");
    assert_eq!(shrunk("word", 300), "word\n3\ncab\n");
    assert_eq!(shrunk("tests", 70), "tests\n1\n1 777\n");
    assert!(shrunk("cycle", 40).starts_with("cycle\n3\n"));
    assert_eq!(shrunk("always", 6), "always\n1\n0\n0 true 0 xa\n0\n0\n3\n\n\n\n\n");

    run(&scratch, "fork", "stress p --runs 3 --size 60").exits(1);
    assert!(saved.next().unwrap().starts_with("fork\n5\n"));
}

#[test]
fn shapes_find_what_chance_does_not() {
    let scratch = workspace("");
    run(&scratch, "repeat", "stress p --runs 20 --size 9 --plain").exits(0);
    let ran = run(&scratch, "repeat", "stress p --runs 20 --size 9 --events").exits(1);
    ran.stdout_has(r#""shape":""#);
    assert_eq!(scratch.read(&case("stress-1.in")), "repeat\n2\n1 1\n");
}

#[test]
fn recording_changes_nothing_and_an_altered_draw_keeps_its_promise() {
    let scratch = workspace("");
    let plain = |kind| inputs::input(kind, &mut Random::new(4), 30);
    assert_eq!(run(&scratch, "all", "gen p --seed 4 --size 30").exits(0).stdout, plain("all"));

    let mut command = scratch.command();
    command.env("KIND", "always").env("LADLE_SHRINK_TIME", "1ms");
    let line = "stress p --seed 4 --size 30 --runs 1 --events";
    let first = format!(r#""seed":4,"size":30,"input_bytes":{},"#, plain("always").len());
    Ran::of(command.args(line.split(' ')), b"").exits(1).stdout_has(&first);

    assert_eq!(run(&scratch, "all", "stress p --runs 60 --size 12").exits(0).stderr, "");
    let ran = run(&scratch, "picky", "stress p --runs 2 --size 3").exits(0);
    ran.stderr_has("shapes, which were left out, such as seed ");
}

#[test]
fn a_shape_that_the_validator_rejects_is_the_generators_fault() {
    let scratch = workspace("validator = 'valid.rs'");
    let validator = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let values = Vec::from_iter(input.split_whitespace().skip(2));
        if (1..values.len()).any(|at| values[..at].contains(&values[at])) {
            eprintln!("the values are not distinct");
            std::process::exit(3);
        }
    }"#;
    scratch.write("solutions/p/valid.rs", validator);
    let ran = run(&scratch, "repeat", "stress p --runs 12 --size 9").exits(2);
    ran.stderr_has("the values are not distinct").stderr_has(", with ");
    assert!(!scratch.root().join("judge-tests").exists());
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn an_altered_input_that_is_too_much_for_the_brute_force_is_left_out() {
    let scratch = workspace("");
    let brute = r#"fn main() {
        let n = std::io::stdin().lines().nth(1).unwrap().unwrap();
        while std::hint::black_box(n != "1") {}
    }"#;
    scratch.write("solutions/p/brute.rs", brute);
    // The second run goes ahead to size 2. It alone has two letters, until lengths are raised.
    let lengths = |seed: u64| [1, 2, 3].map(|run| Random::new(seed + run).range(1..=2));
    let seed = (1..).find(|&seed| lengths(seed) == [2, 1, 1]).unwrap();
    let ran = run(&scratch, "word", &format!("stress p --runs 4 --size 2 --seed {seed}")).exits(0);
    ran.stderr_has("shapes that made the brute force slow were left out");
}

#[test]
fn scale_reaches_the_full_size_and_names_the_shape() {
    let scratch = workspace("");
    let fails = |kind, shape: &str| {
        let ran = run(&scratch, kind, "scale p --size 640").exits(1);
        ran.stdout_has(&format!("fails on seed 1, size 640, with raised lengths and {shape},"));
    };
    fails("falling", "values sorted in reverse");
    fails("path", "a path");
    run(&scratch, "path", "scale p --size 32").exits(0).stdout_has("the slowest of ");
    run(&scratch, "capped", "scale p --size 64").exits(0).stdout_has("same input from size 8 on");
    run(&scratch, "path", "scale p --size 8 --plain").exits(0).stdout_has("no shapes were tried");
}

#[test]
fn a_solution_on_random_has_nothing_of_this_in_its_bundle() {
    let scratch = Scratch::with_algo();
    let main = "fn main() { println!(\"{:?}\", algo::random::Random::new(1).tree(3)); }";
    fill(&scratch, main, "", &[]);
    let bundle = scratch.ladle(&["bundle", "p", "--no-check"]).exits(0).stdout;
    assert!(bundle.contains("fn tree("));
    for word in ["tape", "cfg", "ladle_generator"] {
        assert!(!bundle.contains(word), "{word} in {bundle}");
    }
}
