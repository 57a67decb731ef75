//! The document of `bundle --json`.

use anyhow::Error;
use serde::Serialize;

use super::diagnostic::Diagnostic;
use crate::base::fault::{self, Fault};
use crate::prepare::PreparedBundle;
use crate::workspace;

/// Every field is always there. What is not known is `null`.
#[derive(Default, Serialize)]
pub struct Bundling {
    name: Option<String>,
    site: Option<String>,
    text: Option<String>,
    bytes: Option<usize>,
    source_limit: Option<u64>,
    kept_items: Option<usize>,
    library_items: Option<usize>,
    edition: Option<u16>,
    checked_by: Option<String>,
    warnings: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    error: Option<String>,
}

impl Bundling {
    pub fn set_problem(&mut self, problem: &workspace::Problem) {
        self.name = Some(problem.name.clone());
        self.site = problem.site.as_ref().map(|site| site.name.clone());
        self.source_limit = problem.site.as_ref().and_then(|site| site.source_limit);
    }

    pub fn set_submission(&mut self, submission: &PreparedBundle) {
        let PreparedBundle { bundle, checked_by, too_new, warnings, lints, .. } = submission;
        self.text = Some(bundle.text.clone());
        self.bytes = Some(bundle.text.len());
        self.kept_items = Some(bundle.items.kept);
        self.library_items = Some(bundle.items.total);
        self.edition = Some(bundle.edition.0);
        self.checked_by.clone_from(checked_by);
        self.warnings = [&warnings[..], too_new].concat();
        self.diagnostics = lints.iter().map(Diagnostic::of).collect();
    }

    /// A bundle that was refused, say for its size, keeps its figures and has no text to paste.
    pub fn set_error(&mut self, error: &Error) {
        self.text = None;
        self.error = Some(fault::message(error));
        self.diagnostics.splice(..0, Fault::of(error).diagnostics.iter().map(Diagnostic::of));
    }
}
