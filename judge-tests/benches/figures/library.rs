//! The speed of `algo`'s input and output, and the size of the bundles that use it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use judge_tests::{Project, Ran, ladle_in, repository};

use crate::SCALES;
use crate::race::{Runner, heading, race};

const RIVALS: &str = r#"
--- Cargo.toml
[package]
name = "rivals"
edition = "2021"
[workspace]
[dependencies]
proconio = { version = "=0.5.0", default-features = false }
--- src/bin/standard.rs
use std::io::{self, BufWriter, Write};
fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..numbers.next().unwrap() {
        writeln!(out, "{}", numbers.next().unwrap() + numbers.next().unwrap()).unwrap();
    }
}
--- src/bin/proconio.rs
use std::io::{self, BufWriter, Write};
fn main() {
    let mut out = BufWriter::new(io::stdout().lock());
    proconio::input! { count: usize }
    for _ in 0..count {
        proconio::input! { a: i64, b: i64 }
        writeln!(out, "{}", a + b).unwrap();
    }
}
"#;

fn bundle(problem: &str) -> String {
    Ran::of(ladle_in(repository()).args(["bundle", problem]), b"").exits(0).stdout
}

pub fn report() {
    let scratch = Project::from_text(RIVALS).scratch;
    scratch.write("src/bin/algo.rs", bundle("many-a-plus-b"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir=."]).current_dir(scratch.root());
    Ran::of(&mut cargo, b"").exits(0);

    heading();
    for scale in SCALES {
        let mut input = BufWriter::new(File::create(scratch.root().join("input")).unwrap());
        let mut random = algo::random::Random::new(1);
        writeln!(input, "{}", scale * 1_000_000).unwrap();
        for _ in 0..scale * 1_000_000 {
            let [a, b] = [(); 2].map(|()| random.range(0..=10u64.pow(18)));
            writeln!(input, "{a} {b}").unwrap();
        }
        drop(input);
        let rivals = [
            ("`algo`", "algo"),
            ("`read_to_string`, `parse`, `BufWriter`", "standard"),
            ("proconio, `BufWriter`", "proconio"),
        ];
        let scripts = rivals.map(|(name, bin)| (name, format!("exec release/{bin} <input >got")));
        let runners =
            scripts.iter().map(|(name, script)| Runner::shell(name, scratch.root(), script));
        race(&format!("`many-a-plus-b`, {scale} million lines"), 9, runners);
        let mut same = Command::new("sh");
        let script = "release/algo <input | cmp - got";
        Ran::of(same.args(["-c", script]).current_dir(scratch.root()), b"").exits(0);
    }

    println!("\n| Bundle | Bytes |\n|---|--:|");
    for name in ["a-plus-b", "many-a-plus-b", "soup", "rank", "pink-slips", "dice"] {
        println!("| `{name}` | {} |", bundle(name).len());
    }
}
