//! What is known about each online judge.

mod address;
mod page;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::settings::{self, Compare, Config, Edition, PageRule, RustVersion, SiteOverrides};
use crate::text;

pub use address::Address;
pub use page::Page;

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
    /// The shapes of its problems' addresses. The first that fits counts.
    pub pages: Vec<PageRule>,
    /// The submit form of problems whose page leads to none.
    pub form: Option<String>,
    /// Its form takes a file, and has no place to paste in.
    pub upload: bool,
    /// What its form calls Rust. `{edition}` stands for the edition.
    pub language: String,
}

impl Site {
    /// The edition to submit in: the oldest on offer that is no older than the solution's own,
    /// and failing that the newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let offered = || self.editions.iter().copied();
        offered().filter(|&edition| edition >= own).min().or(offered().max()).unwrap_or(own)
    }

    /// The problem's page at `address`, if it is one.
    pub fn page<'a>(&'a self, address: &'a Address) -> Option<Page<'a>> {
        self.pages.iter().find_map(|rule| Page::fitting(rule, address))
    }

    /// Where the problem at `address` is handed in, if that is not on its own page.
    pub fn form_for(&self, address: Option<&Address>) -> Option<String> {
        address.and_then(|address| self.page(address)?.form()).or_else(|| self.form.clone())
    }

    /// The language to pick in the form.
    pub fn language_for(&self, edition: Edition) -> String {
        self.language.replace("{edition}", &edition.to_string())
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
        set(&mut self.form, overrides.form.map(Some));
        set(&mut self.upload, overrides.upload);
        set(&mut self.language, overrides.language);
        self.pages.splice(..0, overrides.pages);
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

    /// As [`Sites::new`], after checking the names of sites in `config`, which came from `file`.
    pub fn checked(config: &Config, file: &Path) -> Result<Self> {
        let known = Sites(table::known());
        for (name, overrides) in &config.sites {
            let is_own = overrides.hosts.is_some() || known.named(name).is_ok();
            let names = known.0.iter().map(|site| site.name.as_str());
            if !is_own && let Some(meant) = text::nearest(name, names) {
                let place = settings::place_of(file, &["sites", name]);
                bail!(
                    "{place}: unknown site `{name}`; did you mean `{meant}`? \
                     If it is a site of your own, give it `hosts`"
                );
            }
        }
        let sites = Sites::new(config);
        if let Some(name) = &config.default_site {
            sites.named(name).with_context(|| settings::place_of(file, &["default_site"]))?;
        }
        Ok(sites)
    }

    pub fn named(&self, name: &str) -> Result<&Site> {
        self.0.iter().find(|site| site.answers_to(name)).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().flat_map(Site::names).collect();
            anyhow!("unknown site `{name}`; {}", text::suggestion(name, &names))
        })
    }

    /// The site that serves `url`. Of several, it is the one that names the host most closely.
    pub fn at(&self, url: &str) -> Option<&Site> {
        let address = Address::parse(url)?;
        let hosts = self.0.iter().flat_map(|site| site.hosts.iter().map(move |host| (host, site)));
        let serving = hosts.filter(|(host, _)| address.is_within(host));
        serving.max_by_key(|(host, _)| host.len()).map(|(_, site)| site)
    }
}
