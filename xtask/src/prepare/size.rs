//! Holds a bundle to the site's limit on the size of a source file.

use std::fmt;

use crate::base::site::Site;
use crate::base::text::grouped;
use crate::bundle::{Bundle, Weight};

const SHOWN_MODULES: usize = 5;

/// A bundle that is past the limit. Sizes are in bytes.
#[derive(Debug, Clone)]
pub struct Oversize {
    size: u64,
    limit: u64,
    site: String,
    heaviest: Vec<Weight>,
}

impl Oversize {
    pub fn of(bundle: &Bundle, site: Option<&Site>) -> Option<Self> {
        let site = site?;
        let size = bundle.text.len() as u64;
        let limit = site.source_limit.filter(|&limit| size > limit)?;
        let heaviest = bundle.modules.iter().take(SHOWN_MODULES).cloned().collect();
        Some(Oversize { size, limit, site: site.name.clone(), heaviest })
    }
}

impl fmt::Display for Oversize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, limit) = (grouped(self.size), grouped(self.limit));
        write!(f, "the bundle is {size} bytes, and {} takes at most {limit}", self.site)?;
        if self.heaviest.is_empty() {
            return Ok(());
        }
        writeln!(f, "; the heaviest modules are:")?;
        for weight in &self.heaviest {
            writeln!(f, "{:>9}  {}", grouped(weight.bytes as u64), weight.module)?;
        }
        f.write_str(
            "`bundle --explain` shows what keeps them; `minify = true` in problem.toml, or \
             `--minify` on `bundle`, `judge` and `submit`, squeezes them",
        )
    }
}
