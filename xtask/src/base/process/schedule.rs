//! The caller's terms for a piece of work, which hold for every process that the work starts.

use super::Priority;
use crate::base::cancel::Cancellation;

/// The default one runs to its end, at the usual priority.
#[derive(Debug, Clone, Default)]
pub struct Schedule {
    pub cancellation: Cancellation,
    /// Set where other work is wanted sooner.
    pub priority: Option<Priority>,
}

impl Schedule {
    pub fn until(cancellation: &Cancellation) -> Self {
        Schedule { cancellation: cancellation.clone(), priority: None }
    }
}
