//! Asks the compiler whether a draft means in one edition what its crates mean in their own, and
//! rewrites it until it does. What no rewrite mends is refused.

mod faults;
mod round;

use anyhow::{Error, Result, bail};

use crate::bundle::{Bundle, Change, Draft};
use crate::compile::Compilation;
use crate::settings::{Edition, place_of};
use crate::workspace::Problem;
use faults::{Cause, Refusal};
use round::{Finding, Round};

pub enum Settled {
    /// It means what Cargo's build means.
    Same(Bundle),
    /// It compiles in no edition, which the check will explain. If the check passes after all, the
    /// error says that its meaning is undecided.
    Broken(Bundle, Error),
    Refused(Error),
}

/// What the user could hand the bundle in as.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The solution's own edition is on offer.
    pub is_own_on_offer: bool,
    /// `problem.toml` names the edition.
    pub is_chosen: bool,
}

/// The edition that `problem.toml` names, which the site has to offer.
pub fn chosen(problem: &Problem) -> Result<Option<Edition>> {
    let edition = problem.settings.edition;
    if let (Some(edition), Some(site)) = (edition, &problem.site)
        && !site.editions.contains(&edition)
    {
        let offered: Vec<String> = site.editions.iter().map(Edition::to_string).collect();
        bail!(
            "{}: {} has no edition {edition}; write {}, or leave `edition` out",
            place_of(&problem.settings_file(), &["edition"]),
            site.name,
            offered.join(" or ")
        );
    }
    Ok(edition)
}

/// The older edition that the user is likely to pick out of habit, where ladle has moved up.
fn habitual(draft: &Draft, choice: Choice) -> Option<Edition> {
    (choice.is_own_on_offer && !choice.is_chosen && draft.own < draft.bundle.edition)
        .then_some(draft.own)
}

pub fn has_doubts(draft: &Draft, choice: Choice) -> bool {
    let habitual = habitual(draft, choice).filter(|&it| newer_syntax(draft, it).is_none());
    let mut editions = habitual.into_iter().chain([draft.bundle.edition]);
    editions.any(|edition| first_doubt(draft, edition).is_some())
}

fn first_doubt(draft: &Draft, edition: Edition) -> Option<usize> {
    let crosses = |&&(offset, since): &&(usize, u16)| {
        (draft.edition_at(offset).0 >= since) != (edition.0 >= since)
    };
    let generated = || draft.doubts.generated.first().map(|it| it.offset);
    draft.doubts.open.iter().find(crosses).map(|&(offset, _)| offset).or_else(generated)
}

fn newer_syntax(draft: &Draft, edition: Edition) -> Option<Refusal> {
    let is_lacked = |&&(offset, since): &&(usize, u16)| {
        edition.0 < since && since <= draft.edition_at(offset).0
    };
    let &(offset, _) = draft.doubts.newer_syntax.iter().find(is_lacked)?;
    Some(Refusal { offset, cause: Cause::NewerSyntax })
}

/// Settles a draft that has no doubts.
pub fn without_compiler(draft: &Draft, choice: Choice) -> Settled {
    if let Some(fault) = newer_syntax(draft, draft.bundle.edition) {
        return Settled::Refused(fault.to_error(draft, choice));
    }
    let mut bundle = draft.rewritten(&draft.certain_changes()).bundle;
    let fault = habitual(draft, choice).and_then(|edition| newer_syntax(draft, edition));
    bundle.warnings.extend(fault.map(|fault| fault.warning(draft)));
    Settled::Same(bundle)
}

/// `has_failed` says that the draft did not compile, which makes everything a doubt.
pub fn settle(
    draft: &Draft,
    choice: Choice,
    has_failed: bool,
    compilation: &Compilation,
) -> Result<Settled> {
    let (edition, mut changes) = (draft.bundle.edition, draft.certain_changes());
    let doubt = first_doubt(draft, edition);
    if let Some(fault) = newer_syntax(draft, edition) {
        return Ok(Settled::Refused(fault.to_error(draft, choice)));
    }
    if has_failed || doubt.is_some() {
        match mend(draft, edition, &mut changes, compilation)? {
            Finding::Same => {}
            Finding::Differs(fault) => return Ok(Settled::Refused(fault.to_error(draft, choice))),
            Finding::Broken(why) => {
                let fault = Refusal { offset: doubt.unwrap_or(0), cause: Cause::Undecided(why) };
                let bundle = draft.rewritten(&changes).bundle;
                return Ok(Settled::Broken(bundle, fault.to_error(draft, choice)));
            }
        }
    }
    let warning = match habitual(draft, choice) {
        Some(older) => suit_too(draft, older, &mut changes, compilation)?,
        None => None,
    };
    let mut bundle = draft.rewritten(&changes).bundle;
    bundle.warnings.extend(warning.map(|fault| fault.warning(draft)));
    Ok(Settled::Same(bundle))
}

/// Makes the draft right in an `older` edition as well, or says why it is not.
fn suit_too(
    draft: &Draft,
    older: Edition,
    changes: &mut Vec<Change>,
    compilation: &Compilation,
) -> Result<Option<Refusal>> {
    if let Some(fault) = newer_syntax(draft, older) {
        return Ok(Some(fault));
    }
    let Some(offset) = first_doubt(draft, older) else { return Ok(None) };
    let mut more = changes.clone();
    let mut finding = mend(draft, older, &mut more, compilation)?;
    if matches!(finding, Finding::Same) && more != *changes {
        finding = mend(draft, draft.bundle.edition, &mut more, compilation)?;
    }
    Ok(match finding {
        Finding::Same => {
            *changes = more;
            None
        }
        Finding::Differs(fault) => Some(fault),
        Finding::Broken(why) => Some(Refusal { offset, cause: Cause::Undecided(why) }),
    })
}

/// Adds to `changes` until the builds agree, or until nothing is left to try.
fn mend(
    draft: &Draft,
    edition: Edition,
    changes: &mut Vec<Change>,
    compilation: &Compilation,
) -> Result<Finding> {
    let mut first_fault = None;
    loop {
        let (made, rewritten) = (changes.len(), draft.rewritten(changes));
        let finding =
            Round { draft, rewritten: &rewritten, edition, compilation, changes }.run()?;
        match finding {
            Finding::Differs(fault) if changes.len() > made => _ = first_fault.get_or_insert(fault),
            Finding::Broken(_) if changes.len() > made => {}
            // A rewrite has broken it, so the fault that it was for stands.
            Finding::Broken(why) => {
                return Ok(first_fault.map_or(Finding::Broken(why), Finding::Differs));
            }
            last => return Ok(last),
        }
    }
}
