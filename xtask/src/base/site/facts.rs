//! The facts about one site.

use std::collections::BTreeMap;

use super::address::Address;
use super::page::Page;
use crate::base::settings::{Compare, Edition, PageRule, RustVersion, SiteOverrides};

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
    /// The platform that it compiles for, as rustc names it, where known.
    pub target: Option<String>,
    /// By package, the features that it turns on beside the default ones.
    pub features: BTreeMap<String, Vec<String>>,
    /// Its compiler refuses `#![feature]`.
    pub is_stable: bool,
    pub api: Option<Api>,
    /// The cph-submit extension can fill its form.
    pub has_cph_submit: bool,
    /// Where ladle's own extension runs, as in its manifest: `*.` allows subdomains too.
    pub extension_hosts: &'static [&'static str],
    /// `<contest>/problems` shows all problems of a contest, each titled like `A. Watermelon`, and
    /// each has its own page at `<contest>/problem/A`.
    pub has_whole_contest_page: bool,
    pub numbering: Option<Numbering>,
    /// The lines of its inputs may end in CRLF, so `submit` tries that too.
    pub may_give_crlf: bool,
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

    pub fn has_api(&self, api: Api) -> bool {
        self.api == Some(api)
    }

    /// Whether ladle's extension runs at `address`.
    pub fn has_extension_at(&self, address: &Address) -> bool {
        self.extension_hosts.iter().any(|host| match host.strip_prefix("*.") {
            Some(domain) => address.is_within(domain),
            None => address.host == *host,
        })
    }

    /// The page of the problem called `name`, where the site's problems go by their numbers.
    pub fn page_by_number(&self, name: &str) -> Option<Address> {
        let Numbering { first, path } = self.numbering?;
        let number: u32 = name.parse().ok().filter(|&number| number >= first)?;
        Address::parse(&format!("https://{}{path}{number}", self.hosts.first()?))
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    pub(super) fn apply(&mut self, overrides: SiteOverrides) {
        fn set<T>(field: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *field = value;
            }
        }
        set(&mut self.hosts, overrides.hosts);
        // A site that has gained edition 2024 has gained a compiler for it.
        if overrides.editions.as_ref().is_some_and(|all| all.contains(&Edition(2024))) {
            self.rustc = self.rustc.map(|known| known.max(RustVersion::FIRST_WITH_2024));
        }
        set(&mut self.rustc, overrides.rustc.map(Some));
        // A toolchain of the user's own may be a nightly one.
        self.is_stable &= overrides.toolchain.is_none();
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
        set(&mut self.target, overrides.target.map(Some));
        set(&mut self.features, overrides.features);
        self.pages.splice(..0, overrides.pages);
    }
}

/// A web API that ladle has a client for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Api {
    /// It gives the verdicts of a user's submissions.
    CodeforcesStatus,
    /// It gives a problem's statement and starter code.
    LeetcodeQuestions,
}

/// How a problem's number alone leads to its page.
#[derive(Debug, Clone, Copy)]
pub struct Numbering {
    /// The number of the site's first problem.
    pub first: u32,
    /// What comes between the host and the number.
    pub path: &'static str,
}
