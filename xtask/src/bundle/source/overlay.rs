//! The files in which procedural macros have been expanded, and the way back to the author's text.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::SourceFile;
use crate::base::settings::Edition;
use crate::bundle::cargo::CrateId;
use crate::syntax::Symbol;

#[derive(Clone, Default)]
pub struct Overlay {
    files: FxHashMap<(CrateId, PathBuf), Arc<ExpandedFile>>,
    /// The crates that a `$crate` led to, and that the crate of the call has no name for: that
    /// crate, the name that it is given, and the crate that is meant.
    pub dependencies: Vec<(CrateId, String, CrateId)>,
    /// The names of the `macro_rules!` whose calls have been written out.
    pub written_out: FxHashSet<Symbol>,
}

#[derive(Debug)]
pub struct ExpandedFile {
    /// It is in the bundle's edition already.
    pub text: String,
    pub original: String,
    runs: Vec<OriginRun>,
}

/// Where a new text came from, from the byte `start` up to the next run.
#[derive(Debug, Clone, Copy)]
pub struct OriginRun {
    pub start: usize,
    /// The byte of the old text that it was copied from, or that of the call that made it.
    pub origin: usize,
    pub is_copied: bool,
    /// The edition of the procedural macro that made the text, even if it reads as the input did.
    pub edition: Option<Edition>,
}

/// New text for some bytes of a file. The first run starts at 0.
pub struct Replacement {
    pub bytes: Range<usize>,
    pub text: String,
    pub runs: Vec<OriginRun>,
}

impl Overlay {
    pub fn file(&self, krate: CrateId, path: &Path) -> Option<&Arc<ExpandedFile>> {
        self.files.get(&(krate, path.to_owned()))
    }

    /// `replacements` are in order, and do not overlap.
    pub fn rewrite(&mut self, file: &SourceFile, replacements: &[Replacement]) {
        let old = file.rewritten.clone().unwrap_or_else(|| {
            let runs = vec![OriginRun { start: 0, origin: 0, is_copied: true, edition: None }];
            Arc::new(ExpandedFile { text: file.text.clone(), original: file.text.clone(), runs })
        });
        let mut new =
            ExpandedFile { text: String::new(), original: old.original.clone(), runs: Vec::new() };
        let mut copied = 0;
        for replacement in replacements {
            new.copy(&old, copied..replacement.bytes.start, None);
            let ends = replacement.runs.iter().skip(1).map(|next| next.start);
            for (run, end) in replacement.runs.iter().zip(ends.chain([replacement.text.len()])) {
                if run.is_copied {
                    new.copy(&old, run.origin..run.origin + end - run.start, run.edition);
                } else {
                    let origin = old.origin(run.origin);
                    new.runs.push(OriginRun { start: new.text.len(), origin, ..*run });
                    new.text += &replacement.text[run.start..end];
                }
            }
            copied = replacement.bytes.end;
        }
        new.copy(&old, copied..old.text.len(), None);
        self.files.insert((file.krate, file.path.clone()), Arc::new(new));
    }
}

impl ExpandedFile {
    /// The byte of the original that the byte at `offset` was copied from, or the call that made
    /// it.
    pub fn origin(&self, offset: usize) -> usize {
        let run = self.runs[self.run_at(offset)];
        if run.is_copied { run.origin + offset - run.start } else { run.origin }
    }

    pub fn is_generated(&self, offset: usize) -> bool {
        !self.runs[self.run_at(offset)].is_copied
    }

    pub fn edition(&self, offset: usize) -> Option<Edition> {
        self.runs[self.run_at(offset)].edition
    }

    fn run_at(&self, offset: usize) -> usize {
        self.runs.partition_point(|run| run.start <= offset).saturating_sub(1)
    }

    fn copy(&mut self, old: &ExpandedFile, bytes: Range<usize>, edition: Option<Edition>) {
        for run in &old.runs[old.run_at(bytes.start)..] {
            let from = run.start.max(bytes.start);
            if from > bytes.start && from >= bytes.end {
                break;
            }
            let start = self.text.len() + from - bytes.start;
            let (origin, edition) = (old.origin(from), edition.or(run.edition));
            self.runs.push(OriginRun { start, origin, is_copied: run.is_copied, edition });
        }
        self.text += &old.text[bytes];
    }
}
