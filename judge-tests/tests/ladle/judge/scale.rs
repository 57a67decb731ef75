//! `scale`: sizes against the limits, with no brute force.

use super::{PUPPET, problem};

#[test]
fn each_size_is_timed_up_to_the_first_that_fails() {
    // With 128 MB, the estimate rests on sizes from 20 up, which dwarf the noise in a peak.
    let scratch = problem(PUPPET, "memory_limit = '128MB'\nchecker = 'broken.rs'", &[]);
    scratch.ladle(&["scale", "p"]).exits(2).stderr_has("`new p --gen` starts one");
    // The puppet takes a mebibyte for each unit. Only one seed asks for the whole size.
    let generator = r#"fn main() {
        let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap());
        println!("touch\n{}", if seed == "3" { &size } else { "0" });
    }"#;
    scratch.write("solutions/p/gen.rs", generator).write("solutions/p/brute.rs", "half-typed");
    let ran = scratch
        .ladle(&["scale", "p", "--size", "32"])
        .exits(0)
        .stdout_has("memory grows as size^1.");
    let sizes = ran.stdout.lines().filter_map(|row| row.split_whitespace().next()?.parse().ok());
    assert_eq!(sizes.collect::<Vec<u64>>(), [1, 2, 4, 8, 16, 32]);
    ran.stdout_has("RAN  p: size 32 takes").stdout_has("answers not checked");

    let ran = scratch.ladle(&["scale", "p", "--size", "320"]).exits(1);
    let ran = ran
        .stdout_has("if that goes on, size 320 would take about 3")
        .stdout_has("MLE  p: fails on seed 3, size 160, kept in ");
    let kept = ran.stdout.trim_end().rsplit_once("kept in ").unwrap().1;
    assert_eq!(scratch.read(kept), "touch\n160\n");
    assert!(!scratch.root().join("judge-tests").exists());
}
