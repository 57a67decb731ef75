//! Asks the compiler whether a draft means in one edition what its crates mean in their own, and
//! rewrites it until it does. What no rewrite mends is refused.

mod choice;
mod compile_errors;
mod differences;
mod iteration;
mod refusal;
mod round;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::base::fault::Fault;
use crate::base::settings::Edition;
use crate::bundle::{Bundle, Change, Draft};
use refusal::{EditionRefusal, Incompatibility};
use round::Agreement;

pub use choice::EditionChoice;
pub use round::EditionRound;

pub enum Settled {
    /// It means what Cargo's build means.
    Same(Bundle),
    /// It could not be built for a comparison, most often for a mistake that compiling it will
    /// explain. The fault is for the case that it compiles after all.
    Undecided(Bundle, Fault),
    Refused(Fault),
}

/// What makes it worth comparing a draft's editions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scrutiny {
    /// Only a place that the bundler has marked as doubtful.
    Doubts,
    /// The draft has failed to compile, so any of its code may be at odds with the edition.
    Everything,
}

/// Builds the draft with these changes both in this edition and as Cargo would, compares the two,
/// and adds the changes that their differences call for. [`EditionRound`] does it with the compiler.
pub type CompareBuilds<'f> = dyn FnMut(Edition, &mut Vec<Change>) -> Result<Agreement> + 'f;

/// `compare` is not called unless `scrutiny` gives a reason.
pub fn settle(
    draft: &Draft,
    choice: &EditionChoice,
    scrutiny: Scrutiny,
    compare: &mut CompareBuilds,
) -> Result<Settled> {
    let edition = draft.bundle.edition;
    if let Some(refusal) = newer_syntax(draft, edition) {
        return Ok(Settled::Refused(refusal.to_fault(draft, choice)));
    }
    let mut changes = draft.certain_changes();
    let doubt = first_doubt(draft, edition);
    if doubt.is_some() || scrutiny == Scrutiny::Everything {
        match mend(edition, &mut changes, compare)? {
            Agreement::Same => {}
            Agreement::Differs(refusal) => {
                return Ok(Settled::Refused(refusal.to_fault(draft, choice)));
            }
            Agreement::Unknown(error) => {
                let offset = doubt.unwrap_or(0);
                let refusal =
                    EditionRefusal { offset, incompatibility: Incompatibility::Undecided(error) };
                let bundle = draft.rewritten(&changes).bundle;
                return Ok(Settled::Undecided(bundle, refusal.to_fault(draft, choice)));
            }
        }
    }
    let against_older = match choice.habitual(draft) {
        Some(older) => suit_older_too(draft, older, &mut changes, compare)?,
        None => None,
    };
    let mut bundle = draft.rewritten(&changes).bundle;
    bundle.warnings.extend(against_older.map(|refusal| refusal.to_warning(draft)));
    Ok(Settled::Same(bundle))
}

/// The offset of the first place that may mean something else in `edition` than in its own.
fn first_doubt(draft: &Draft, edition: Edition) -> Option<usize> {
    for &(offset, changed_in) in &draft.doubts.open {
        let was_written_for_new_rule = draft.edition_at(offset).0 >= changed_in;
        let gets_new_rule = edition.0 >= changed_in;
        if was_written_for_new_rule != gets_new_rule {
            return Some(offset);
        }
    }
    draft.doubts.generated.first().map(|generated| generated.offset)
}

/// The first syntax that its own edition has, and `edition` lacks.
fn newer_syntax(draft: &Draft, edition: Edition) -> Option<EditionRefusal> {
    let mut uses = draft.doubts.newer_syntax.iter().copied();
    let (offset, _) =
        uses.find(|&(offset, since)| edition.0 < since && since <= draft.edition_at(offset).0)?;
    Some(EditionRefusal { offset, incompatibility: Incompatibility::NewerSyntax })
}

/// Adds the `changes` that make the draft right in an `older` edition as well, or says why there
/// are none.
fn suit_older_too(
    draft: &Draft,
    older: Edition,
    changes: &mut Vec<Change>,
    compare: &mut CompareBuilds,
) -> Result<Option<EditionRefusal>> {
    if let Some(refusal) = newer_syntax(draft, older) {
        return Ok(Some(refusal));
    }
    let Some(offset) = first_doubt(draft, older) else { return Ok(None) };
    let mut for_both = changes.clone();
    let mut agreement = mend(older, &mut for_both, compare)?;
    if matches!(agreement, Agreement::Same) && for_both != *changes {
        // The new changes must not spoil it for the bundle's own edition.
        agreement = mend(draft.bundle.edition, &mut for_both, compare)?;
    }
    Ok(match agreement {
        Agreement::Same => {
            *changes = for_both;
            None
        }
        Agreement::Differs(refusal) => Some(refusal),
        Agreement::Unknown(error) => {
            Some(EditionRefusal { offset, incompatibility: Incompatibility::Undecided(error) })
        }
    })
}

/// Adds to `changes` until the builds agree, or until nothing is left to try.
fn mend(
    edition: Edition,
    changes: &mut Vec<Change>,
    compare: &mut CompareBuilds,
) -> Result<Agreement> {
    let mut first_difference = None;
    loop {
        let count_before = changes.len();
        let agreement = compare(edition, changes)?;
        let has_more_to_try = changes.len() > count_before;
        match agreement {
            Agreement::Differs(refusal) if has_more_to_try => {
                first_difference.get_or_insert(refusal);
            }
            Agreement::Unknown(_) if has_more_to_try => {}
            // If a rewrite has broken the build, the difference that it was made for stands.
            Agreement::Unknown(_) => {
                return Ok(first_difference.map_or(agreement, Agreement::Differs));
            }
            Agreement::Same | Agreement::Differs(_) => return Ok(agreement),
        }
    }
}
