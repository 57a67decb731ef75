//! One input, and how the solution did on it.

use std::sync::Arc;
use std::time::Duration;

use super::draws::Tape;
use super::events::StressEvent;
use super::input::Input;
use super::recipe::Recipe;
use crate::judge::CaseReport;

#[derive(Clone)]
pub struct Trial {
    pub recipe: Recipe,
    pub input: Vec<u8>,
    /// That of its [`Input`].
    pub tape: Option<Arc<Tape>>,
    /// The right answer, where the trial may be saved.
    pub answer: Option<Vec<u8>>,
    /// Zero where there is no brute force.
    pub brute_time: Duration,
    pub report: CaseReport,
}

impl Trial {
    pub fn as_failing(&self) -> StressEvent<'_> {
        let (recipe, verdict) = (&self.recipe, self.report.verdict);
        StressEvent::Failing { recipe, input_bytes: self.input.len(), verdict }
    }

    /// Whether `other` is shorter, or as short and of a smaller size.
    pub fn is_larger_than(&self, other: &Input) -> bool {
        let sizes = other.recipe.size().zip(self.recipe.size());
        let by_size = sizes.is_some_and(|(other, own)| other < own);
        other.bytes.len() < self.input.len() || (other.bytes.len() == self.input.len() && by_size)
    }
}
