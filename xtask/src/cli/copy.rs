//! Copies a bundle, and says where it went.

use anyhow::Result;

use super::submit::printing_events;
use crate::submit::copy;
use crate::workspace::{Problem, Workspace};

pub fn bundle(workspace: &Workspace, problem: &Problem, text: &str) -> Result<()> {
    printing_events(|cancellation, sink| {
        copy::to_clipboard(workspace, problem, text, cancellation, sink)
    })
}
