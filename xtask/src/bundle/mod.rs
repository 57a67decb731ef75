//! Turns a solution and its libraries into one source file.
//!
//! [`cargo`] finds the crates and [`source`] reads their files. [`tree`] outlines them and resolves
//! names, expanding [`macros`] to see inside calls. [`mark`] finds what the solution needs, and
//! [`emit`] copies that much of the original text.

mod cargo;
mod emit;
mod macros;
mod map;
mod mark;
mod source;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::settings::Edition;
use crate::site::Site;
use cargo::{Graph, SOLUTION};
use source::Sources;
use tree::{AwaitingScript, Tree};

pub use cargo::{Crate, cargo_in};
pub use map::Place;

/// Enough for the nesting that the lexer's limits allow. Only what is touched is paid for.
const STACK: usize = 1 << 30;

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    pub site: Option<&'a Site>,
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
    map: map::SourceMap,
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
        self.map.locate(&self.text, line, column)
    }
}

pub fn bundle(entry: &Path, options: &Options) -> Result<Bundle> {
    on_large_stack(|| with_scripts(entry, options))
}

/// Gives the text of a file to `parse`, once its nesting is known to be safe for syn.
pub fn parse_with<T: Send>(path: &Path, parse: impl FnOnce(&str) -> Result<T> + Send) -> Result<T> {
    on_large_stack(|| parse(&source::checked_text(path)?))
}

fn on_large_stack<T: Send>(job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK);
        let running = thread.spawn_scoped(scope, job);
        let ended = running.context("cannot start a thread for bundling")?.join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Build scripts are slow to run, and so are run only once a crate that has one is reached.
fn with_scripts(entry: &Path, options: &Options) -> Result<Bundle> {
    let mut graph = Graph::of(entry, options.site, options.cache)?;
    loop {
        match from_graph(&graph, options).map_err(anyhow::Error::downcast) {
            Err(Ok(AwaitingScript(krate))) => graph.run_scripts(krate)?,
            Err(Err(error)) => return Err(error),
            Ok(bundle) => return Ok(bundle),
        }
    }
}

fn from_graph(graph: &Graph, options: &Options) -> Result<Bundle> {
    let own = graph.crates[SOLUTION].edition;
    let sources =
        Sources::new(graph, options.site.map_or(own, |site| site.edition_for(own)), options.cache);
    let mut tree = Tree::load(&sources)?;
    let marks = mark::mark(&mut tree, options)?;
    emit::emit(&tree, &marks, options)
}
