//! A problem on its way into the workspace.

use super::starter::Starter;
use crate::settings::Settings;

/// All that is known of a problem before it has a folder.
#[derive(Debug, Clone, Default)]
pub struct Draft {
    /// Every key that is set goes into `problem.toml`.
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The starter code that the site gives, where it takes a function or a class.
    pub code: Option<String>,
    /// The starter that suits it, where the settings do not tell.
    pub starter: Option<Starter>,
    /// The contest, which names the folder of a problem that has no address.
    pub group: Option<String>,
    /// What the user should know about the import.
    pub notes: Vec<String>,
}

/// A draft, with what goes into the keys of `MoreSettings`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Import {
    pub draft: Draft,
    /// An input may have other right answers than the sample's.
    pub several_answers: bool,
    /// The functions of the starter code, one a line.
    pub signature: Option<String>,
}

impl From<Draft> for Import {
    fn from(draft: Draft) -> Self {
        Import { draft, ..Import::default() }
    }
}

/// A case from the statement.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}
