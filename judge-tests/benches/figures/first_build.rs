//! From a clean clone to the first bundle, beside installing cargo-equip. Crates are not
//! downloaded on the clock.

use std::process::Command;

use judge_tests::{Ran, Scratch, installed, repository};

use crate::race::{Runner, heading, race};

pub fn report() {
    let scratch = Scratch::empty();
    let mut git = Command::new("git");
    Ran::of(git.arg("clone").arg(repository()).arg(scratch.root()), b"").exits(0);
    let root = scratch.root();
    let own = Runner::shell("`cargo xtask bundle soup`", root, "cargo --offline xtask bundle soup");
    let install = "cargo install --offline --root peer cargo-equip";
    let peer = Runner::shell("`cargo install cargo-equip`", root, install);
    heading();
    race("First build", 1, [own].into_iter().chain(installed("cargo-equip").then_some(peer)));
}
