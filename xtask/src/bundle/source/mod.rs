//! The files that go into a bundle: their text, their tokens, and what the compiler reads for them.

pub mod builtins;
pub mod cfg;
pub mod lexer;
mod parse;
mod spelling;

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Error, Result};
use rustc_hash::FxHashMap;

use super::cargo::{CrateId, Graph};
use crate::fault::Rejected;
use crate::settings::Edition;
use crate::{files, text};
use lexer::{Flaw, Lexed};

pub type SourceId = usize;

/// How deep files may nest through `mod` and `include!`.
const FILE_LIMIT: usize = 64;

#[derive(Debug)]
pub struct Source {
    pub id: SourceId,
    pub path: PathBuf,
    pub krate: CrateId,
    /// The file that named this one.
    parent: Option<Rc<Source>>,
    lexed: Lexed,
}

impl Deref for Source {
    type Target = Lexed;

    fn deref(&self) -> &Lexed {
        &self.lexed
    }
}

/// A run of tokens in a file.
#[derive(Debug, Clone)]
pub struct Spot {
    pub source: Rc<Source>,
    pub tokens: Range<usize>,
}

impl Spot {
    pub fn token(source: &Rc<Source>, index: usize) -> Self {
        Spot { source: source.clone(), tokens: index..index + 1 }
    }

    pub fn text(&self) -> &str {
        self.source.slice(self.tokens.clone())
    }

    /// `file:line`.
    pub fn place(&self) -> String {
        let offset = self.source.gap(self.tokens.start).end;
        let (line, _) = text::line_and_column(&self.source.text, offset);
        format!("{}:{line}", files::shown(&files::tidied(&self.source.path)))
    }

    /// An error that is the fault of the code here.
    pub fn error(&self, message: impl Display) -> Error {
        let offset = self.source.gap(self.tokens.start).end;
        located(&self.source.path, &self.source.text, (offset, message.to_string()))
    }
}

fn located(path: &Path, source: &str, (offset, message): Flaw) -> Error {
    let (line, column) = text::line_and_column(source, offset);
    let excerpt = text::excerpt(source, line, column, 1, "");
    let path = files::shown(&files::tidied(path));
    Rejected(format!("{path}:{line}:{column}: {message}\n{excerpt}")).into()
}

/// The text of a file whose brackets, quotes and nesting are in order.
pub fn checked_text(path: &Path) -> Result<String> {
    Ok(lex(path, files::read_text(path)?)?.text)
}

fn lex(path: &Path, text: String) -> Result<Lexed> {
    Lexed::new(text.clone()).map_err(|flaw| located(path, &text, flaw))
}

/// Every file read so far. It is shared by all stages, since any of them may meet an `include!`.
pub struct Sources<'g> {
    pub graph: &'g Graph,
    /// The edition of the bundle.
    pub edition: Edition,
    list: RefCell<Vec<Rc<Source>>>,
    /// The file and offset of each parsed text, by the name that proc-macro2 made up for it.
    parsed: RefCell<FxHashMap<String, (Rc<Source>, usize)>>,
    /// Holds an empty file named for each text that is known to have no syntax error.
    well_formed: PathBuf,
    included: RefCell<FxHashMap<(SourceId, usize), Rc<Source>>>,
    /// The files read by `include_str!` and `include_bytes!`.
    pub data: RefCell<Vec<PathBuf>>,
}

impl<'g> Sources<'g> {
    pub fn new(graph: &'g Graph, edition: Edition, cache: &Path) -> Self {
        let (list, parsed, included, data) = Default::default();
        let well_formed = cache.join("well-formed");
        Sources { graph, edition, list, parsed, well_formed, included, data }
    }

    pub fn all(&self) -> Vec<Rc<Source>> {
        self.list.borrow().clone()
    }

    pub fn get(&self, id: SourceId) -> Option<Rc<Source>> {
        self.list.borrow().get(id).cloned()
    }

    /// Reads a file of `krate`. `named_at` is the `mod` or `include!` that asks for it.
    pub fn read(&self, path: &Path, krate: CrateId, named_at: Option<&Spot>) -> Result<Rc<Source>> {
        if let Some(spot) = named_at {
            check_ancestry(path, spot)?;
        }
        let text = files::read_text(path).map_err(|error| match named_at {
            Some(spot) => spot.error(format_args!("{error:#}")),
            None => error,
        })?;
        self.add(text, path, krate, named_at)
    }

    /// Text that takes the place of `call`. Its lines are counted from the call's own.
    pub fn invent(&self, text: String, call: &Spot) -> Result<Rc<Source>> {
        let source = &call.source;
        let (line, _) = text::line_and_column(&source.text, source.gap(call.tokens.start).end);
        self.add("\n".repeat(line - 1) + &text, &source.path, source.krate, Some(call))
    }

    fn add(
        &self,
        text: String,
        path: &Path,
        krate: CrateId,
        named_at: Option<&Spot>,
    ) -> Result<Rc<Source>> {
        let mut lexed = lex(path, text)?;
        if let Some(mended) = spelling::mended(&lexed, &self.graph.crates[krate], self.edition) {
            lexed = lex(path, mended)?;
        }
        let mut list = self.list.borrow_mut();
        let parent = named_at.map(|spot| spot.source.clone());
        let source = Rc::new(Source { id: list.len(), path: path.into(), krate, parent, lexed });
        list.push(source.clone());
        Ok(source)
    }

    /// The file named by the `include!` whose name is the token at `call`.
    pub fn included(&self, call: &Spot) -> Result<Rc<Source>> {
        let key = (call.source.id, call.tokens.start);
        if let Some(source) = self.included.borrow().get(&key) {
            return Ok(source.clone());
        }
        let path = builtins::named_file(self.graph, call)?;
        let source = self.read(&path, call.source.krate, Some(call))?;
        self.included.borrow_mut().insert(key, source.clone());
        Ok(source)
    }
}

fn check_ancestry(path: &Path, named_at: &Spot) -> Result<()> {
    let ancestors = || std::iter::successors(Some(&named_at.source), |file| file.parent.as_ref());
    let real = |path: &Path| dunce::canonicalize(path).ok();
    let is_same = |other: &Path| other.file_name() == path.file_name() && real(other) == real(path);
    if ancestors().any(|file| is_same(&file.path)) {
        let name = files::shown(&files::tidied(path));
        return Err(named_at.error(format_args!("circular module: {name} contains itself")));
    }
    if ancestors().count() >= FILE_LIMIT {
        return Err(named_at.error(format_args!("files nest more than {FILE_LIMIT} deep")));
    }
    Ok(())
}
