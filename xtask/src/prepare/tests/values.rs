//! Made-up sites and compiler errors.

use crate::base::fault::{Diagnostic, Fault};
use crate::base::settings::Config;
use crate::base::site::{Site, Sites};
use crate::compile::Errors;
use crate::prepare::BuildFailure;

pub fn site(name: &str) -> Site {
    Sites::new(&Config::default()).named(name).unwrap().clone()
}

/// Errors that say `report`, one on each of these lines of `main.rs`.
pub fn errors(report: &str, lines: &[usize]) -> Errors {
    let at_line = |&line| Diagnostic::error("main.rs", (line, 1), report);
    Errors {
        report: report.to_owned(),
        first: report.to_owned(),
        diagnostics: lines.iter().map(at_line).collect(),
        ..Errors::default()
    }
}

/// What a command would report.
pub fn reported(failure: BuildFailure) -> Fault {
    Fault::of(&failure.into())
}
