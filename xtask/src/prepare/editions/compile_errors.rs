//! Adds the rewrites for code that compiles only in its own edition.

use anyhow::Result;

use super::iteration::iterations;
use super::refusal::{EditionRefusal, Incompatibility};
use super::round::EditionRound;
use crate::bundle::{Change, Spot, SpotKind};
use crate::compile::probe::{self, FALLBACK_LINTS, IrModule, ProbeError};
use crate::syntax::{Lexed, outline};

impl EditionRound<'_> {
    /// Makes only the first kind of change that is new, so that no more is rewritten than needed.
    pub(super) fn mend_errors(&mut self, errors: &[ProbeError], meant: &IrModule) -> Result<()> {
        let count_before = self.changes.len();
        self.allow_lints(errors);
        self.migrate_to_2024()?;

        let offsets = self.offsets_of(errors);
        let iterations = iterations(meant, self.rewritten);
        let has_error = |spot: &Spot| offsets.iter().any(|offset| spot.bytes.contains(offset));
        let is_near_error = |spot: &Spot| offsets.iter().any(|offset| spot.owner.contains(offset));
        let is_opaque_type = |spot: &Spot| spot.kind == SpotKind::OpaqueType;
        let is_into_iter = |spot: &Spot| {
            spot.kind == SpotKind::IntoIter && iterations.contains_key(&spot.bytes.start)
        };
        let likeliest_first: [&dyn Fn(&Spot) -> bool; 6] = [
            &|spot| is_opaque_type(spot) && is_near_error(spot),
            &|spot| is_into_iter(spot) && is_near_error(spot),
            &|spot| spot.kind.moves_drops() && has_error(spot),
            &|spot| spot.kind.moves_drops() && is_near_error(spot),
            // What a function returns, and the items of an `into_iter`, may be refused far from it.
            &is_opaque_type,
            &is_into_iter,
        ];
        for is_wanted in likeliest_first {
            if self.changes.len() > count_before {
                break;
            }
            self.rewrite(is_wanted);
        }
        Ok(())
    }

    /// Allows the lints that a newer edition denies, such as that of references to a `static mut`.
    fn allow_lints(&mut self, errors: &[ProbeError]) {
        let Ok(code) = Lexed::new(self.draft.bundle.text.clone()) else { return };
        let items = outline::items(&code);
        let item_starts =
            Vec::from_iter(items.iter().map(|item| code.bytes(item.tokens.start).start));
        // A site with a driver puts code before the bundle, which leaves no place for `#![…]`.
        let can_allow_in_whole_file = self.compilation.driver.is_empty();
        for error in errors {
            let Some(lint) = harmless_lint(error) else { continue };
            if can_allow_in_whole_file {
                self.add(Change::new(0..0, format!("#![allow({lint})] ")));
                continue;
            }
            for &place in &error.places {
                let offset = self.rewritten.in_draft(place);
                if let Some(&start) = item_starts.iter().rfind(|&&start| start <= offset) {
                    self.add(Change::new(start..start, format!("#[allow({lint})] ")));
                }
            }
        }
    }

    /// Makes the changes of `cargo fix --edition` in older code that gets edition 2024.
    pub(super) fn migrate_to_2024(&mut self) -> Result<()> {
        let draft = self.draft;
        let has_older_code =
            draft.own.0 < 2024 || draft.libraries.iter().any(|library| library.edition.0 < 2024);
        if self.edition.0 < 2024 || !has_older_code {
            return Ok(());
        }
        for mut fix in probe::fixes_for_2024(self.compilation, &self.rewritten.bundle)? {
            let start = self.rewritten.in_draft(fix.bytes.start);
            fix.bytes = start..start + fix.bytes.len();
            if draft.edition_at(start).0 < 2024 {
                self.add(fix);
            }
        }
        Ok(())
    }

    fn add(&mut self, change: Change) {
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }

    /// All places of `errors`, in the draft.
    fn offsets_of(&self, errors: &[ProbeError]) -> Vec<usize> {
        let places = errors.iter().flat_map(|error| &error.places);
        places.map(|&place| self.rewritten.in_draft(place)).collect()
    }

    pub(super) fn is_any_in_library(&self, errors: &[ProbeError]) -> bool {
        let mut main_places = errors.iter().filter_map(|error| error.places.first());
        main_places.any(|&place| self.draft.library_at(self.rewritten.in_draft(place)).is_some())
    }

    /// Blames the first error in foreign code, and failing that the first foreign library.
    pub(super) fn refusal_for(&self, errors: &[ProbeError]) -> EditionRefusal {
        let library_ends = self.draft.libraries.iter().map(|library| library.bytes.end - 2);
        let mut candidates = self.offsets_of(errors).into_iter().chain(library_ends);
        let offset = candidates.find(|&offset| self.is_foreign(offset)).unwrap_or(0);
        let message = errors.first().map(|error| error.message.clone()).unwrap_or_default();
        EditionRefusal { offset, incompatibility: Incompatibility::DoesNotCompile(message) }
    }
}

/// The name of the lint that `error` is, if allowing it leaves the code's meaning as it was.
fn harmless_lint(error: &ProbeError) -> Option<&str> {
    let code = error.code.as_deref()?;
    let is_hard_error = code.starts_with('E');
    (!is_hard_error && !FALLBACK_LINTS.contains(&code)).then_some(code)
}
