//! The files that go into a bundle: their text, their tokens, and the crates that they are in.

pub mod builtins;
mod loader;
mod respell;

use std::fmt::Display;
use std::ops::{Deref, Index};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use syn::parse::Parse;

use super::cargo::{Crate, CrateId, Graph};
use super::syntax::{FileId, Lexed, Span, SyntaxError, parse};
use crate::fault::Rejected;
use crate::settings::Edition;
use crate::{files, text};

pub use loader::{Disk, Loader};

/// How deep files may nest through `mod` and `include!`.
const NESTING_LIMIT: usize = 64;
/// How many files one bundle may read. A file that is a module twice counts twice.
const FILE_LIMIT: usize = 20_000;
/// How many tokens they may have in all.
const TOKEN_LIMIT: usize = 4_000_000;
/// How many bytes they may have in all.
const BYTE_LIMIT: usize = 64 << 20;

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub krate: CrateId,
    /// The file whose `mod` or `include!` named this one.
    parent: Option<FileId>,
    lexed: Lexed,
}

impl Deref for File {
    type Target = Lexed;

    #[inline]
    fn deref(&self) -> &Lexed {
        &self.lexed
    }
}

pub struct Sources<'g> {
    pub graph: &'g Graph,
    pub loader: &'g dyn Loader,
    /// The graph's crates. Those that have been read have what their build scripts set.
    pub crates: Vec<Crate>,
    /// The edition of the bundle, in which every file has been respelled.
    pub edition: Edition,
    files: Vec<File>,
    tokens: usize,
    bytes: usize,
}

impl Index<FileId> for Sources<'_> {
    type Output = File;

    #[inline]
    fn index(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }
}

