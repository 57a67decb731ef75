//! A problem on its way into the workspace.

use super::starter::Starter;
use crate::settings::Settings;

/// All that is known of a problem before it has a folder.
#[derive(Debug, Clone, Default)]
pub struct Draft {
    /// Every key that is set goes into `problem.toml`.
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The site runs the solution in a way of its own, so a sample is no input and answer.
    pub is_unusual: bool,
    /// The starter code that the site gives, where it takes a function or a class.
    pub code: Option<String>,
    /// The starter that suits it, where the settings do not tell.
    pub starter: Option<Starter>,
    /// The contest, which names the folder of a problem that has no address.
    pub group: Option<String>,
    /// What the user should know about the import.
    pub notes: Vec<String>,
    /// What the page should have given and did not, each with the way out.
    pub gaps: Vec<String>,
    /// A sentence that seems to allow an error, from which no tolerance could be read.
    pub unread_tolerance: Option<String>,
    /// Notes that are true only if the import gets to set the key that each goes with.
    pub key_notes: Vec<(&'static str, &'static str)>,
}

/// A case from the statement.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}
