//! What keeps a search from going on. It is never the solution's run that is at fault.

use super::generator::GeneratorArgs;
use crate::judge::CaseReport;
use crate::judge::report::{Cause, Hint, LaxChecker};

pub enum Obstacle {
    Error(anyhow::Error),
    NeedsInteractor,
    /// Nothing has failed, which means nothing with such a checker.
    LaxChecker(Box<LaxChecker>),
    OnInput(Box<Unjudged>),
}

/// An input that has got no verdict, through the generator, the brute force or the checker.
pub struct Unjudged {
    pub arguments: GeneratorArgs,
    pub cause: Option<Box<Cause>>,
    pub hints: Vec<Hint>,
    /// Its start, where that may help.
    pub input: Option<String>,
}

impl Unjudged {
    pub fn new(arguments: GeneratorArgs, cause: Cause) -> Self {
        Unjudged { arguments, cause: Some(Box::new(cause)), hints: Vec::new(), input: None }
    }

    /// For the reason that `report` gives.
    pub fn as_in(arguments: GeneratorArgs, report: CaseReport) -> Self {
        Unjudged { arguments, cause: report.cause.map(Box::new), hints: report.hints, input: None }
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
