//! One problem: its program, its settings with their defaults, and its site.

mod helpers;
mod own_cases;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::collection::{CollectedChecker, Collections, Metadata};
use super::foreign::{self, Foreign, ForeignChecker, ForeignFiles};
use super::layout::{self, MAIN, name_and_folders, normalised};
use crate::base::settings::{Compare, Protocol, Settings, place_of};
use crate::base::site::{Address, Site, Sites};
use crate::base::{files, text};
use crate::leetcode::{
    Signature, is_class_without_main, is_declared_module, read_starter_signature,
};
use crate::syntax::parse_with;

/// A problem with all that its files said when it was loaded. Its cases are looked for when asked.
#[derive(Debug, Clone)]
pub struct Problem {
    /// The path of its folder below `solutions/`; elsewhere, the name of its folder or file.
    pub name: String,
    /// The solution's root file.
    pub entry: PathBuf,
    /// Where `problem.toml`, the checker, the brute force and the generator are looked for.
    pub folder: PathBuf,
    /// Where its cases are kept, and new ones are saved. It may not exist yet.
    pub cases: PathBuf,
    pub settings: Settings,
    pub site: Option<Site>,
    /// It has been moved to another site than its files name.
    pub is_moved: bool,
    /// What other tools have stored about it.
    foreign: Foreign,
    collected_checker: Option<CollectedChecker>,
    /// A collection's, for the limits that `settings` leaves open.
    collected_metadata: Metadata,
    /// A collection has inputs that `stress` can try.
    pub has_collected_inputs: bool,
    /// It is `solutions/<name>/main.rs` in the workspace that loaded it.
    is_in_solutions: bool,
    /// The workspace's. Reading a signature may take an answer of Cargo's.
    cache: PathBuf,
}

/// What loading a problem takes from its workspace.
pub struct LoadContext<'w> {
    pub solutions: &'w Path,
    pub cache: &'w Path,
    pub sites: &'w Sites,
    pub default_site: Option<&'w str>,
    pub foreign_files: &'w ForeignFiles,
    pub collections: Collections<'w>,
}

impl Problem {
    pub(super) fn load(entry: &Path, context: &LoadContext) -> Result<Self> {
        let &LoadContext { solutions, cache, sites, default_site, foreign_files, collections } =
            context;
        let entry = normalised(entry);
        let (name, folder, mut cases) = name_and_folders(&entry);
        let settings_file = layout::settings_file(&entry, &folder);
        let mut settings = Settings::read(&settings_file)?;
        let mut foreign = foreign::read(&entry, foreign_files)?;
        foreign.fill_in(&mut settings);
        foreign.leave_open(&mut settings, &settings_file);
        foreign.drop_transcripts(&settings);
        if let Some(named) = settings.cases_beside(&settings_file) {
            cases = named;
        }
        let place = |key| place_of(&settings_file, &[key]);
        ensure!(
            settings.checker_flags.is_empty() || settings.checker_protocol == Protocol::Kattis,
            "{}: only a Kattis validator takes flags; set `checker_protocol = \"kattis\"`",
            place("checker_flags")
        );
        let site = match (&settings.site, settings.url.as_ref().filter(|url| !url.is_empty())) {
            (Some(name), _) => Some(sites.named(name).with_context(|| place("site"))?),
            (None, Some(url)) => {
                ensure!(
                    Address::parse(url).is_some(),
                    "{}: `{url}` is not the address of a web page; copy it whole, from https:// on",
                    place("url")
                );
                sites.at(url)
            }
            (None, None) if foreign.site.is_none() && is_from_leetcode_editor(&entry) => {
                sites.with_driver()
            }
            (None, None) => {
                foreign.site.or(default_site).map(|name| sites.named(name)).transpose()?
            }
        };
        let site = site.cloned();
        let is_in_solutions = entry == solutions.join(&name).join(MAIN);
        let name =
            foreign.name.take().filter(|_| layout::own_name(&folder).is_none()).unwrap_or(name);
        let mut problem = Problem {
            name,
            entry,
            folder,
            cases,
            settings,
            site,
            is_moved: false,
            foreign,
            collected_checker: None,
            collected_metadata: Metadata::default(),
            has_collected_inputs: false,
            is_in_solutions,
            cache: cache.to_owned(),
        };
        problem.take_from(collections);
        Ok(problem)
    }

    fn take_from(&mut self, collections: Collections) {
        let Some(address) = self.address().filter(|_| self.can_use_collections()) else { return };
        let found = collections.find(&address);
        if let Ok(Some(collected)) = &found {
            self.collected_metadata = collected.metadata.clone();
            self.has_collected_inputs = collected.has_inputs();
        }
        self.collected_checker =
            CollectedChecker::of(found).filter(|_| !self.has_own_rule_for_answers());
        // Should the checker not be there to ask, an output that differs is undecided.
        self.settings.several_answers |= self.collected_checker.is_some();
    }

    /// A collection has no interactors, and its programs would wait for one.
    pub fn can_use_collections(&self) -> bool {
        !self.settings.is_interactive() && !self.has_driver()
    }

