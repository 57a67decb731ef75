//! Finds what a bundle uses that the site's Rust lacks, with no compiler of that version at hand.
//!
//! A compiler cannot be told to act as an older one, so each kind of thing is found in its own way:
//!
//! | What is new | Found by |
//! |---|---|
//! | Syntax and attributes | [`tokens`] and [`syntax`] |
//! | Functions, types, modules and macros of std | Compiling against a [`facade`] that hides them, in [`listing`] |
//! | Methods, `const` on a function, and impls | [`library`], in that compilation's [`mir`] |
//! | What a `const fn` may do, and casts | [`semantics`], likewise |
//! | What only an edited copy can show | [`probes`] |
//! | The library of a release that ladle has no list of | [`clippy`] |
//!
//! To add a release, make the table of [`additions`] again, give each change under "Language" in its
//! release notes a rule and a line in `judge-tests/newer-rust.txt`, and raise [`LAST_KNOWN`].

mod additions;
mod clippy;
mod facade;
mod library;
mod listing;
mod mir;
mod probes;
mod semantics;
mod syntax;
mod tokens;
mod view;

use std::collections::BTreeSet;
use std::env;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Compilation, diagnostics};
use crate::base::cache::Inputs;
use crate::base::site::Site;
use crate::base::{fault, files, text};
use crate::syntax::{Lexed, on_large_stack};
use crate::toolchain;
use additions::Additions;
use facade::Hidden;
use mir::Mir;
use view::SiteView;

/// The minor version of the last release whose changes are listed.
const LAST_KNOWN: u32 = 96;
const KNOWN: RangeInclusive<u32> = 76..=LAST_KNOWN;

/// Whether the site's compiler would take a bundle that this machine's takes.
#[derive(Default)]
pub struct VersionReport {
    /// Each use of something newer, as a message with its place.
    pub too_new: Vec<String>,
    /// Why there may be more, if the search could not be made.
    pub undecided: Option<String>,
    /// Set where some releases between the two compilers are not listed, so that the search is
    /// less thorough.
    pub caveat: Option<String>,
}

/// One use of something that a release added.
#[derive(Serialize, Deserialize)]
struct Finding {
    /// The offset in the bundle.
    at: usize,
    what: String,
    /// The first release that may have it.
    since: u32,
    /// That release does have it. Not so for what is only known to be later than [`LAST_KNOWN`].
    is_dated: bool,
}

impl Finding {
    fn new(at: usize, what: impl Into<String>, since: u32) -> Self {
        Finding { at, what: what.into(), since, is_dated: since <= LAST_KNOWN }
    }

    fn dated_exactly(self) -> Self {
        Finding { is_dated: true, ..self }
    }
}

impl Compilation<'_> {
    pub fn too_new(&self) -> VersionReport {
        let (Some(site @ Site { rustc: Some(theirs), .. }), Some(ours)) =
            (self.site, self.compiler.version())
        else {
            return VersionReport::default();
        };
        if ours <= *theirs {
            return VersionReport::default();
        }
        let search = VersionSearch { compilation: self, site: theirs.minor, here: ours.minor };
        let mut findings = Vec::new();
        let searched = on_large_stack(|| search.run(&mut findings));

        let (name, theirs, ours) = (&site.name, theirs.minor, ours.minor);
        let install = format!("`rustup toolchain install 1.{theirs}`");
        let undecided = searched.err().map(|error| {
            let has_no_clippy = search.has_unlisted_releases() && self.compiler.clippy().is_none();
            format!(
                "{}: cannot tell whether this needs a newer Rust than {name}'s 1.{theirs}, as yours \
                 is 1.{ours} and {}; run {install}{}",
                files::shown(&self.bundle.sources[0]),
                fault::message(&error),
                if has_no_clippy { " or `rustup component add clippy`" } else { "" }
            )
        });
        let caveat = search.has_unlisted_releases().then(|| {
            format!(
                "{name} has Rust 1.{theirs} and you have 1.{ours}, and ladle knows the language's \
                 changes only from 1.{} to 1.{LAST_KNOWN}; {install} makes the check exact",
                KNOWN.start()
            )
        });
        VersionReport { too_new: search.messages(findings, name), undecided, caveat }
    }
}

/// The search in one bundle. `site` and `here` are the minor versions of the two compilers.
struct VersionSearch<'s> {
    compilation: &'s Compilation<'s>,
    site: u32,
    here: u32,
}

