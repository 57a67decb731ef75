//! A workspace of one's own, other tools' projects, and the names of problems.

mod foreign;
mod init;
mod names;
mod removal;
mod starters;

use std::process::Command;

use judge_tests::{Ran, Scratch};

/// A workspace from `init`, less the crates that would need the network.
fn initialised() -> Scratch {
    let scratch = Scratch::empty();
    scratch.ladle(&["init"]).exits(0);
    let manifest = scratch.read("solutions/Cargo.toml");
    scratch.write("solutions/Cargo.toml", manifest.split("# These are").next().unwrap());
    scratch
}

fn cargo(scratch: &Scratch, arguments: &[&str]) -> Ran {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).current_dir(scratch.root()).env_remove("CARGO_TARGET_DIR");
    Ran::of(&mut cargo, b"")
}

fn ladle_in(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Ran {
    Ran::of(scratch.command().current_dir(scratch.root().join(folder)).args(arguments), b"")
}
