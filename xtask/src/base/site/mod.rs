//! What is known about each online judge.

mod address;
mod facts;
mod page;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::base::settings::{self, Config};
use crate::base::text;

pub use address::Address;
pub use facts::{Api, Site};
pub use table::{DRIVER_TYPES, DriverType, known_cfgs};

/// The known sites, as the user's configuration changes and extends them.
#[derive(Debug, Clone)]
pub struct Sites {
    all: Vec<Site>,
}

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
        Sites { all: sites }
    }

    /// As [`Sites::new`], after checking the names of sites in `config`, which came from `file`.
    pub fn checked(config: &Config, file: &Path) -> Result<Self> {
        let known = Sites::new(&Config::default());
        for (name, overrides) in &config.sites {
            let is_own = overrides.hosts.is_some() || known.named(name).is_ok();
            let names = known.all.iter().map(|site| site.name.as_str());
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
        self.all.iter().find(|site| site.answers_to(name)).ok_or_else(|| {
            let names: Vec<&str> = self.all.iter().flat_map(Site::names).collect();
            anyhow!("unknown site `{name}`; {}", text::suggestion(name, &names))
        })
    }

    /// The site that takes a function or a class in place of a program.
    pub fn with_driver(&self) -> Option<&Site> {
        self.all.iter().find(|site| site.driver)
    }

    /// The site that serves `url`. Of several, it is the one that names the host most closely.
    pub fn at(&self, url: &str) -> Option<&Site> {
        let address = Address::parse(url)?;
        let hosts =
            self.all.iter().flat_map(|site| site.hosts.iter().map(move |host| (host, site)));
        let serving = hosts.filter(|(host, _)| address.is_within(host));
        serving.max_by_key(|(host, _)| host.len()).map(|(_, site)| site)
    }
}