impl VersionSearch<'_> {
    fn has_unlisted_releases(&self) -> bool {
        !KNOWN.contains(&(self.site + 1)) || !KNOWN.contains(&self.here)
    }

    /// What was found before an error stays in `findings`.
    fn run(&self, findings: &mut Vec<Finding>) -> Result<()> {
        let code = self.compilation.code()?;
        let mut result = Ok(());
        for view in SiteView::all(self.compilation, &code) {
            findings.clear();
            result = self.remembered(&view, &code, findings);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    fn remembered(&self, view: &SiteView, code: &Lexed, findings: &mut Vec<Finding>) -> Result<()> {
        // Another build of ladle may know more.
        let ladle = toolchain::identity(&env::current_exe()?);
        let key = [view.rustc("mir")?.key(), self.site.to_string(), ladle];
        let search = || {
            self.by_all_means(view, code, findings)?;
            Ok(std::mem::take(findings))
        };
        let entry = self.compilation.entry(key);
        *findings = entry.value(|_| Inputs::none(), search)?.value;
        entry.renew_value();
        Ok(())
    }

    fn by_all_means(
        &self,
        view: &SiteView,
        code: &Lexed,
        findings: &mut Vec<Finding>,
    ) -> Result<()> {
        std::thread::scope(|scope| {
            let by_clippy = self
                .has_unlisted_releases()
                .then(|| scope.spawn(|| clippy::findings(view, self.site)));
            self.by_lists(view, code, findings)?;
            if let Some(running) = by_clippy {
                let found = running.join().expect("a check panicked")?;
                // For a listed release the lists are better: they tell std's methods from the user's.
                findings.extend(found.into_iter().filter(|it| !KNOWN.contains(&it.since)));
            }
            Ok(())
        })
    }

    fn by_lists(&self, view: &SiteView, code: &Lexed, findings: &mut Vec<Finding>) -> Result<()> {
        let additions = Additions::between(self.site, self.here.min(LAST_KNOWN));
        let mut syntax = syntax::read(code)
            .map_err(|at| anyhow!("ladle cannot parse the code at {}", self.place(at)))?;
        findings.append(&mut syntax.findings);
        findings.extend(tokens::findings(code));
        findings.extend(library::written_constants(code, &additions));

        let has_later_macros = self.site <= LAST_KNOWN && self.here > LAST_KNOWN;
        let macros = if has_later_macros { tokens::unknown_macros(code) } else { BTreeSet::new() };
        let hidden = Hidden { items: &additions.items, macros };
        let listing = listing::without(&hidden, view, code, findings)?;
        let source = [&code.text, self.compilation.driver, mir::CANARY].concat();
        let mir = Mir::read(&listing, &source).context("ladle cannot read its MIR")?;
        findings.extend(library::const_calls(&mir, &additions));
        findings.extend(library::impls(&mir, &additions));
        findings.extend(semantics::findings(&mir, code));
        findings.extend(probes::new_members(view, code, &library::uses(&mir, &additions))?);
        if self.site < 94 && self.here >= 94 {
            findings.extend(probes::unordered_heaps(view, code, &mir)?);
        }
        syntax.borrows.retain(|borrow| borrow.since > self.site);
        findings.extend(probes::short_lived(view, &syntax.borrows)?);
        Ok(())
    }

    /// The original `file:line:column` of an offset in the bundle.
    fn place(&self, at: usize) -> String {
        let bundle = self.compilation.bundle;
        let (line, column) = text::line_and_column(&bundle.text, at);
        let place = bundle.locate(line, column);
        place.map_or_else(|| files::shown(&bundle.sources[0]), |place| diagnostics::shown(&place))
    }

    fn messages(&self, mut findings: Vec<Finding>, site: &str) -> Vec<String> {
        let bundle = self.compilation.bundle;
        // What compiles here is no later than this compiler, unless `cfg` or a macro leaves it out.
        findings.retain(|it| self.site < it.since && (it.is_dated || it.since <= self.here));
        findings.retain(|finding| finding.at < bundle.text.len());
        crate::base::sort::by(&mut findings, |a, b| a.at.cmp(&b.at));
        let mut said = BTreeSet::new();
        let mut messages = Vec::new();
        for Finding { at, what, since, is_dated } in findings {
            let (place, (line, _)) = (self.place(at), text::line_and_column(&bundle.text, at));
            let needed = match is_dated {
                true => format!("Rust 1.{since}"),
                false => format!("a later Rust than 1.{LAST_KNOWN}"),
            };
            if said.insert((line, what.clone())) {
                messages.push(format!(
                    "{place}: {what} needs {needed}; do without it, as {site} has Rust 1.{}",
                    self.site
                ));
            }
        }
        messages
    }
}
