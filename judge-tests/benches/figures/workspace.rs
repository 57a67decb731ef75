//! What an editor's check costs after a save, in a workspace of 300 problems.

use std::process::Command;

use judge_tests::{Ran, Scratch};

use crate::race::{Runner, edit, heading, ladle, race};

const PROBLEMS: usize = 300;
/// rust-analyzer's command when it has no settings.
const WHOLE: [&str; 2] = ["--workspace", "--all-targets"];

/// Each problem is a copy of `dice`. Unless `on_demand`, it is a plain Cargo binary.
fn workspace(on_demand: bool) -> Scratch {
    let scratch = Scratch::empty();
    Ran::of(&mut ladle(&scratch, &["init"]), b"").exits(0);
    if !on_demand {
        let manifest = scratch.read("solutions/Cargo.toml").replace("problems = []", "");
        scratch.write("solutions/Cargo.toml", manifest);
    }
    for n in 0..PROBLEMS {
        scratch.copy("solutions/dice", &format!("solutions/p{n}"));
    }
    Ran::of(&mut ladle(&scratch, &["tidy"]), b"").exits(0);
    scratch
}

fn check<'r>(name: &'r str, scratch: &'r Scratch, saved: &'r str, flags: &'r [&str]) -> Runner<'r> {
    Runner::new(name, move || {
        edit(scratch, saved);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("check").args(flags).current_dir(scratch.root()).env_remove("CARGO_TARGET_DIR");
        cargo
    })
}

pub fn report() {
    heading();
    let (plain, own) = (workspace(false), workspace(true));
    let library = "templates/algo/src/kmp.rs";
    let runners = [
        check("Plain binaries", &plain, library, &WHOLE),
        check("From `init`", &own, library, &WHOLE),
        check("From `init`, with its settings", &own, library, &["-p", "algo", "--all-features"]),
    ];
    race("The check after saving `algo`", 3, runners);
    let problem = "solutions/p7/main.rs";
    let runners = [
        check(
            "Plain binaries",
            &plain,
            problem,
            &["-p", "solutions", "--bin", "p7", "--all-targets"],
        ),
        check(
            "From `init`, with its settings",
            &own,
            problem,
            &["-p", "solutions", "--bin", "p7", "--all-features"],
        ),
    ];
    race("The check after saving a problem", 3, runners);
}
