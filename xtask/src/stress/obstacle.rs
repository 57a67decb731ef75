//! What keeps a search from going on. It is never the solution's run that is at fault.

use super::input::Input;
use super::omission::{Omission, Shortfall};
use super::recipe::Recipe;
use crate::judge::CaseReport;
use crate::judge::report::{Cause, Hint, LaxChecker, preview};

pub enum Obstacle {
    Error(anyhow::Error),
    NeedsInteractor,
    /// Nothing has failed, which means nothing with such a checker.
    LaxChecker(Box<LaxChecker>),
    OnInput(Box<Unjudged>),
    /// Nothing is claimed of this input, and a search goes on with the next.
    LeftOut(Box<Omission>),
    /// Nothing has failed, but a collection's faults have left too much unchecked.
    TooLittleChecked {
        why: Shortfall,
        passed: usize,
        /// The files' names of the programs that could not be used.
        unused: Vec<String>,
    },
}

/// An input that has got no verdict, through the generator, the brute force or the checker.
pub struct Unjudged {
    pub recipe: Recipe,
    pub cause: Option<Box<Cause>>,
    pub hints: Vec<Hint>,
    /// Its start, where that may help.
    pub input: Option<String>,
}

impl Unjudged {
    pub fn new(recipe: &Recipe, cause: Cause) -> Self {
        let (recipe, cause) = (recipe.clone(), Some(Box::new(cause)));
        Unjudged { recipe, cause, hints: Vec::new(), input: None }
    }

    /// As [`Self::new`], and it shows the input.
    pub fn on(input: &Input, cause: Cause) -> Self {
        Unjudged::new(&input.recipe, cause).showing(input)
    }

    /// For the reason that `report` gives.
    pub fn as_in(recipe: &Recipe, report: CaseReport) -> Self {
        let (recipe, cause) = (recipe.clone(), report.cause.map(Box::new));
        Unjudged { recipe, cause, hints: report.hints, input: None }
    }

    /// Whether the brute force has run out of time or memory.
    pub fn is_too_large(&self) -> bool {
        self.hints.contains(&Hint::BruteForceMayBeSlow)
    }

    pub fn showing(self, input: &Input) -> Self {
        Unjudged { input: Some(preview(&input.file)), ..self }
    }
}

impl From<Unjudged> for Obstacle {
    fn from(unjudged: Unjudged) -> Self {
        Obstacle::OnInput(Box::new(unjudged))
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        Obstacle::Error(error)
    }
}

impl From<std::io::Error> for Obstacle {
    fn from(error: std::io::Error) -> Self {
        Obstacle::Error(error.into())
    }
}
