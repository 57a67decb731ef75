//! One comparison of a draft's two builds: the one that it is `meant` to be, in which each crate has
//! its own edition, and the one that the site has `got`, in which all have one.
//!
//! [`super::differences`] goes on where both compile, and [`super::compile_errors`] where the
//! site's does not.

use std::ops::Range;
use std::thread;

use anyhow::Result;

use super::refusal::EditionRefusal;
use crate::base::settings::Edition;
use crate::bundle::{Change, Draft, Rewritten, Spot};
use crate::compile::Compilation;
use crate::compile::probe::{self, FALLBACK_LINTS, Probed};

pub enum Agreement {
    Same,
    Differs(EditionRefusal),
    /// It cannot be built as Cargo would build it, for this error.
    Unknown(String),
}

pub struct EditionRound<'r> {
    pub draft: &'r Draft,
    /// The draft with the changes of earlier rounds. The compiler's places are in this.
    pub rewritten: &'r Rewritten,
    /// The edition that the site would compile it in.
    pub edition: Edition,
    pub compilation: &'r Compilation<'r>,
    /// The changes of earlier rounds, to which this round adds.
    pub changes: &'r mut Vec<Change>,
}

impl EditionRound<'_> {
    pub fn run(mut self) -> Result<Agreement> {
        let (meant, got) = self.build_both()?;
        Ok(match (meant, got) {
            (Ok(meant), Ok(got)) => {
                self.mend_differences(&meant, &got).map_or(Agreement::Same, Agreement::Differs)
            }
            (Ok(meant), Err(errors)) => {
                self.mend_errors(&errors, &meant)?;
                Agreement::Differs(self.refusal_for(&errors))
            }
            (Err(errors), got) => {
                // The never type's fallback is one for the whole file, so it can break both builds.
                if got.is_err_and(|errors| self.is_any_in_library(&errors)) {
                    self.migrate_to_2024()?;
                }
                let first = errors.into_iter().next();
                Agreement::Unknown(first.map(|error| error.message).unwrap_or_default())
            }
        })
    }

    fn build_both(&self) -> Result<(Probed, Probed)> {
        let EditionRound { compilation, rewritten, edition, .. } = *self;
        let (meant, got) = thread::scope(|scope| {
            let got =
                scope.spawn(|| probe::build(compilation, &rewritten.bundle, edition, &[], &[]));
            (self.build_as_meant(self.draft.own), got.join().expect("a build panicked"))
        });
        let (mut meant, got) = (meant?, got?);
        // Cargo gives no meaning to a solution that needs the newer edition, so it has that one's.
        if meant.is_err() && got.is_ok() && self.draft.own < edition {
            meant = self.build_as_meant(edition)?;
        }
        Ok((meant, got))
    }

    /// The build in which each library has its own edition, and the solution has `edition`.
    fn build_as_meant(&self, edition: Edition) -> Result<Probed> {
        let foreign: Vec<(Range<usize>, Edition)> = (self.draft.libraries.iter())
            .filter(|library| library.edition != edition)
            .filter_map(|library| Some((self.rewritten.moved(&library.bytes)?, library.edition)))
            .collect();
        probe::build(self.compilation, &self.rewritten.bundle, edition, &foreign, &FALLBACK_LINTS)
    }

    /// Whether the code at this offset of the draft was written for another edition than it gets.
    pub(super) fn is_foreign(&self, offset: usize) -> bool {
        self.draft.edition_at(offset) != self.edition
    }

    /// Gives each wanted spot of foreign code the meaning of its own edition.
    pub(super) fn rewrite(&mut self, is_wanted: impl Fn(&Spot) -> bool) {
        for spot in &self.draft.doubts.spots {
            if self.is_foreign(spot.bytes.start) && is_wanted(spot) {
                spot.add_to(self.changes);
            }
        }
    }
}
