//! An input that has been made, and its answer.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::draws::Tape;
use super::recipe::Recipe;
use crate::judge::report::{Cause, HelperRole};
use crate::judge::{Executable, StagedInput};
use crate::leetcode::Signature;
use crate::run::Runner;

/// Its files are in a runner's scratch folder, and last until that runner makes the next.
pub struct Input {
    pub recipe: Recipe,
    /// As it was printed.
    pub file: PathBuf,
    pub staged: StagedInput,
    /// The clean text.
    pub bytes: Vec<u8>,
    /// The one that a collection keeps for it.
    pub stored_answer: Option<PathBuf>,
    /// The generator's draws, if it was asked to record them and can.
    pub tape: Option<Arc<Tape>>,
}

impl Input {
    /// Makes `file` ready for a solution of this signature. `origin` names it in errors.
    pub fn stage(
        runner: &Runner,
        signature: Option<&Signature>,
        recipe: Recipe,
        file: PathBuf,
        origin: &str,
    ) -> Result<Self> {
        let staged = StagedInput::stage_for(runner, signature, &file, origin)?;
        let bytes = fs::read(&staged.path)?;
        Ok(Input { recipe, file, staged, bytes, stored_answer: None, tape: None })
    }

    pub fn is_collected(&self) -> bool {
        matches!(self.recipe, Recipe::Collected(_))
    }
}

/// Runs a generator, and gives the file that it printed. The inner error is the generator's fault.
pub fn print_input(
    runner: &mut Runner,
    generator: &Executable,
    arguments: &[u64],
    environment: Vec<(String, String)>,
) -> Result<Result<PathBuf, Cause>> {
    let words = arguments.iter().map(|it| it.to_string().into()).collect();
    let mut job = generator.job(runner, "generator", words)?;
    job.environment.extend(environment);
    let printed = job.stdout.clone();
    let outcome = runner.run(job)?;
    Ok(if !outcome.succeeded() {
        Err(Cause::HelperFailed(generator.failure(HelperRole::Generator, &outcome)))
    } else if fs::metadata(&printed)?.len() == 0 {
        Err(Cause::error(&anyhow!("the generator {} printed nothing", generator.name)))
    } else {
        Ok(printed)
    })
}

/// Its file lasts until the runner is asked for the next answer.
pub struct Answer {
    pub file: PathBuf,
    /// The program or the file that it comes from, as messages show it.
    pub by: String,
    /// Zero unless the brute force has given it.
    pub brute_time: Duration,
}
