//! Turns a solution and its libraries into one source file.
//!
//! [`cargo`] finds the crates and [`source`] reads their files. [`tree`] outlines them and resolves
//! names, expanding [`macros`] to see inside calls. [`mark`] finds what the solution needs, and
//! [`emit`] copies that much of the original text.

mod cargo;
mod emit;
mod local;
mod macros;
mod map;
mod mark;
mod names;
mod source;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::settings::Edition;
use crate::site::Site;
use cargo::{Graph, SOLUTION};
use mark::LacksMacro;
use source::Sources;
use tree::{AwaitingScript, Tree};

pub(crate) use cargo::{CargoCheck, config_files, is_compatible, library_name};
pub use cargo::{Crate, cargo_in};
pub use map::Place;
pub(crate) use source::cfg::options as cfg_options;
pub(crate) use source::lexer::{Class, Lexed};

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
    /// Another edition of the site's to try, if it does not compile in this one.
    pub(crate) other_edition: Option<Edition>,
    map: map::SourceMap,
    names: names::Names,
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
        self.names.restore(text, file)
    }
}

pub fn bundle(entry: &Path, options: &Options) -> Result<Bundle> {
    on_large_stack(|| with_scripts(entry, options))
}

/// Asks Cargo to check the solution as it was written.
pub(crate) fn cargo_check(entry: &Path, cache: &Path) -> CargoCheck {
    Graph::of(entry, None, cache).map_or(CargoCheck::Unknown, |graph| graph.check_solution())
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

/// Bundles again whenever an attempt shows that the graph has to change. Build scripts are slow to
/// run, and so are run only once a crate that has one is reached.
fn with_scripts(entry: &Path, options: &Options) -> Result<Bundle> {
    let mut graph = Graph::of(entry, options.site, options.cache)?;
    let mut warnings = Vec::new();
    loop {
        let error = match from_graph(&graph, options) {
            Ok(mut bundle) => {
                bundle.warnings.extend(warnings);
                return Ok(bundle);
            }
            Err(error) => error,
        };
        if let Some(&AwaitingScript(krate)) = error.downcast_ref() {
            graph.run_scripts(krate)?;
        } else {
            let LacksMacro { krate, error } = error.downcast()?;
            let replaced = options.site.and_then(|site| graph.take_the_sites_version(krate, site));
            warnings.push(replaced.ok_or(error)?);
        }
    }
}

/// The bundle in the oldest edition on offer that suits the solution and its libraries.
fn from_graph(graph: &Graph, options: &Options) -> Result<Bundle> {
    let own = graph.crates[SOLUTION].edition;
    let Some(site) = options.site else { return Ok(in_edition(graph, options, own)?.0) };
    let usual = site.edition_for(own);
    let (mut bundle, libraries) = in_edition(graph, options, usual)?;
    let offered = |edition| Some(site.edition_for(edition)).filter(|&offered| offered > usual);
    if let Some((needed, place)) = libraries.needed
        && let Some(newer) = offered(needed)
    {
        bundle = in_edition(graph, options, newer)?.0;
        bundle.other_edition = Some(usual);
        let note = format!("{place}: this needs edition {needed}, so hand it in as Rust {newer}");
        bundle.warnings.push(note);
    } else {
        bundle.other_edition = libraries.newest.and_then(offered);
    }
    Ok(bundle)
}

/// The editions of the libraries in a bundle.
struct LibraryEditions {
    newest: Option<Edition>,
    /// One that is newer than the bundle's, and the `file:line` that is seen to need it.
    needed: Option<(Edition, String)>,
}

fn in_edition(
    graph: &Graph,
    options: &Options,
    edition: Edition,
) -> Result<(Bundle, LibraryEditions)> {
    let sources = Sources::new(graph, edition, options.cache);
    let mut tree = Tree::load(&sources)?;
    let marks = mark::mark(&mut tree, options)?;
    let mut bundle = emit::emit(&tree, &marks, options)?;
    bundle.warnings.extend(local::warnings(&bundle, &tree, options.site));
    let libraries = bundle.names.libraries.values();
    let editions = LibraryEditions {
        newest: libraries.map(|&(krate, _)| graph.crates[krate].edition).max(),
        needed: marks.mismatches.needed.map(|(edition, spot)| (edition, spot.place())),
    };
    Ok((bundle, editions))
}
