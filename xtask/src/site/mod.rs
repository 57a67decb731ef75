//! What is known about each online judge.

mod table;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use crate::settings::{Compare, Config, Edition, RustVersion, SiteOverrides};
use crate::text;

#[derive(Debug, Clone)]
pub struct Site {
    pub name: String,
    pub aliases: Vec<String>,
    /// Host names of its problem pages. Subdomains count too.
    pub hosts: Vec<String>,
    /// The version of its compiler, where known.
    pub rustc: Option<RustVersion>,
    /// A local rustup toolchain, or the path of a `rustc`, that stands for its compiler.
    pub toolchain: Option<String>,
    pub editions: Vec<Edition>,
    /// In bytes, where known.
    pub source_limit: Option<u64>,
    pub opt_level: u8,
    pub cfg: Vec<String>,
    /// The main thread's stack in bytes, where known.
    pub stack: Option<u64>,
    /// The packages it provides, with their versions.
    pub crates: BTreeMap<String, String>,
    pub compare: Compare,
    pub ignore_case: bool,
    /// It takes a function or a class, and appends a driver of its own, as LeetCode does.
    pub driver: bool,
}

impl Site {
    /// The edition to submit in: the oldest on offer that is no older than the solution's own,
    /// and failing that the newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let offered = || self.editions.iter().copied();
        offered().filter(|&edition| edition >= own).min().or(offered().max()).unwrap_or(own)
    }

    fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    fn apply(&mut self, overrides: SiteOverrides) {
        fn set<T>(field: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *field = value;
            }
        }
        set(&mut self.hosts, overrides.hosts);
        set(&mut self.rustc, overrides.rustc.map(Some));
        set(&mut self.toolchain, overrides.toolchain.map(Some));
        set(&mut self.editions, overrides.editions);
        set(&mut self.source_limit, overrides.source_limit.map(|size| Some(size.0)));
        set(&mut self.opt_level, overrides.opt_level);
        set(&mut self.cfg, overrides.cfg);
        set(&mut self.stack, overrides.stack.map(|size| Some(size.0)));
        set(&mut self.crates, overrides.crates);
        set(&mut self.compare, overrides.compare);
        set(&mut self.ignore_case, overrides.ignore_case);
    }
}

/// The known sites, as the user's configuration changes and extends them.
#[derive(Debug, Clone)]
pub struct Sites(Vec<Site>);

impl Sites {
    pub fn new(config: &Config) -> Self {
        let mut sites = table::known();
        for (name, overrides) in &config.sites {
            let index = sites.iter().position(|site| site.answers_to(name)).unwrap_or_else(|| {
                sites.push(table::plain(name));
                sites.len() - 1
            });
            sites[index].apply(overrides.clone());
        }
        Sites(sites)
    }

    pub fn named(&self, name: &str) -> Result<&Site> {
        self.0.iter().find(|site| site.answers_to(name)).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().flat_map(Site::names).collect();
            anyhow!("unknown site `{name}`; {}", text::suggestion(name, &names))
        })
    }

    /// The site that serves `url`.
    pub fn at(&self, url: &str) -> Option<&Site> {
        let rest = url.trim().split_once("://").map_or(url, |(_, rest)| rest);
        let host = format!(".{}", rest.split(['/', '?', '#', ':']).next()?.to_lowercase());
        self.0.iter().find(|site| site.hosts.iter().any(|own| host.ends_with(&format!(".{own}"))))
    }
}
