//! What the command line changes about which bundle a problem gets.

use anyhow::Result;

use super::recipe::BundleStyle;
use crate::workspace::{Problem, Workspace};

pub struct Overrides {
    /// The name of the site to fit, in place of the problem's own.
    pub site: Option<String>,
    pub minify: bool,
}

impl Overrides {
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
