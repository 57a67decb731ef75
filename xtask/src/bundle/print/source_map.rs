//! Leads from a place in the bundle back to the place it was copied from.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{sort, text};
use crate::bundle::source::ExpandedFile;
use crate::syntax::FileId;

/// A place in an original file. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Place<'b> {
    pub file: &'b Path,
    pub line: usize,
    pub column: usize,
    /// The whole text of the file.
    pub text: &'b str,
}

#[derive(Debug, Clone, Default)]
pub struct SourceMap {
    /// From each offset of the bundle on: the file and the offset in it, unless it was generated.
    runs: Vec<(usize, Option<(FileId, usize)>)>,
    /// Shared by all the rewritten versions of one bundle.
    pub files: Arc<[MappedFile]>,
}

#[derive(Debug, Clone)]
pub struct MappedFile {
    pub path: PathBuf,
    /// The text that was bundled, to which the offsets in the runs refer.
    pub text: String,
    /// Leads from `text` to the author's text, if procedural macros were expanded.
    pub rewritten: Option<Arc<ExpandedFile>>,
}

/// Leads the other way, from a file to the bundle.
pub struct Offsets {
    /// In order: where each run of copied text came from, and where it is.
    runs: Vec<((FileId, usize), Range<usize>)>,
}

impl Offsets {
    /// Where the token at this byte of a file is in the bundle. The answer for one that was cut is
    /// `None`, or the place of other text.
    pub fn of(&self, file: FileId, byte: usize) -> Option<usize> {
        let run = self.runs.partition_point(|&(from, _)| from <= (file, byte)).checked_sub(1)?;
        let ((own, start), bytes) = &self.runs[run];
        (*own == file).then(|| bytes.start + byte - start).filter(|offset| bytes.contains(offset))
    }
}

impl SourceMap {
    /// `length` is that of the bundle.
    pub fn offsets(&self, length: usize) -> Offsets {
        let ends = self.runs.iter().skip(1).map(|&(start, _)| start).chain([length]);
        let runs = self.runs.iter().zip(ends);
        let mut runs =
            Vec::from_iter(runs.filter_map(|(&(start, from), end)| Some((from?, start..end))));
        sort::by_key(&mut runs, |&(from, _)| from);
        Offsets { runs }
    }

    /// The map of a text that has, at each of these offsets, a copy of those bytes of the bundle.
    /// New text is a copy of none.
    pub fn rearranged(&self, copies: impl Iterator<Item = (usize, Range<usize>)>) -> Self {
        let mut map = SourceMap { runs: Vec::new(), files: Arc::clone(&self.files) };
        for (offset, source) in copies {
            let first = self.runs.partition_point(|&(start, _)| start <= source.start);
            let end = self.runs.partition_point(|&(start, _)| start < source.end).max(first);
            for &(start, origin) in &self.runs[first.saturating_sub(1)..end] {
                let skipped = source.start.saturating_sub(start);
                let origin = origin.filter(|_| !source.is_empty());
                map.note(
                    offset + start.saturating_sub(source.start),
                    origin.map(|(file, from)| (file, from + skipped)),
                );
            }
        }
        map
    }

    pub fn note(&mut self, offset: usize, origin: Option<(FileId, usize)>) {
        let continued = |&(start, origin): &(usize, Option<(FileId, usize)>)| {
            origin.map(|(file, from)| (file, from + offset.saturating_sub(start)))
        };
        if self.runs.last().map(continued) != Some(origin) {
            self.runs.push((offset, origin));
        }
    }

    pub fn locate(&self, bundle: &str, line: usize, column: usize) -> Option<Place<'_>> {
        let start: usize =
            bundle.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let (within, _) = bundle[start..].char_indices().nth(column.checked_sub(1)?)?;
        self.origin(start + within)
    }

    /// Where the byte at `offset` in the bundle came from.
    pub fn origin(&self, offset: usize) -> Option<Place<'_>> {
        let run = self.runs.partition_point(|&(from, _)| from <= offset).checked_sub(1)?;
        let (from, origin) = self.runs[run];
        let (file, start) = origin?;
        let (file, offset) = (&self.files[file.index()], start + offset - from);
        let (text, offset) = match &file.rewritten {
            Some(rewritten) => (&rewritten.original, rewritten.origin(offset)),
            None => (&file.text, offset),
        };
        let (line, column) = text::line_and_column(text, offset);
        Some(Place { file: &file.path, line, column, text })
    }
}
