//! Turns a solution and its libraries into one source file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::settings::Edition;
use crate::site::Site;

#[derive(Debug, Clone)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    /// Every file that was read to make it, manifests included.
    pub sources: Vec<PathBuf>,
}

/// A place in an original file. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

impl Bundle {
    /// Where the text at this line and column of the bundle came from.
    pub fn locate(&self, line: usize, column: usize) -> Option<Place> {
        let file = self.sources[0].clone();
        (line <= self.text.lines().count()).then_some(Place { file, line, column })
    }
}

pub fn bundle(entry: &Path, site: Option<&Site>) -> Result<Bundle> {
    let edition = site.map_or(Edition(2021), |site| site.edition_for(Edition(2021)));
    Ok(Bundle { text: crate::files::read_text(entry)?, edition, sources: vec![entry.to_owned()] })
}
