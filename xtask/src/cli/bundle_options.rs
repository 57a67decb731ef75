//! The options that change which bundle a problem gets. `bundle`, `judge` and `submit` share them.

use crate::prepare::Overrides;

#[derive(clap::Args)]
pub struct BundleOptions {
    /// The site to fit, in place of the problem's own
    #[arg(long = "for", visible_alias = "site", value_name = "SITE")]
    site: Option<String>,
    /// Squeeze the white space out of the library part
    #[arg(long)]
    minify: bool,
}

impl BundleOptions {
    pub fn overrides(&self) -> Overrides {
        Overrides { site: self.site.clone(), minify: self.minify }
    }
}
