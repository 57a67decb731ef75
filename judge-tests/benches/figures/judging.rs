//! The time and memory that judging takes, beside the least that the same job needs, and oj.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::SystemTime;

use judge_tests::{Ran, Scratch};

use crate::SCALES;
use crate::race::{Runner, heading, ladle, race};

const CASES: &str = "judge-tests/cases/p";
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A workspace with the problem `p`, which is also compiled to `./p`.
fn workspace(source: &str, settings: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("solutions/p/main.rs", source).write("solutions/p/problem.toml", settings);
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "solutions/p/main.rs", "-o", "p"]).current_dir(scratch.root());
    Ran::of(&mut rustc, b"").exits(0);
    scratch
}

pub fn judge<'r>(name: &'r str, scratch: &'r Scratch, problem: &'r str) -> Runner<'r> {
    Runner::new(name, move || ladle(scratch, &["judge", problem]))
}

fn oj<'r>(scratch: &'r Scratch, flags: &'r [&str]) -> Option<Runner<'r>> {
    // A recent note of its own version keeps oj from looking for a newer one.
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let known = serde_json::json!({ "time": time, "version": "0.0.0" });
    let note = serde_json::json!({ "online-judge-tools": known, "online-judge-api-client": known });
    scratch.write("cache/online-judge-tools/pypi.json", note.to_string());
    let mut paths = std::env::split_paths(&std::env::var_os("PATH")?).collect::<Vec<_>>();
    paths.retain(|folder| folder.join("oj").is_file());
    let program = paths.first()?.join("oj");
    Some(Runner::new("`oj test`", move || {
        let mut oj = Command::new(&program);
        oj.args(["test", "-c", "./p", "-d", CASES]).args(flags).current_dir(scratch.root());
        oj.env("XDG_CACHE_HOME", scratch.root().join("cache"));
        oj
    }))
}

fn tiny_cases(count: usize) {
    let scratch = workspace(ECHO, "");
    for n in 0..count {
        for ending in ["in", "out"] {
            scratch.write(&format!("{CASES}/{n}.{ending}"), format!("{n}\n"));
        }
    }
    let script =
        format!("for case in {CASES}/*.in; do ./p <$case >got; cmp got ${{case%in}}out; done");
    let runners = [
        Runner::shell("A shell loop with `cmp`", scratch.root(), &script),
        judge("`ladle judge`", &scratch, "p"),
    ];
    race(&format!("{count} tiny cases"), 5, runners.into_iter().chain(oj(&scratch, &[])));
}

/// Every printed float differs from its answer in the last digit, so each has to be parsed.
fn floats(megabytes: usize) {
    let scratch = workspace(ECHO, "tolerance = 1e-6\ntime_limit = '60s'\noutput_limit = '1GB'");
    fs::create_dir_all(scratch.root().join(CASES)).unwrap();
    let file = |ending| File::create(scratch.root().join(CASES).join(ending)).unwrap();
    let [mut input, mut answer] = ["1.in", "1.out"].map(|name| BufWriter::new(file(name)));
    let mut random = algo::random::Random::new(1);
    for _ in 0..megabytes * 1_000_000 / 14 {
        let (whole, part) = (random.range(100..1000), random.range(0..100_000_000));
        writeln!(input, "{whole}.{part:08}1").unwrap();
        writeln!(answer, "{whole}.{part:08}2").unwrap();
    }
    [&mut input, &mut answer].into_iter().for_each(|file| file.flush().unwrap());
    let script = format!("./p <{CASES}/1.in >got; wc -w got {CASES}/1.out");
    let runners = || {
        [
            Runner::shell("The program, then `wc -w` on both", scratch.root(), &script),
            judge("`ladle judge`", &scratch, "p"),
        ]
    };
    let peer = oj(&scratch, &["-e", "1e-6"]).filter(|_| megabytes <= 50);
    race(&format!("{megabytes} MB of floats"), 3, runners().into_iter().chain(peer));
    for (mut file, last) in [(input, "1.5"), (answer, "2.5")] {
        writeln!(file, "{last}").unwrap();
    }
    let [floor, own] = runners();
    race("The same, with the last line wrong", 3, [floor, own.exiting(1)]);
}

/// A workspace of `count` listed problems, of which `dice` is this repository's.
pub fn with_dice(count: usize) -> Scratch {
    let scratch = Scratch::with_algo();
    for folder in ["solutions/dice", "judge-tests/cases/dice"] {
        scratch.copy(folder, folder);
    }
    let mut manifest = scratch.read("solutions/Cargo.toml");
    for n in 0..count {
        let name = if n == 0 { "dice".to_owned() } else { format!("p{n}") };
        manifest +=
            &format!("\n[[bin]]\nname = \"{name}\"\npath = \"{name}/main.rs\"\ntest = false\n");
        if n > 0 {
            scratch.write(&format!("solutions/{name}/main.rs"), ECHO);
            scratch.write(&format!("judge-tests/cases/{name}/1.in"), "");
        }
    }
    scratch.write("solutions/Cargo.toml", manifest);
    scratch
}

fn crowded_workspace() {
    let sizes = [("4 problems", 4), ("1,000 problems", 1_000), ("10,000 problems", 10_000)];
    let workspaces = sizes.map(|(name, count)| (name, with_dice(count)));
    let runners = workspaces.iter().map(|(name, scratch)| judge(name, scratch, "dice"));
    race("`ladle judge dice`, nothing changed", 21, runners);
}

pub fn report() {
    heading();
    SCALES.into_iter().for_each(|scale| tiny_cases(200 * scale));
    SCALES.into_iter().for_each(|scale| floats(50 * scale));
    crowded_workspace();
}
