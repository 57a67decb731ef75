//! The speed of `algo`'s input and output, big integers and memo, and the size of bundles.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use judge_tests::{Project, Ran, Scratch, ladle_in, repository};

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
num-bigint = "=0.4.8"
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
--- src/bin/num_product.rs
use num_bigint::BigInt;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<BigInt>().unwrap());
    println!("{}", numbers.next().unwrap() * numbers.next().unwrap());
}
--- src/bin/algo_product.rs
use algo::prelude::*;
fn main() {
    let mut io = Io::stdio();
    let (a, b): (BigInt, BigInt) = io.read();
    io.println(a * b);
}
--- src/bin/array_memo.rs
fn chance(known: &mut [f64], n: usize, a: usize, b: usize) -> f64 {
    if a == 0 || b == 0 {
        return f64::from(a == 0);
    }
    if known[a * (n + 1) + b] < 0.0 {
        let sum = chance(known, n, a - 1, b) + chance(known, n, a, b - 1) + chance(known, n, a - 1, b - 1);
        known[a * (n + 1) + b] = (sum + 0.5) / 4.0;
    }
    known[a * (n + 1) + b]
}
fn main() {
    let n = std::hint::black_box(3000);
    println!("{}", chance(&mut vec![-1.0; (n + 1) * (n + 1)], n, n, n));
}
"#;

/// The recursion of `array_memo`, through `MEMOIZE`.
const MEMO: &str = "
use algo::prelude::*;
fn main() {
    let n: usize = std::hint::black_box(3000);
    let mut chance = MEMOIZE|chance, (a, b): (usize, usize)| {
        if a == 0 || b == 0 {
            return f64::from(a == 0);
        }
        (chance((a - 1, b)) + chance((a, b - 1)) + chance((a - 1, b - 1)) + 0.5) / 4.0
    });
    println!(\"{}\", chance((n, n)));
}
";

fn bundle(problem: &str) -> String {
    Ran::of(ladle_in(repository()).args(["bundle", problem]), b"").exits(0).stdout
}

pub fn report() {
    let scratch = Project::from_text(RIVALS).scratch;
    scratch.write("src/bin/algo.rs", bundle("many-a-plus-b"));
    scratch.write("src/bin/dense_memo.rs", MEMO.replace("MEMOIZE", "memoize_dense((n, n), "));
    scratch.write("src/bin/hashed_memo.rs", MEMO.replace("MEMOIZE", "memoize("));
    let algo = serde_json::to_string(&repository().join("templates").join("algo")).unwrap();
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + &format!("algo.path = {algo}\n"));
    // Each as it would be submitted.
    for name in ["algo_product", "dense_memo", "hashed_memo"] {
        let file = format!("src/bin/{name}.rs");
        scratch.write(&file, scratch.ladle(&["bundle", &file]).exits(0).stdout);
    }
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
        compare(&scratch, &format!("`many-a-plus-b`, {scale} million lines"), &rivals);
    }
    let mut random = algo::random::Random::new(2);
    let [a, b] = [(); 2].map(|()| random.string(300_000, "123456789"));
    scratch.write("input", format!("{a} {b}\n"));
    let rivals = [("num-bigint", "num_product"), ("`BigInt`", "algo_product")];
    compare(&scratch, "Read, multiply and print two numbers of 300,000 digits", &rivals);
    let rivals = [
        ("An array with a value for \"unknown\"", "array_memo"),
        ("`memoize_dense`", "dense_memo"),
        ("`memoize`", "hashed_memo"),
    ];
    compare(&scratch, "A recursion over 9 million states", &rivals);

    println!("\n| Bundle | Bytes |\n|---|--:|");
    for name in ["a-plus-b", "many-a-plus-b", "soup", "rank", "pink-slips", "dice"] {
        println!("| `{name}` | {} |", bundle(name).len());
    }
}

/// Races the named programs on the file `input`. They must all print the same.
fn compare(scratch: &Scratch, job: &str, rivals: &[(&str, &str)]) {
    let script = |&(name, bin): &(_, &str)| (name, format!("exec release/{bin} <input >got"));
    let scripts = Vec::from_iter(rivals.iter().map(script));
    race(job, 21, scripts.iter().map(|(name, script)| Runner::shell(name, scratch.root(), script)));
    for (_, bin) in rivals {
        let (mut same, script) = (Command::new("sh"), format!("release/{bin} <input | cmp - got"));
        Ran::of(same.args(["-c", &script]).current_dir(scratch.root()), b"").exits(0);
    }
}