impl<'g> Sources<'g> {
    pub fn new(graph: &'g Graph, loader: &'g dyn Loader, edition: Edition) -> Self {
        Sources {
            graph,
            loader,
            crates: graph.crates.clone(),
            edition,
            files: Vec::new(),
            tokens: 0,
            bytes: 0,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &File)> {
        self.files.iter().enumerate().map(|(index, file)| (FileId::new(index), file))
    }

    /// The crate in which the tokens were written, wherever a macro has since put them.
    pub fn crate_at(&self, span: Span) -> &Crate {
        &self.crates[self[span.file].krate]
    }

    pub fn text(&self, span: Span) -> &str {
        self[span.file].slice(span.range())
    }

    pub fn line_and_column(&self, span: Span) -> (usize, usize) {
        let file = &self[span.file];
        text::line_and_column(&file.text, file.gap(span.start).end)
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        let (line, _) = self.line_and_column(span);
        format!("{}:{line}", files::shown(&files::tidied(&self[span.file].path)))
    }

    /// An error that is the fault of the code at `span`.
    pub fn error(&self, span: Span, message: impl Display) -> Error {
        let file = &self[span.file];
        let error = SyntaxError { offset: file.gap(span.start).end, message: message.to_string() };
        located(&file.path, &file.text, error)
    }

    /// What `env!(name)` gives in `krate`.
    pub fn variable(&self, krate: CrateId, name: &str) -> Option<&String> {
        let configured = || Some(&self.graph.settings.variables.get(name)?.value);
        self.crates[krate].env.get(name).or_else(configured)
    }

    /// Reads the root file of a crate, once its build script has run.
    pub fn read_root(&mut self, id: CrateId) -> Result<FileId> {
        let krate = &mut self.crates[id];
        if krate.has_build_script {
            let output = self.loader.script_output(id)?;
            krate.cfgs = output.cfgs;
            krate.env.extend(output.env);
        }
        let path = krate.root.clone();
        self.add(&self.read_text(&path)?, path, id, None)
    }

    /// Reads a file of `krate` for the `mod` or `include!` at `named_at`.
    pub fn read(&mut self, path: PathBuf, krate: CrateId, named_at: Span) -> Result<FileId> {
        self.check_nesting(&path, named_at)?;
        let text = self
            .read_text(&path)
            .map_err(|error| self.error(named_at, format_args!("{error:#}")))?;
        self.add(&text, path, krate, Some(named_at))
    }

    /// Text that takes the place of `call`. Its lines are counted from the call's own.
    pub fn add_in_place_of(&mut self, call: Span, text: &str) -> Result<FileId> {
        let (line, _) = self.line_and_column(call);
        let File { path, krate, .. } = &self[call.file];
        self.add(&("\n".repeat(line - 1) + text), path.clone(), *krate, Some(call))
    }

    /// Fails on a syntax error in a file of items, even in a function that nothing calls. Published
    /// crates are trusted, which spares parsing most of them.
    pub fn check_syntax(&self, id: FileId) -> Result<()> {
        let file = &self[id];
        let check = || {
            let Err(error) = parse::parse(file, syn::File::parse) else { return Ok(()) };
            Err(self.error(Span::token(id, parse::index_of_error(file, &error)), error))
        };
        match id {
            _ if self.crates[file.krate].third_party => Ok(()),
            // It is new on nearly every run.
            FileId::ENTRY => check(),
            _ => self.loader.check_once(&file.text, &check),
        }
    }

    fn read_text(&self, path: &Path) -> Result<String> {
        files::decode_file(&self.loader.read(path)?, path)
    }

    fn add(
        &mut self,
        text: &str,
        path: PathBuf,
        krate: CrateId,
        named_at: Option<Span>,
    ) -> Result<FileId> {
        let id = FileId::new(self.files.len());
        let mut lexed = lex(&path, text, id)?;
        if let Some(respelled) = respell::respelled(&lexed, &self.crates[krate], self.edition) {
            lexed = lex(&path, &respelled, id)?;
        }
        self.tokens += lexed.len();
        self.bytes += text.len();
        self.files.push(File { path, krate, parent: named_at.map(|span| span.file), lexed });
        if self.files.len() > FILE_LIMIT || self.tokens > TOKEN_LIMIT || self.bytes > BYTE_LIMIT {
            let message = format!(
                "with this file, the code is past the limit of {FILE_LIMIT} files, {} million tokens or {} MiB; \
                 use fewer crates, or turn off some of their features",
                TOKEN_LIMIT / 1_000_000,
                BYTE_LIMIT >> 20,
            );
            return Err(self.error(named_at.unwrap_or(Span::token(id, 0)), message));
        }
        Ok(id)
    }

    fn check_nesting(&self, path: &Path, named_at: Span) -> Result<()> {
        let ancestors = || std::iter::successors(Some(named_at.file), |&file| self[file].parent);
        let real = |path| self.loader.real_path(path);
        let is_same = |file: FileId| {
            let other = self[file].path.as_path();
            other.file_name() == path.file_name() && real(other) == real(path)
        };
        if ancestors().any(is_same) {
            let name = files::shown(&files::tidied(path));
            return Err(
                self.error(named_at, format_args!("circular module: {name} contains itself"))
            );
        }
        if ancestors().count() >= NESTING_LIMIT {
            return Err(
                self.error(named_at, format_args!("files nest more than {NESTING_LIMIT} deep"))
            );
        }
        Ok(())
    }
}

/// The text of a file whose brackets, quotes and nesting are in order.
pub fn checked_text(path: &Path) -> Result<String> {
    Ok(lex(path, &files::read_text(path)?, FileId::ENTRY)?.text)
}

fn lex(path: &Path, text: &str, id: FileId) -> Result<Lexed> {
    Lexed::of_file(text, id).map_err(|error| located(path, text, error))
}

fn located(path: &Path, source: &str, SyntaxError { offset, message }: SyntaxError) -> Error {
    let (line, column) = text::line_and_column(source, offset);
    let excerpt = text::excerpt(source, line, column, 1, "");
    let path = files::shown(&files::tidied(path));
    Rejected(format!("{path}:{line}:{column}: {message}\n{excerpt}")).into()
}