    /// Whether the user, or another tool of the user's, has said which outputs are right.
    fn has_own_rule_for_answers(&self) -> bool {
        let Settings { checker, compare, ignore_case, several_answers, .. } = &self.settings;
        let Settings { tolerance, abs_tolerance, rel_tolerance, .. } = self.settings;
        let is_stated =
            |key: &str| foreign::stated_keys(&self.settings_file()).contains(&key.into());
        checker.is_some()
            || self.foreign_checker().is_some()
            || compare.is_some()
            || ignore_case.is_some()
            || tolerance.or(abs_tolerance).or(rel_tolerance).is_some()
            || (!several_answers && is_stated("several_answers"))
    }

    /// What a collection knows of its answers, unless it has a rule of its own for them.
    pub fn collected_checker(&self) -> Option<&CollectedChecker> {
        self.collected_checker.as_ref()
    }

    /// The word that means it on a command line, unquoted. Outside `solutions/` that is its file,
    /// since `new` would take its name for a new problem's.
    pub fn word(&self) -> String {
        if self.is_in_solutions && !self.name.starts_with('-') {
            return self.name.clone();
        }
        let path = files::shown(&self.entry);
        if path.starts_with('-') { format!("./{path}") } else { path }
    }

    /// `ladle new` with its word, to which a flag that changes its settings can be added.
    pub fn command_to_change(&self) -> String {
        format!("ladle new {}", text::shell_word(&self.word()))
    }

    /// Its page. People name Baekjoon's problems by their numbers, which is all that an address needs.
    pub fn address(&self) -> Option<Address> {
        let by_number = || self.site.as_ref()?.page_by_number(self.name.rsplit('/').next()?);
        self.settings.url.as_deref().and_then(Address::parse).or_else(by_number)
    }

    /// Whether its site calls a method or a class, in place of running a program.
    pub fn has_driver(&self) -> bool {
        self.site.as_ref().is_some_and(|site| site.driver)
    }

    /// The signature of a LeetCode solution as it is now, set against the one in `problem.toml`.
    pub fn signature(&self) -> Result<Signature> {
        let stored = self.settings.signature.as_deref().unwrap_or_default();
        // A folder's `entry` would hold for every loose file in it.
        let own = self.own_settings_file();
        let settings_file =
            own.map_or(Settings::FILE.to_owned(), |own| files::shown(&own).to_string());
        parse_with(&self.entry, |source| {
            let starter = read_starter_signature(stored)
                .with_context(|| place_of(&self.settings_file(), &["signature"]))?;
            let Problem { entry, settings, cache, .. } = self;
            Signature::read_against(&starter, source, entry, settings, &settings_file, cache)
        })
    }

    /// The checker that cargo-compete or CPH has for it.
    pub fn foreign_checker(&self) -> Option<&ForeignChecker> {
        self.foreign.checker.as_ref()
    }

    /// The files in which other tools keep its settings and cases, even missing ones.
    pub fn foreign_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.foreign.files()
    }

    /// Makes it a problem of `site`, as `--for` does. Its page on another site then says nothing.
    pub fn move_to(&mut self, site: &Site, sites: &Sites) {
        self.settings.url.take_if(|url| sites.at(url).is_some_and(|host| host.name != site.name));
        self.is_moved |= self.site.as_ref().is_none_or(|own| own.name != site.name);
        self.site = Some(site.clone());
    }

    /// The file that its settings are read from, which may not exist.
    pub fn settings_file(&self) -> PathBuf {
        layout::settings_file(&self.entry, &self.folder)
    }

    /// For a loose file, the one that is read in place of the folder's as soon as it exists.
    pub fn own_settings_file(&self) -> Option<PathBuf> {
        layout::own_settings_file(&self.entry)
    }

    /// What its files in the cache are called.
    pub fn cache_key(&self) -> String {
        files::fingerprint([self.entry.as_os_str().as_encoded_bytes()])
    }

    pub fn time_limit(&self) -> Duration {
        let stated = self.settings.time_limit.map(|time| time.0);
        stated.or(self.collected_metadata.time_limit()).unwrap_or(Duration::from_secs(2))
    }

    /// In bytes.
    pub fn memory_limit(&self) -> u64 {
        let stated = self.settings.memory_limit.map(|size| size.0);
        stated.or(self.collected_metadata.memory_limit()).unwrap_or(256 << 20)
    }

    /// In bytes. Where the site's is unknown or unbounded, it is the memory limit.
    pub fn stack_limit(&self) -> u64 {
        let stated = self.settings.stack_limit.map(|size| size.0);
        let by_site = self.site.as_ref().and_then(|site| site.stack);
        stated.or(by_site).unwrap_or(self.memory_limit())
    }

    /// The stack of a checker, an interactor, a generator or a brute force, in bytes.
    pub fn helper_stack(&self) -> u64 {
        self.stack_limit().max(256 << 20)
    }

    pub fn compare(&self) -> Compare {
        self.settings.compare.or(self.site.as_ref().map(|site| site.compare)).unwrap_or_default()
    }

    pub fn ignore_case(&self) -> bool {
        let by_site = self.site.as_ref().is_some_and(|site| site.ignore_case);
        self.settings.ignore_case.unwrap_or(by_site && self.compare() != Compare::Exact)
    }
}

/// A file with a class but no `main` can be meant for no other site.
fn is_from_leetcode_editor(entry: &Path) -> bool {
    // This only saves parsing a file that cannot have a class.
    let has_impl = files::read_text(entry).is_ok_and(|source| source.contains("impl"));
    let is_class = |source: &str| Ok(is_class_without_main(source, || is_declared_module(entry)));
    has_impl && parse_with(entry, is_class).unwrap_or(false)
}
