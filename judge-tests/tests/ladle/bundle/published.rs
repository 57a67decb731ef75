//! Popular crates from the registry bundle with no fallback, and run.

use super::{clean_bundle, with_dependency};

/// It is judged for Baekjoon, whose limit on size it has to fit.
fn rand_is_judged(version: &str, system: &str, range: &str, seeded: u32) {
    let main = format!(
        "use rand::prelude::*;
        fn main() {{
            let mut deck: Vec<u32> = (0..8).collect();
            deck.shuffle(&mut rand::{system}());
            let seeded = StdRng::seed_from_u64(7).{range}(0..1000u32);
            println!(\"{{}} {{seeded}}\", deck.iter().sum::<u32>());
        }}"
    );
    let scratch = with_dependency(&format!("rand = \"={version}\""), &main).scratch;
    scratch.write("test/1.in", "").write("test/1.out", format!("28 {seeded}\n"));
    let judged = scratch.ladle(&["judge", "src/main.rs", "--for", "baekjoon"]).exits(0);
    assert!(!judged.stderr.contains("warning"), "{}", judged.stderr);
}

#[test]
fn rand_0_8_works_seeded_and_from_the_system() {
    rand_is_judged("0.8.5", "thread_rng", "gen_range", 416);
}

#[test]
fn rand_0_9_works_seeded_and_from_the_system() {
    rand_is_judged("0.9.2", "rng", "random_range", 416);
}

#[test]
fn rand_0_10_works_from_the_system() {
    let main = "fn main() { print!(\"{}\", u64::from(rand::random::<u32>()) >> 32) }";
    let project = with_dependency("rand = \"=0.10.5\"", main);
    assert_eq!(project.output_of(&project.bundle(&["--no-check"]).exits(0).stdout), "0");
}

#[test]
fn one_function_of_libc_is_small() {
    let project =
        with_dependency("libc = \"0.2\"", "fn main() { print!(\"{}\", unsafe { libc::abs(-3) }) }");
    let bundle = clean_bundle(&project, &[]);
    assert_eq!(project.output_of(&bundle), "3");
    assert!(bundle.len() < 10_000, "{bundle}");
}
