//! Compiles the bundle against the facade, as far as MIR.

use std::fs;

use anyhow::{Result, anyhow};

use super::facade::Hidden;
use super::{Finding, SiteView, mir};
use crate::base::cache::Folder;
use crate::compile::command::{Failed, Rustc};
use crate::compile::diagnostics::{self, Spanned};
use crate::syntax::{Lexed, Tokens};

/// These keep every call as it was written, with its place and its full path.
const FLAGS: [&str; 5] = [
    "-Copt-level=0",
    "-Zmir-opt-level=0",
    "-Zmir-include-spans",
    "-Ztrim-diagnostic-paths=no",
    "-Zno-codegen",
];

/// The bundle's MIR. Each use of something `hidden` is added to `findings`.
pub fn without(
    hidden: &Hidden,
    view: &SiteView,
    code: &Lexed,
    findings: &mut Vec<Finding>,
) -> Result<String> {
    let facade = hidden.arguments(view.compilation, view.target(), code)?;
    let errors = match emit(view.rustc("mir")?.with(facade), view)? {
        Ok(listing) => return Ok(listing),
        Err(Failed(messages)) => Vec::from_iter(diagnostics::spanned(&messages)),
    };
    let uses = Vec::from_iter(errors.iter().filter_map(|error| hidden_use(error, hidden, code)));
    // The facade has caused the errors only if the bundle compiles without it.
    if !uses.is_empty()
        && let Ok(listing) = emit(view.rustc("mir")?, view)?
    {
        findings.extend(uses);
        return Ok(listing);
    }
    let first = errors.first().map_or("the compiler failed", |error| &error.message);
    Err(anyhow!("the search stops at: {first}"))
}

/// The first hidden name in the text that an error points at.
fn hidden_use(error: &Spanned, hidden: &Hidden, code: &Lexed) -> Option<Finding> {
    let is_pointed_at = |&index: &usize| error.bytes.contains(&code.bytes(index).start);
    (0..code.tokens.len()).filter(is_pointed_at).find_map(|index| {
        let (name, mark) = (code.at(index), if code.call_at(index).is_some() { "!" } else { "" });
        let since = hidden.since(name, code.at(index.wrapping_sub(2)))?;
        Some(Finding::new(code.bytes(index).start, format!("`{name}{mark}`"), since))
    })
}

/// A listing may be megabytes, so it is not kept.
fn emit(rustc: Rustc, view: &SiteView) -> Result<Result<String, Failed>> {
    let mut rustc = rustc.with(FLAGS).with_unstable_flags();
    rustc.text += mir::CANARY;
    let folder = Folder::Builds.scratch(view.compilation.cache)?;
    match rustc.run_in(folder.path())? {
        Ok(()) => Ok(Ok(fs::read_to_string(folder.path().join("main.mir"))?)),
        Err(failed) => Ok(Err(failed)),
    }
}
