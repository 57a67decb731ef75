//! Decides whether a collection has a say in which of a problem's outputs are right.

use anyhow::Result;

use super::{Collected, CollectedProgram};
use crate::base::fault;

/// What the collections know of a problem's answers, where the user's settings leave that open.
#[derive(Debug, Clone, PartialEq)]
pub enum CollectedChecker {
    Program(CollectedProgram),
    /// The site has a checker, and the collection has none.
    Lacking,
    /// A collection cannot be read, for this reason, so there may be a checker.
    Unknown(String),
}

impl CollectedChecker {
    /// `None` where nothing suggests that the problem has several answers.
    pub fn of(found: Result<Option<Collected>>) -> Option<Self> {
        match found {
            Ok(collected) => {
                let collected = collected?;
                let lacking = collected.metadata.is_special_judge.then_some(Self::Lacking);
                collected.checker.map(Self::Program).or(lacking)
            }
            Err(error) => Some(Self::Unknown(fault::message(&error))),
        }
    }

    pub fn program(&self) -> Option<&CollectedProgram> {
        match self {
            Self::Program(program) => Some(program),
            _ => None,
        }
    }
}
