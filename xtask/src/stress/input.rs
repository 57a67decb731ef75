//! An input that has been made, and its answer.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::draws::Tape;
use super::recipe::Recipe;
use crate::judge::StagedInput;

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
    pub fn is_collected(&self) -> bool {
        matches!(self.recipe, Recipe::Collected(_))
    }
}

/// Its file lasts until the runner is asked for the next answer.
pub struct Answer {
    pub file: PathBuf,
    /// The program or the file that it comes from, as messages show it.
    pub by: String,
    /// Zero unless the brute force has given it.
    pub brute_time: Duration,
}
