//! The ways in which a build fails, and whose fault each is.

use anyhow::{Error, anyhow};

use super::size::Oversize;
use crate::base::fault::Fault;
use crate::compile::Errors;

pub const ONLY_ON_THE_SITE: &str = "it compiles for the site, but cannot be judged here";

/// `?` turns it into an error with the right blame and diagnostics. It does not implement
/// `std::error::Error`, because `anyhow` would then wrap it as it is, and hide both.
#[derive(Debug)]
pub enum BuildFailure {
    /// No bundle that was tried compiles.
    DoesNotCompile(Box<Errors>),
    /// In the editions on offer it would not mean what it means under Cargo, or might not.
    ChangesMeaning(Fault),
    /// It compiles for the site's platform, but not for this machine's.
    OnlyOnTheSite(Box<Errors>),
    TooLarge(Oversize),
    /// What the site's compiler is too old for, or why that could not be found out.
    TooNew(Vec<String>),
    Cancelled,
    /// An error of the settings, the bundler or the machine, which has its own blame.
    Other(Error),
}

impl From<Error> for BuildFailure {
    fn from(error: Error) -> Self {
        BuildFailure::Other(error)
    }
}

impl From<BuildFailure> for Error {
    fn from(failure: BuildFailure) -> Self {
        let fault = match failure {
            BuildFailure::DoesNotCompile(errors) => {
                Fault::in_solution(errors.report).at(errors.diagnostics)
            }
            BuildFailure::ChangesMeaning(fault) => fault,
            BuildFailure::OnlyOnTheSite(errors) => {
                let message = format!("{ONLY_ON_THE_SITE}:\n{}", errors.report);
                Fault::in_setup(message).at(errors.diagnostics)
            }
            BuildFailure::TooLarge(oversize) => Fault::in_solution(oversize.to_string()),
            BuildFailure::TooNew(uses) => Fault::in_solution(uses.join("\n")),
            BuildFailure::Cancelled => return anyhow!("cancelled"),
            BuildFailure::Other(error) => return error,
        };
        fault.into()
    }
}
