//! An input that has been made.

use std::path::PathBuf;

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
}
