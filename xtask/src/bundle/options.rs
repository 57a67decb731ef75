//! What the bundler is told: where the bundle is going, and how it should look.

use std::path::Path;

use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::base::site::{DriverType, Site};

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    pub site: Option<&'a Site>,
    /// The edition to hand in under, if that is not left to ladle.
    pub edition: Option<Edition>,
    pub driver: Option<Driver<'a>>,
    /// What any site may pass to `--cfg`. A published crate's tests of these stay in the bundle.
    pub site_cfgs: &'a [String],
    /// Whether [`super::GENERATOR_CFG`] is set.
    pub is_generator: bool,
    pub minify: bool,
    pub cache: &'a Path,
    /// For Cargo, build scripts and procedural macros.
    pub schedule: &'a Schedule,
}

impl Options<'_> {
    /// The edition that the site offers for code of this one.
    pub fn on_offer(&self, edition: Edition) -> Edition {
        self.site.map_or(edition, |site| site.edition_for(edition))
    }
}

/// The code with a `main` that a site appends to the bundle.
#[derive(Debug, Clone, Copy)]
pub struct Driver<'a> {
    /// The names that it declares for this problem.
    pub names: &'a [&'a str],
    /// The types that it declares for any problem that needs them.
    pub types: &'a [DriverType],
}

impl Driver<'_> {
    /// The type of this name, if it is declared for this problem.
    pub fn declared_type(&self, name: &str) -> Option<&DriverType> {
        self.types.iter().find(|known| known.name == name && self.names.contains(&name))
    }
}
