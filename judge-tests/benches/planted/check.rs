//! Runs the problems' functions in this process, to check what is claimed of them.

use std::fs::{self, File};
use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use algo::prelude::*;
use anyhow::{Result, ensure};

use crate::problems::Problem;

const SEEDS: u64 = 200;
const LARGEST_SIZE: usize = 20;

/// The smallest input fails, and without its bug the solution agrees with the brute force.
pub fn claims(problem: &Problem) -> Result<()> {
    let name = problem.name;
    ensure!(shows_bug(problem, &(problem.smallest)())?, "{name}: its smallest input passes");
    for seed in 0..SEEDS {
        let size = 1 + seed as usize % LARGEST_SIZE;
        let input = printed("", |io| (problem.generate)(io, &mut Random::new(seed), size))?;
        ensure!(input.is_some(), "{name}: its generator panics at seed {seed}, size {size}");
        shows_bug(problem, &input.unwrap_or_default())?;
    }
    Ok(())
}

/// It is an error if the solution fails without its bug too.
pub fn shows_bug(problem: &Problem, input: &str) -> Result<bool> {
    let answer = printed(input, problem.brute)?;
    let output = |bug| printed(input, |io| (problem.solve)(io, bug));
    let is_sound = answer.is_some() && output(false)? == answer;
    ensure!(is_sound, "{}: even without its bug it fails on\n{input}", problem.name);
    Ok(output(true)? != answer)
}

/// Gives `None` for a panic, and does not show its message.
fn printed(input: &str, program: impl FnOnce(&mut Io)) -> Result<Option<String>> {
    let file = tempfile::NamedTempFile::new()?;
    let mut io = Io::new(Cursor::new(input.to_owned()), File::create(&file)?);
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| program(&mut io)));
    panic::set_hook(hook);
    io.flush();
    Ok(ended.is_ok().then_some(fs::read_to_string(&file)?))
}
