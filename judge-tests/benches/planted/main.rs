//! `cargo planted`: how many planted bugs `stress` finds, how soon, and how small it makes them; and
//! which slow solutions `scale` catches.
//!
//! Each binary's workspace stays in `target/tmp/planted/<number>` until the next run. There,
//! `echo meetings > chosen` and `ladle stress meetings` run one problem again.

mod check;
mod problems;
mod scale;
mod stress;
// The benchmark reads only the names. The workspaces' programs call the functions.
#[allow(dead_code)]
mod timed;
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Parser;

use workspace::Workspace;

/// Run `stress` on planted bugs, and `scale` on slow solutions
#[derive(Parser)]
#[command(bin_name = "cargo planted")]
struct Options {
    /// Problems, or `stress` or `scale` for all of that command's; by default all
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// A binary to measure, given once for each; `this` is the checkout's, and a relative path starts
    /// at the repository's root
    #[arg(long, value_name = "FILE", default_value = "this")]
    ladle: Vec<PathBuf>,
    /// The first seed
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, and without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let Options { names, ladle, seed, .. } = Options::parse();
    let mut known = vec!["stress", "scale"];
    known.extend(problems::all().map(|it| it.name).chain(timed::ALL.iter().map(|it| it.name)));
    for name in &names {
        ensure!(known.contains(&name.as_str()), "`{name}` is none of: {}", known.join(", "));
    }
    let is_wanted = |command: &str, problem: &str| {
        names.is_empty() || names.iter().any(|name| name == command || name == problem)
    };

    let mut workspaces = Vec::new();
    for (number, given) in (1..).zip(ladle) {
        let binary = if given == Path::new("this") {
            PathBuf::from(env!("CARGO_BIN_EXE_ladle-under-test"))
        } else {
            judge_tests::repository().join(given)
        };
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("planted/{number}"));
        println!("Binary {number} is {}, in {}", binary.display(), root.display());
        workspaces.push(Workspace::create(binary, root)?);
    }

    let seed = format!("--seed={seed}");
    let buggy = Vec::from_iter(problems::all().filter(|it| is_wanted("stress", it.name)));
    if !buggy.is_empty() {
        // One input at a time, so that the times do not depend on the number of cores.
        stress::report(&buggy, &workspaces, &[seed.clone(), "--jobs=1".to_owned()])?;
    }
    let timed = Vec::from_iter(timed::ALL.iter().filter(|it| is_wanted("scale", it.name)));
    if !timed.is_empty() {
        scale::report(&timed, &workspaces, &[seed])?;
    }
    Ok(())
}
