//! Asks clippy about the releases that ladle has no list of. It reads the dates in std itself.

use std::fs;

use anyhow::{Result, bail, ensure};

use super::{Finding, SiteView};
use crate::compile::command::MESSAGES;
use crate::compile::diagnostics;

/// The functions, constants and types that are newer than the release `site`.
pub fn findings(view: &SiteView, site: u32) -> Result<Vec<Finding>> {
    ensure!(view.compilation.compiler.clippy().is_some(), "clippy is not installed");
    let clippy = view.rustc("metadata")?.by_clippy(format!("msrv = \"1.{site}\"\n"));
    let clippy = clippy.with(["--force-warn=clippy::incompatible_msrv"]);
    let Ok(made) = clippy.run()? else { bail!("clippy fails on it") };
    let messages = fs::read_to_string(made.folder.join(MESSAGES))?;
    let finding = |said: diagnostics::Spanned| {
        // The last thing that it quotes is the release, such as `1.84.0`.
        let since = said.message.rsplit('`').nth(1)?.split('.').nth(1)?.parse().ok()?;
        let used = clippy.text.get(said.bytes.clone())?.split('(').next()?;
        Some(Finding::new(said.bytes.start, format!("`{used}`"), since).dated_exactly())
    };
    let said = diagnostics::spanned(&messages).filter(|it| it.code == "clippy::incompatible_msrv");
    Ok(said.filter_map(finding).collect())
}
