//! One comparison of a draft's two builds, and the rewrites that its differences call for.

use std::collections::BTreeMap;
use std::ops::Range;
use std::thread;

use anyhow::Result;

use super::refusal::{EditionRefusal, Obstacle};
use crate::bundle::{Change, Draft, Question, Rewritten, Spot, SpotKind};
use crate::compile::Compilation;
use crate::compile::probe::{self, Built, FALLBACK_LINTS, Failure, Module};
use crate::settings::Edition;
use crate::syntax::{Lexed, outline};

pub enum Agreement {
    Same,
    Differs(EditionRefusal),
    /// It cannot be built as Cargo would build it, for this error.
    Unknown(String),
}

pub struct Round<'r> {
    pub draft: &'r Draft,
    /// The draft with the changes of earlier rounds. The compiler's places are in this.
    pub rewritten: &'r Rewritten,
    pub edition: Edition,
    pub compilation: &'r Compilation<'r>,
    /// Those changes, to which this round adds.
    pub changes: &'r mut Vec<Change>,
}

impl Round<'_> {
    pub fn run(mut self) -> Result<Agreement> {
        let (compilation, bundle, edition) =
            (self.compilation, &self.rewritten.bundle, self.edition);
        let (meant, got) = thread::scope(|scope| {
            let got = scope.spawn(|| probe::build(compilation, bundle, edition, &[], &[]));
            (self.reference(self.draft.own), got.join().expect("a build panicked"))
        });
        let (mut meant, got) = (meant?, got?);
        // Cargo gives no meaning to a solution that needs the newer edition, so it has that one's.
        if meant.is_err() && got.is_ok() && self.draft.own < edition {
            meant = self.reference(edition)?;
        }
        Ok(match (meant, got) {
            (Ok(meant), Ok(got)) => {
                self.compare(&meant, &got).map_or(Agreement::Same, Agreement::Differs)
            }
            (Ok(meant), Err(errors)) => {
                self.mend_errors(&errors, &meant)?;
                Agreement::Differs(self.fault_of(&errors))
            }
            (Err(errors), got) => {
                // The never type's fallback is one for the whole file, so it can break both builds.
                let others = got.err().unwrap_or_default();
                let mut main_places = others.iter().filter_map(|error| error.places.first());
                if main_places
                    .any(|&it| self.draft.library_at(self.rewritten.in_draft(it)).is_some())
                {
                    self.apply_lints()?;
                }
                Agreement::Unknown(
                    errors.into_iter().next().map(|it| it.message).unwrap_or_default(),
                )
            }
        })
    }

    /// The build in which each library has its own edition, and the solution has `edition`.
    fn reference(&self, edition: Edition) -> Result<Built> {
        let foreign = self.draft.libraries.iter().filter(|library| library.edition != edition);
        let foreign: Vec<(Range<usize>, Edition)> =
            foreign.filter_map(|it| Some((self.rewritten.moved(&it.bytes)?, it.edition))).collect();
        probe::build(self.compilation, &self.rewritten.bundle, edition, &foreign, &FALLBACK_LINTS)
    }

    fn compare(&mut self, meant: &Module, got: &Module) -> Option<EditionRefusal> {
        // Other items make other types, so nothing else can be compared until these are mended.
        let (meant_items, got_items) = (self.iterations(meant), self.iterations(got));
        let differs = |&(place, items): &(&usize, &Iteration)| {
            got_items.get(place).is_some_and(|it| it != items)
        };
        let places: Vec<usize> =
            meant_items.iter().filter(differs).map(|(&place, _)| place).collect();
        if let Some(&offset) = places.first() {
            self.apply(|spot| {
                spot.kind == SpotKind::IntoIter && places.contains(&spot.bytes.start)
            });
            return Some(EditionRefusal { offset, obstacle: Obstacle::IntoIter });
        }
        self.generated(got, &got_items)
            .or_else(|| self.moved_drop(meant, got))
            .or_else(|| self.named_never_type(meant, got))
    }

    /// Holds what procedural macros made to their own editions.
    fn generated(
        &mut self,
        got: &Module,
        items: &BTreeMap<usize, Iteration>,
    ) -> Option<EditionRefusal> {
        let (draft, rewritten) = (self.draft, self.rewritten);
        let is_asked =
            |place| draft.doubts.generated.iter().any(|it| it.offset == rewritten.in_draft(place));
        let drops = probe::noticeable_drops(got, &|offset| self.has_raw_pointers(offset), is_asked);
        for made in &draft.doubts.generated {
            let (offset, is_older) = (made.offset, made.edition < self.edition);
            let obstacle = match made.question {
                Question::Items => {
                    let wrong = if is_older { Items::Values } else { Items::References };
                    let is_spot =
                        |spot: &Spot| spot.kind == SpotKind::IntoIter && spot.bytes.start == offset;
                    let since =
                        if items.get(&offset).is_some_and(|it| it.is_array) { 2021 } else { 2024 };
                    let differs = (made.edition.0 < since) != (self.edition.0 < since);
                    if !differs || items.get(&offset).is_none_or(|it| it.gives != wrong) {
                        continue;
                    }
                    self.apply(is_spot);
                    Obstacle::IntoIter
                }
                Question::Drop { is_operand } => {
                    let matters = |it: &&(usize, &str, bool)| {
                        rewritten.in_draft(it.0) == offset && (is_operand || it.2)
                    };
                    let Some((_, of, _)) = drops.iter().find(matters) else { continue };
                    Obstacle::Drop((*of).to_owned())
                }
                Question::Unanswerable => {
                    Obstacle::Undecided("a procedural macro makes it".to_owned())
                }
            };
            return Some(EditionRefusal { offset, obstacle });
        }
        None
    }

    fn has_raw_pointers(&self, offset: usize) -> bool {
        let library = self.draft.library_at(self.rewritten.in_draft(offset));
        self.draft.doubts.has_raw_pointers && library.is_none_or(|it| !it.is_third_party)
    }

    /// What each `into_iter` of an array or a boxed slice gives, by its place in the draft.
    fn iterations(&self, module: &Module) -> BTreeMap<usize, Iteration> {
        let calls = module.calls().filter(|(_, name)| name.ends_with("IntoIterator>::into_iter"));
        let items = |(place, name): (usize, &str)| {
            let of = name.strip_prefix('<')?;
            let is_affected =
                |of: &str| of.starts_with('[') || of.starts_with("alloc::boxed::Box<[");
            let gives = match of.strip_prefix('&') {
                Some(of) => is_affected(of).then_some(Items::References)?,
                None => is_affected(of).then_some(Items::Values)?,
            };
            let is_array = of
                .split(" as ")
                .next()?
                .trim_end_matches('>')
                .rsplit(['[', ']'])
                .nth(1)?
                .contains(';');
            Some((self.rewritten.in_draft(place), Iteration { gives, is_array }))
        };
        calls.filter_map(items).collect()
    }

    fn moved_drop(&mut self, meant: &Module, got: &Module) -> Option<EditionRefusal> {
        let (draft, rewritten) = (self.draft, self.rewritten);
        let (mut fault, made) = (None, self.changes.clone());
        for moved in probe::moved_drops(meant, got, &|offset| self.has_raw_pointers(offset)) {
            let function = rewritten.in_draft(moved.function);
            let places: Vec<usize> =
                moved.places.iter().map(|&it| rewritten.in_draft(it)).collect();
            let is_new = |spot: &Spot| spot.kind.moves_drops() && !spot.is_in(&made);
            let is_marked =
                |spot: &Spot| is_new(spot) && spot.marks.iter().any(|it| places.contains(it));
            // A closure leaves no mark, and one in a macro may be told by none.
            if draft.doubts.spots.iter().any(is_marked) {
                self.apply(is_marked);
            } else {
                self.apply(|spot| is_new(spot) && spot.owner.contains(&function));
            }
            let offset = places.iter().copied().min().unwrap_or(function);
            fault.get_or_insert(EditionRefusal { offset, obstacle: Obstacle::Drop(moved.of) });
        }
        fault
    }

    /// Code cannot name `!`, so where it asks for that type's name or id, a fallback has put it there.
    fn named_never_type(&self, meant: &Module, got: &Module) -> Option<EditionRefusal> {
        let is_question = |name: &str| {
            let asks = name.starts_with("core::any::type_name")
                || name.starts_with("<core::any::TypeId>::of")
                || name.starts_with("core::mem::size_of::")
                || name.ends_with(" as core::any::Any>::type_id");
            asks && name.replace("-> !", "").contains('!')
        };
        let differs =
            |offset: &usize| (self.draft.edition_at(*offset).0 >= 2024) != (self.edition.0 >= 2024);
        let calls = meant.calls().chain(got.calls()).filter(|(_, name)| is_question(name));
        let offset = calls.map(|(place, _)| self.rewritten.in_draft(place)).find(differs)?;
        Some(EditionRefusal { offset, obstacle: Obstacle::NeverType })
    }

    /// Tries the next kind of change on code that compiles only in its own edition.
    fn mend_errors(&mut self, errors: &[Failure], meant: &Module) -> Result<()> {
        let (made, places) = (self.changes.len(), self.places(errors));
        self.allow_lints(errors);
        self.apply_lints()?;
        let is_near = |spot: &Spot| places.iter().any(|place| spot.owner.contains(place));
        let items = self.iterations(meant);
        let attempts: [&dyn Fn(&Spot) -> bool; 6] = [
            &|spot| spot.kind == SpotKind::OpaqueType && is_near(spot),
            &|spot| {
                spot.kind == SpotKind::IntoIter
                    && items.contains_key(&spot.bytes.start)
                    && is_near(spot)
            },
            &|spot| spot.kind.moves_drops() && places.iter().any(|it| spot.bytes.contains(it)),
            &|spot| spot.kind.moves_drops() && is_near(spot),
            // What a function returns, and the items of an `into_iter`, may be refused far from it.
            &|spot| spot.kind == SpotKind::OpaqueType,
            &|spot| spot.kind == SpotKind::IntoIter && items.contains_key(&spot.bytes.start),
        ];
        for is_wanted in attempts {
            if self.changes.len() == made {
                self.apply(is_wanted);
            }
        }
        Ok(())
    }

    /// Allows what a newer edition only frowns on, such as a reference to a `static mut`. A site
    /// that puts code before the bundle leaves no place for `#![…]`, so there it goes on each item.
    fn allow_lints(&mut self, errors: &[Failure]) {
        let Ok(code) = Lexed::new(self.draft.bundle.text.clone()) else { return };
        let items = outline::items(&code);
        for error in errors {
            let is_harmless =
                |code: &&String| !code.starts_with('E') && !FALLBACK_LINTS.contains(&code.as_str());
            let Some(lint) = error.code.as_ref().filter(is_harmless) else { continue };
            if self.compilation.driver.is_empty() {
                self.add(Change::new(0..0, format!("#![allow({lint})] ")));
                continue;
            }
            for place in error.places.iter().map(|&place| self.rewritten.in_draft(place)) {
                let mut starts = items.iter().map(|item| code.bytes(item.tokens.start).start);
                if let Some(start) = starts.rfind(|&start| start <= place) {
                    self.add(Change::new(start..start, format!("#[allow({lint})] ")));
                }
            }
        }
    }

    fn apply_lints(&mut self) -> Result<()> {
        let is_older = |edition: Edition| edition.0 < 2024 && self.edition.0 >= 2024;
        let mut editions = self.draft.libraries.iter().map(|it| it.edition).chain([self.draft.own]);
        if !editions.any(is_older) {
            return Ok(());
        }
        for mut fix in probe::fixes_for_2024(self.compilation, &self.rewritten.bundle)? {
            let start = self.rewritten.in_draft(fix.bytes.start);
            fix.bytes = start..start + fix.bytes.len();
            if self.draft.edition_at(start).0 < 2024 {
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

    fn apply(&mut self, is_wanted: impl Fn(&Spot) -> bool) {
        let crosses = |spot: &&Spot| self.draft.edition_at(spot.bytes.start) != self.edition;
        for spot in self.draft.doubts.spots.iter().filter(crosses).filter(|spot| is_wanted(spot)) {
            spot.add_to(self.changes);
        }
    }

    /// The places of errors, in the draft.
    fn places(&self, errors: &[Failure]) -> Vec<usize> {
        let places = errors.iter().flat_map(|error| &error.places);
        places.map(|&place| self.rewritten.in_draft(place)).collect()
    }

    /// Blames the first place that is of another edition, and failing that the first library that is.
    fn fault_of(&self, errors: &[Failure]) -> EditionRefusal {
        let is_foreign = |&offset: &usize| self.draft.edition_at(offset) != self.edition;
        let libraries = self.draft.libraries.iter().map(|library| library.bytes.end - 2);
        let offset = self.places(errors).into_iter().chain(libraries).find(is_foreign).unwrap_or(0);
        let message = errors.first().map(|error| error.message.clone()).unwrap_or_default();
        EditionRefusal { offset, obstacle: Obstacle::DoesNotCompile(message) }
    }
}

#[derive(PartialEq)]
struct Iteration {
    gives: Items,
    is_array: bool,
}

#[derive(PartialEq)]
enum Items {
    References,
    Values,
}
