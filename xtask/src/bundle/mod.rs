//! Turns a solution and its libraries into one source file.
//!
//! Each stage makes a value that the later ones only read. `docs/architecture.md` has a glossary,
//! and follows one program through them all.
//!
//! | Stage | Makes |
//! |---|---|
//! | [`cargo`] | The crate graph |
//! | [`collect`], with [`source`], [`syntax`] and [`macros`] | A [`def_map`] of definitions and scopes |
//! | [`resolve`] | What each path means |
//! | [`references`] | What one definition refers to |
//! | [`liveness`] | The definitions that the solution needs |
//! | [`proc_macros`] | Files with those macros expanded, from which the stages above start again |
//! | [`editions`], [`edits`] | The changes to the original tokens |
//! | [`print`] | The text and its source map |

mod ast;
mod budget;
mod cargo;
mod collect;
mod def_map;
mod editions;
mod edits;
#[cfg(test)]
mod fixture;
mod host;
mod ids;
mod liveness;
mod local_settings;
mod macros;
mod pipeline;
mod print;
mod proc_macros;
mod references;
mod renames;
mod resolve;
mod semantics;
mod source;
mod std_library;
mod syntax;
mod types;
mod weights;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::fault::Diagnostic;
use crate::settings::Edition;
use crate::site::Site;
use cargo::{CrateId, Graph};
use source::Disk;

pub(crate) use cargo::{
    CargoCheck, Inputs, config_files, is_compatible, library_name, metadata, remembered,
};
pub use cargo::{Crate, cargo_in};
pub(crate) use editions::{Change, Draft, Question, Rewritten, Spot, SpotKind, cannot_be_kept};
pub(crate) use liveness::Pruning;
pub use print::Place;
pub(crate) use syntax::cfg::options as cfg_options;
pub(crate) use syntax::outline::items;
pub(crate) use syntax::{Class, Lexed, Symbol, Token, Tokens, is_keyword, parse};

/// Enough for the deepest nesting that the limits allow. Only what is touched takes memory.
const STACK: usize = 256 << 20;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Options<'a> {
    pub site: Option<&'a Site>,
    /// The edition to hand in under, if that is not left to ladle.
    pub edition: Option<Edition>,
    /// Where the site appends a driver of its own, the names that it declares.
    pub supplied: Option<&'a [&'a str]>,
    pub prune: bool,
    pub minify: bool,
    pub cache: &'a Path,
}

#[derive(Debug, Clone)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    /// Every file that was read to make it, the solution first, manifests included.
    pub sources: Vec<PathBuf>,
    /// The crates that it leaves to the site.
    pub imports: Vec<Crate>,
    pub lock_file: Option<PathBuf>,
    /// The library's modules, heaviest first.
    pub modules: Vec<Weight>,
    /// How many of the libraries' items it has, and how many there are.
    pub items: (usize, usize),
    pub warnings: Vec<String>,
    /// The compiler's warnings about the solution, once it has been compiled.
    pub(crate) lints: Vec<Diagnostic>,
    source_map: print::SourceMap,
    renames: renames::Renames,
}

/// What a module costs, less the modules inside it.
#[derive(Debug, Clone)]
pub struct Weight {
    pub module: String,
    pub bytes: usize,
    /// A chain of uses from the solution to something in the module.
    pub chain: Vec<String>,
}

impl Bundle {
    /// Where the text at this line and column of the bundle came from.
    pub fn locate(&self, line: usize, column: usize) -> Option<Place<'_>> {
        self.source_map.locate(&self.text, line, column)
    }

    /// Where the byte at `offset` came from.
    pub(crate) fn origin(&self, offset: usize) -> Option<Place<'_>> {
        self.source_map.origin(offset)
    }

    /// Whether `text` ends as a bundle with libraries does.
    pub(crate) fn has_libraries(text: &str) -> bool {
        let opens_library = |rest: &str| {
            let module = rest.lines().nth(1).unwrap_or("");
            module.starts_with("pub mod ") || module.starts_with("mod ladle_library")
        };
        text.ends_with("}\n") && text.split("\n#[allow(warnings").skip(1).any(opens_library)
    }

    /// `text` from the compiler, with each path as it would be written in the original `file`.
    pub(crate) fn with_own_paths(&self, text: &str, file: &Path) -> String {
        self.renames.restore(text, file)
    }
}

/// Prunes no more than `most` allows.
pub(crate) fn draft(entry: &Path, options: &Options, most: Pruning) -> Result<Draft> {
    let pruning = if options.prune { most } else { Pruning::Off };
    on_large_stack(|| {
        let mut graph = Graph::of(entry, options.site, options.cache)?;
        // A loose file has no edition of its own, and is taken as written for the bundle's.
        let is_loose = graph.solution().package_id.is_empty();
        if let Some(edition) = options.edition.filter(|_| is_loose) {
            graph.crates[CrateId::SOLUTION].edition = edition;
        }
        let mut draft = pipeline::run(&graph, &Disk::new(&graph, options.cache), options, pruning)?;
        if is_loose && options.edition.is_none() {
            let newest = options.site.map_or(Edition::NEWEST, |it| it.edition_for(Edition::NEWEST));
            draft.other_edition = Some(newest).filter(|&newest| newest > draft.own);
        }
        Ok(draft)
    })
}

/// Asks Cargo to check the solution as it was written.
pub(crate) fn cargo_check(entry: &Path, cache: &Path) -> CargoCheck {
    Graph::of(entry, None, cache).map_or(CargoCheck::Unknown, |graph| cargo::check_solution(&graph))
}

/// `cargo <subcommand>` for the program at `entry`, if a manifest lists it.
pub(crate) fn cargo_for_program(
    entry: &Path,
    cache: &Path,
    subcommand: &str,
) -> Result<Option<Command>> {
    Ok(cargo::command_for_program(&Graph::of(entry, None, cache)?, subcommand))
}

/// Gives the text of a file to `parse`, once its nesting is known to be safe for syn.
pub fn parse_with<T: Send>(path: &Path, parse: impl FnOnce(&str) -> Result<T> + Send) -> Result<T> {
    on_large_stack(|| parse(&source::checked_text(path)?))
}

pub(crate) fn on_large_stack<T: Send>(job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // Not generic, so that the code for threads is compiled once.
    fn run(job: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
        std::thread::scope(|scope| {
            let running = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job);
            let ended = running.context("cannot start a thread for bundling")?.join();
            ended.map_err(|panic| std::panic::resume_unwind(panic))
        })
    }
    let mut result = None;
    run(Box::new(|| result = Some(job())))?;
    result.expect("the job has run")
}
