//! Holds what a procedural macro makes to the macro's edition, where that is not its crate's.
//!
//! Once it is written out, no build can give it that edition. But nobody reads it either, so every
//! spot is rewritten that can be, and the compiler is asked only about the rest.

use std::ops::Range;

use super::candidates::SpotCandidate;
use super::destructors::Destructors;
use super::draft::{Change, Doubts, EditionQuestion, Generated, Spot, SpotKind};
use super::edition_at;
use super::program::ProgramFacts;
use super::rewrites::{self, Locator};
use crate::base::settings::Edition;
use crate::bundle::def_map::DefMap;
use crate::syntax::Span;

/// The edition of the macro that made a token, if edition `since` lies between it and the crate's.
pub fn edition_across(map: &DefMap, span: Span, since: u16) -> Option<Edition> {
    let edition = map.sources[span.file].macro_edition(span.start)?;
    ((edition.0 < since) != (edition_at(map, span).0 < since)).then_some(edition)
}

/// If a macro of another edition made what was found, notes it and returns true.
pub fn add(
    locator: &Locator,
    found: &SpotCandidate,
    program: &ProgramFacts,
    doubts: &mut Doubts,
) -> bool {
    let across =
        |index: usize, since| edition_across(locator.map, locator.tokens[index].span(), since);
    let drops_show = program.destructors > Destructors::Silent;
    let mut notes = GeneratedDoubts { locator, doubts };
    match found {
        SpotCandidate::IfLet(it) => {
            let Some(edition) = across(it.tokens.start, 2024) else { return false };
            let rewrite =
                if edition.0 < 2024 { rewrites::if_let_of_2021 } else { rewrites::if_let_of_2024 };
            if drops_show && !notes.rewrite(SpotKind::IfLet, &it.tokens, rewrite(locator, it), true)
            {
                notes.ask(it.tokens.start, edition, EditionQuestion::Unanswerable);
            }
        }
        SpotCandidate::Tail(it) => {
            let Some(edition) = across(it.block.start, 2024) else { return false };
            let rewrite = match edition.0 {
                2024.. => rewrites::tail_of_2024(locator, it),
                _ => rewrites::tail_of_2021(locator, it).filter(|_| it.is_bare_value),
            };
            let may_show =
                program.destructors == Destructors::Acting || drops_show && it.is_operand;
            if may_show && !notes.rewrite(SpotKind::Tail, &it.block, rewrite, true) {
                let drop = EditionQuestion::Drop { is_operand: it.is_operand };
                let question = if edition.0 < 2024 { drop } else { EditionQuestion::Unanswerable };
                notes.ask(it.tokens.start, edition, question);
                notes.ask(it.tokens.end - 1, edition, question);
            }
        }
        SpotCandidate::Closure(it) => {
            let Some(edition) = across(it.start, 2021) else { return false };
            let rewrite = rewrites::closure_of_2018(locator, it).filter(|_| edition.0 < 2021);
            let may_show = it.takes_a_part && (drops_show || program.measures_closures);
            if may_show
                && !notes.rewrite(SpotKind::Closure, &(it.start..it.body.end), rewrite, true)
            {
                notes.ask(it.start, edition, EditionQuestion::Unanswerable);
            }
        }
        SpotCandidate::IntoIter(it) => {
            let of_slices = || across(it.name, 2024).filter(|_| program.may_have_boxed_slices);
            let Some(edition) = across(it.name, 2021).or_else(of_slices) else { return false };
            let is_older = edition < edition_at(locator.map, locator.tokens[it.name].span());
            let rewrite = if is_older {
                rewrites::into_iter_of_references
            } else {
                rewrites::into_iter_of_values
            };
            notes.rewrite(SpotKind::IntoIter, &(it.name..it.name + 1), rewrite(locator, it), false);
            notes.ask(it.name, edition, EditionQuestion::Items);
        }
        SpotCandidate::Unread(_) | SpotCandidate::NewerSyntax(..) => return false,
    }
    true
}

struct GeneratedDoubts<'n> {
    locator: &'n Locator<'n>,
    doubts: &'n mut Doubts,
}

impl GeneratedDoubts<'_> {
    /// Adds a spot with these changes, and says whether there was a rewrite to add.
    fn rewrite(
        &mut self,
        kind: SpotKind,
        tokens: &Range<usize>,
        rewrite: Option<Vec<Change>>,
        is_certain: bool,
    ) -> bool {
        let Some((bytes, rewrite)) = self.locator.bytes(tokens).zip(rewrite) else { return false };
        let (marks, owner) = (Vec::new(), bytes.clone());
        self.doubts.spots.push(Spot { kind, bytes, marks, owner, rewrite, is_certain });
        true
    }

    fn ask(&mut self, index: usize, edition: Edition, question: EditionQuestion) {
        let generated =
            self.locator.start(index).map(|offset| Generated { offset, edition, question });
        self.doubts.generated.extend(generated);
    }
}
