//! Copies a bundle, and says where it went.

use anyhow::Result;

use super::submit::print;
use super::terminal::FirstError;
use crate::base::cancel::Cancellation;
use crate::submit::copy;
use crate::workspace::{Problem, Workspace};

pub fn bundle(workspace: &Workspace, problem: &Problem, text: &str) -> Result<()> {
    let (cancellation, failure) = (&Cancellation::default(), FirstError::default());
    let sink = &|event| failure.note(print(&event), cancellation);
    let copied = copy::to_clipboard(workspace, problem, text, cancellation, sink);
    failure.or(copied)
}
