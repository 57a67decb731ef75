//! The time to bundle and the size of the bundle, beside cargo-equip.

use std::process::Command;

use judge_tests::{Project, Ran, Scratch, installed};

use crate::SCALES;
use crate::race::{Runner, edit, heading, ladle, race};

const MAIN: &str = "src/main.rs";

fn equip(scratch: &Scratch, flags: &[&str]) -> Command {
    let mut command = Command::new("cargo-equip");
    command.arg("equip").args(flags).current_dir(scratch.root());
    command
}

fn against_equip(job: &str, rounds: usize, scratch: &Scratch, flags: &[&str]) {
    let own = Runner::new("`ladle bundle`", || {
        edit(scratch, MAIN);
        ladle(scratch, &[&["bundle", MAIN], flags].concat())
    });
    let peer = Runner::new("`cargo equip`", || {
        edit(scratch, MAIN);
        equip(scratch, flags)
    });
    race(job, rounds, [own].into_iter().chain(installed("cargo-equip").then_some(peer)));
}

/// A library of 25 lines for each module, and a solution that uses every tenth module.
fn synthetic(modules: usize) -> Scratch {
    let mut text = String::from("--- lib/src/lib.rs\n");
    text.extend((0..modules).map(|n| format!("pub mod m{n};\n")));
    for n in 0..modules {
        let lower = n / 2;
        text += &format!("--- lib/src/m{n}.rs\nuse crate::m{lower}::Weigh as _;\n");
        text += "pub trait Weigh {\n    fn weigh(&self) -> u64;\n}\n";
        text += "#[derive(Default)]\npub struct Bag(Vec<u64>);\nimpl Bag {\n";
        for name in ["push", "insert", "merge"] {
            text += &format!(
                "    pub fn {name}(&mut self, x: u64) {{\n        \
                 self.0.push(x * {n} + crate::m{lower}::Bag::default().weigh());\n    }}\n"
            );
        }
        text += "}\nimpl Weigh for Bag {\n    /// The sum of the odd ones.\n    fn weigh(&self) -> u64 {\n        \
                 let odd = self.0.iter().filter(|x| *x % 2 == 1);\n        odd.sum()\n    }\n}\n\n";
    }
    text += "--- src/main.rs\nfn main() {\n";
    text.extend(
        (0..modules).step_by(10).map(|n| format!("    lib::m{n}::Bag::default().push(1);\n")),
    );
    Project::from_text(&(text + "}\n")).scratch
}

/// Modules that each re-export one conditional type through the root, which re-exports them all.
fn ring(modules: usize) -> Scratch {
    let mut text = String::from(
        "--- lib/src/lib.rs\n#[cfg(unix)]\npub type Word = u64;\n#[cfg(not(unix))]\npub type Word = u32;\n",
    );
    text.extend((0..modules).map(|n| {
        format!(
            "mod m{n} {{ pub use crate::*; pub fn f{n}() -> Word {{ {n} }} }}\npub use m{n}::*;\n"
        )
    }));
    text += "--- src/main.rs\nfn main() {\n";
    text.extend((0..modules).map(|n| format!("    lib::f{n}();\n")));
    Project::from_text(&(text + "}\n")).scratch
}

fn glob_cycles() {
    let projects = [("400 modules", ring(400)), ("4,000 modules", ring(4000))];
    let runners = projects.iter().map(|(name, scratch)| {
        Runner::new(name, || ladle(scratch, &["bundle", MAIN, "--no-check"]))
    });
    race("`ladle bundle`, with globs in cycles", 7, runners);
}

/// `proconio-fastout`, against the same solution with its macros written out.
fn procedural_macros() {
    let with_macros = Project::named("proconio-fastout").scratch;
    let bundle = Ran::of(&mut ladle(&with_macros, &["bundle", MAIN]), b"").exits(0).stdout;
    let (solution, _) = bundle.split_once("\n// proconio ").unwrap();
    let written_out = Project::named("proconio-fastout").scratch;
    written_out.write(MAIN, solution.replace("crate::proconio", "proconio"));

    // A comment is no part of a macro's input, so only a new statement misses the cached expansion.
    let edit_main: fn(&Scratch) = |scratch| {
        scratch.write(MAIN, scratch.read(MAIN).replace("for road in", "let _ = 0; for road in"));
    };
    let edit_elsewhere: fn(&Scratch) = |scratch| edit(scratch, MAIN);
    for (change, prepare) in
        [("edited outside `main`", edit_elsewhere), ("`main` edited", edit_main)]
    {
        for (check, flags) in [("unchecked", &["--no-check"][..]), ("checked", &[])] {
            let projects =
                [("Macros written out", &written_out), ("Macros expanded", &with_macros)];
            let runners = projects.map(|(name, scratch)| {
                Runner::new(name, move || {
                    prepare(scratch);
                    ladle(scratch, &[&["bundle", MAIN], flags].concat())
                })
            });
            race(&format!("`proconio-fastout`, {change}, {check}"), 21, runners);
        }
    }
}

pub fn report() {
    heading();
    let convolution = Project::named("acl-convolution").scratch;
    against_equip("`acl-convolution`, unchecked", 21, &convolution, &["--no-check"]);
    against_equip("`acl-convolution`, checked", 21, &convolution, &[]);
    for scale in SCALES {
        let job = format!("A library of {},000 lines, unchecked", 10 * scale);
        against_equip(&job, 7, &synthetic(400 * scale), &["--no-check"]);
    }
    glob_cycles();
    procedural_macros();

    println!("\n| Non-blank characters | ladle | cargo-equip, comments removed |\n|---|--:|--:|");
    let size = |mut command: Command| {
        Ran::of(&mut command, b"").exits(0).stdout.chars().filter(|c| !c.is_whitespace()).count()
    };
    for name in ["acl-dsu", "acl-convolution"] {
        let scratch = Project::named(name).scratch;
        let flags = ["--no-check", "--remove", "docs", "--remove", "comments"];
        let peer = installed("cargo-equip").then(|| size(equip(&scratch, &flags)).to_string());
        let own = size(ladle(&scratch, &["bundle", MAIN]));
        println!("| `{name}` | {own} | {} |", peer.unwrap_or_default());
    }
}
