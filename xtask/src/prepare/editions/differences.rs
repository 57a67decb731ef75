//! Finds where two builds that both compile do different things, and adds the rewrites for that.

use super::iteration::{Iteration, Iterations, iterations};
use super::refusal::{EditionRefusal, Incompatibility};
use super::round::EditionRound;
use crate::bundle::{EditionQuestion, Generated, Spot, SpotKind};
use crate::compile::probe::{self, IrModule};

impl EditionRound<'_> {
    /// The first difference, if there is any. The next round shows whether it has been mended.
    pub(super) fn mend_differences(
        &mut self,
        meant: &IrModule,
        got: &IrModule,
    ) -> Option<EditionRefusal> {
        let got_iterations = iterations(got, self.rewritten);
        // Other items make other types, so nothing else can be compared until those are mended.
        self.changed_items(&iterations(meant, self.rewritten), &got_iterations)
            .or_else(|| self.generated_code(got, &got_iterations))
            .or_else(|| self.moved_drop(meant, got))
            .or_else(|| self.named_never_type(meant, got))
    }

    fn changed_items(&mut self, meant: &Iterations, got: &Iterations) -> Option<EditionRefusal> {
        let has_changed = |offset: &usize| got.get(offset).is_some_and(|got| *got != meant[offset]);
        let changed: Vec<usize> = meant.keys().copied().filter(has_changed).collect();
        let offset = *changed.first()?;
        self.rewrite_into_iter(&changed);
        Some(EditionRefusal { offset, incompatibility: Incompatibility::IntoIter })
    }

    fn rewrite_into_iter(&mut self, offsets: &[usize]) {
        self.rewrite(|spot| spot.kind == SpotKind::IntoIter && offsets.contains(&spot.bytes.start));
    }

    /// Holds what procedural macros made to their own editions. No build gives it those, so there
    /// is nothing to compare `got` with.
    fn generated_code(
        &mut self,
        got: &IrModule,
        iterations: &Iterations,
    ) -> Option<EditionRefusal> {
        let EditionRound { draft, rewritten, .. } = *self;
        let generated = &draft.doubts.generated;
        let is_generated =
            |place| generated.iter().any(|token| token.offset == rewritten.in_draft(place));
        let drops =
            probe::noticeable_drops(got, &|place| self.has_raw_pointers(place), is_generated);
        for token in generated {
            let offset = token.offset;
            let incompatibility = match token.question {
                EditionQuestion::Items => {
                    let iteration = iterations.get(&offset);
                    if !iteration.is_some_and(|iteration| self.gives_other_items(token, iteration))
                    {
                        continue;
                    }
                    self.rewrite_into_iter(&[offset]);
                    Incompatibility::IntoIter
                }
                EditionQuestion::Drop { is_operand } => {
                    let noticed = drops.iter().find(|&&(place, _, does_more_than_release)| {
                        rewritten.in_draft(place) == offset
                            && (is_operand || does_more_than_release)
                    });
                    let Some(&(_, dropped_type, _)) = noticed else { continue };
                    Incompatibility::Drop(dropped_type.to_owned())
                }
                EditionQuestion::Unanswerable => {
                    Incompatibility::Undecided("a procedural macro makes it".to_owned())
                }
            };
            return Some(EditionRefusal { offset, incompatibility });
        }
        None
    }

    fn gives_other_items(&self, token: &Generated, iteration: &Iteration) -> bool {
        let is_meant_by_value = token.edition.0 >= iteration.by_value_since;
        let is_by_value_here = self.edition.0 >= iteration.by_value_since;
        let has_rule_changed = is_meant_by_value != is_by_value_here;
        has_rule_changed && iteration.gives_values != is_meant_by_value
    }

    /// Whether the user's raw pointers could be reached from this place of the rewritten draft.
    fn has_raw_pointers(&self, place: usize) -> bool {
        let library = self.draft.library_at(self.rewritten.in_draft(place));
        self.draft.doubts.has_raw_pointers && library.is_none_or(|library| !library.is_third_party)
    }

    fn moved_drop(&mut self, meant: &IrModule, got: &IrModule) -> Option<EditionRefusal> {
        let EditionRound { draft, rewritten, .. } = *self;
        let earlier_changes = self.changes.clone();
        let is_untried = |spot: &Spot| spot.kind.moves_drops() && !spot.is_in(&earlier_changes);
        let mut first = None;
        for moved in probe::moved_drops(meant, got, &|place| self.has_raw_pointers(place)) {
            let function = rewritten.in_draft(moved.function);
            let offsets: Vec<usize> =
                moved.places.iter().map(|&place| rewritten.in_draft(place)).collect();
            let drops_there = |spot: &Spot| {
                is_untried(spot) && spot.marks.iter().any(|mark| offsets.contains(mark))
            };
            if draft.doubts.spots.iter().any(drops_there) {
                self.rewrite(drops_there);
            } else {
                // The place of a drop does not lead to a closure, nor always to a spot in a macro.
                self.rewrite(|spot| is_untried(spot) && spot.owner.contains(&function));
            }
            let offset = offsets.iter().copied().min().unwrap_or(function);
            first.get_or_insert(EditionRefusal {
                offset,
                incompatibility: Incompatibility::Drop(moved.of),
            });
        }
        first
    }

    /// Code cannot name `!`, so where it asks about that type, a fallback has put it there.
    fn named_never_type(&self, meant: &IrModule, got: &IrModule) -> Option<EditionRefusal> {
        let has_other_fallback = |&offset: &usize| {
            let is_meant_as_never = self.draft.edition_at(offset).0 >= 2024;
            let is_never_here = self.edition.0 >= 2024;
            is_meant_as_never != is_never_here
        };
        let offset = (meant.calls().chain(got.calls()))
            .filter(|(_, callee)| asks_about_never_type(callee))
            .map(|(place, _)| self.rewritten.in_draft(place))
            .find(has_other_fallback)?;
        Some(EditionRefusal { offset, incompatibility: Incompatibility::NeverType })
    }
}

/// Whether the function gives the name, the id or the size of a type with `!` in it.
fn asks_about_never_type(callee: &str) -> bool {
    let asks_about_type = callee.starts_with("core::any::type_name")
        || callee.starts_with("<core::any::TypeId>::of")
        || callee.starts_with("core::mem::size_of::")
        || callee.ends_with(" as core::any::Any>::type_id");
    // A return type is the one place where code can write `!` itself.
    asks_about_type && callee.replace("-> !", "").contains('!')
}
