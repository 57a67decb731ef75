//! `ladle.toml`, as written.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::{Compare, Edition, RustVersion, Size, toml};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The site of problems that name none.
    pub default_site: Option<String>,
    /// The user's Codeforces handle.
    pub handle: Option<String>,
    /// The output cap of problems that set none.
    pub output_limit: Option<Size>,
    /// Changes to the known sites, and sites of the user's own.
    pub sites: BTreeMap<String, SiteOverrides>,
}

/// One `[sites.<name>]` table. Each key replaces the field of that name in [`crate::site::Site`].
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SiteOverrides {
    pub hosts: Option<Vec<String>>,
    pub rustc: Option<RustVersion>,
    pub toolchain: Option<String>,
    pub editions: Option<Vec<Edition>>,
    pub source_limit: Option<Size>,
    pub opt_level: Option<u8>,
    pub cfg: Option<Vec<String>>,
    pub stack: Option<Size>,
    pub crates: Option<BTreeMap<String, String>>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
}

impl Config {
    pub const FILE: &str = "ladle.toml";

    pub fn read(path: &Path) -> Result<Self> {
        toml::read_or_default(path)
    }
}
