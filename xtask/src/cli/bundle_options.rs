//! The options that change which bundle a problem gets. `bundle`, `judge` and `submit` share them.

use anyhow::Result;

use crate::prepare::BundleStyle;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct BundleOptions {
    /// The site to fit, in place of the problem's own
    #[arg(long = "for", visible_alias = "site", value_name = "SITE")]
    pub site: Option<String>,
    /// Squeeze the white space out of the library part
    #[arg(long)]
    minify: bool,
}

impl BundleOptions {
    /// The problem as it stands for the site that was asked for, and how to bundle it.
    pub fn apply(
        &self,
        workspace: &Workspace,
        mut problem: Problem,
    ) -> Result<(Problem, BundleStyle)> {
        let asked = self.site.as_deref().map(|name| workspace.sites.named(name)).transpose()?;
        if let Some(site) = asked.cloned().or_else(|| problem.site.clone()) {
            problem.move_to(&site, &workspace.sites);
        }
        let mut style = BundleStyle::of(&problem);
        style.minify |= self.minify;
        Ok((problem, style))
    }
}
