//! What is tried when a bundle does not compile: another edition, and then more of the library.

use anyhow::{Error, Result};

use super::editions::Settled;
use crate::bundle::{Bundle, CargoCheck, Draft, Pruning};
use crate::compile::Errors;
use crate::settings::Edition;

pub trait Bundler {
    /// With no `edition`, it is in the one that suits it.
    fn draft(&self, pruning: Pruning, edition: Option<Edition>) -> Result<Draft>;
    /// Gives a draft's code the meaning of its own edition. `has_failed` says that it did not compile.
    fn settle(&self, draft: &Draft, has_failed: bool) -> Result<Settled>;
}

pub enum CompileResult<T> {
    Compiles(T),
    Fails(Errors),
}

/// What came of one draft.
enum Outcome<T> {
    Compiles(Box<Bundle>, T),
    Fails(Errors),
    /// It cannot mean in its edition what it means under Cargo.
    Refused(Error),
}

/// The bundle that would be checked first.
pub fn unchecked(bundler: &impl Bundler) -> Result<Bundle> {
    let draft = bundler.draft(Pruning::ByTypes, None)?;
    let mut settled = bundler.settle(&draft, false)?;
    if let (Settled::Refused(_), Some(edition)) = (&settled, draft.other_edition)
        && let other @ Settled::Same(_) =
            bundler.settle(&bundler.draft(Pruning::ByTypes, Some(edition))?, false)?
    {
        settled = other;
    }
    match settled {
        Settled::Same(bundle) => Ok(bundle),
        Settled::Broken(mut bundle, _) => {
            let warning = "it does not compile here, so what its editions change is undecided";
            bundle.warnings.push(warning.to_owned());
            Ok(bundle)
        }
        Settled::Refused(refusal) => Err(refusal),
    }
}

fn may_be_of_editions(draft: &Draft, errors: &Errors) -> bool {
    draft.mixes_editions() && !errors.has_plain_mistake
}

fn try_draft<T>(
    bundler: &impl Bundler,
    draft: &Draft,
    attempt: &impl Fn(&Bundle) -> Result<CompileResult<T>>,
) -> Result<Outcome<T>> {
    let (bundle, undecided) = match bundler.settle(draft, false)? {
        Settled::Same(bundle) => (bundle, None),
        Settled::Broken(bundle, undecided) => (bundle, Some(undecided)),
        Settled::Refused(refusal) => return Ok(Outcome::Refused(refusal)),
    };
    let errors = match (attempt(&bundle)?, undecided) {
        (CompileResult::Compiles(made), None) => return Ok(Outcome::Compiles(bundle.into(), made)),
        (CompileResult::Compiles(_), Some(undecided)) => return Ok(Outcome::Refused(undecided)),
        (CompileResult::Fails(errors), None) if may_be_of_editions(draft, &errors) => errors,
        (CompileResult::Fails(errors), _) => return Ok(Outcome::Fails(errors)),
    };
    Ok(match bundler.settle(draft, true)? {
        Settled::Same(mended) if mended.text != bundle.text => match attempt(&mended)? {
            CompileResult::Compiles(made) => Outcome::Compiles(mended.into(), made),
            CompileResult::Fails(errors) => Outcome::Fails(errors),
        },
        Settled::Same(_) | Settled::Broken(..) => Outcome::Fails(errors),
        Settled::Refused(refusal) => Outcome::Refused(refusal),
    })
}

/// The first bundle that compiles, and what was made of it.
pub fn first_that_compiles<T>(
    bundler: &impl Bundler,
    attempt: impl Fn(&Bundle) -> Result<CompileResult<T>>,
    ask_cargo: impl FnOnce() -> CargoCheck,
) -> Result<(Bundle, T)> {
    let pruned = bundler.draft(Pruning::ByTypes, None)?;
    let in_edition =
        |edition| try_draft(bundler, &bundler.draft(Pruning::ByTypes, Some(edition))?, &attempt);
    let errors = match (try_draft(bundler, &pruned, &attempt)?, pruned.other_edition) {
        (Outcome::Compiles(bundle, made), _) => return Ok((*bundle, made)),
        (Outcome::Refused(refusal), other) => {
            return match other.map(in_edition) {
                Some(Ok(Outcome::Compiles(bundle, made))) => Ok((*bundle, made)),
                _ => Err(refusal),
            };
        }
        // A loose file may have been written for a newer edition.
        (Outcome::Fails(errors), Some(newer)) if newer > pruned.bundle.edition => {
            match in_edition(newer)? {
                Outcome::Compiles(mut bundle, made) => {
                    bundle.warnings.push(format!(
                        "it does not compile in edition {}, so hand it in as Rust {newer}: {}",
                        pruned.bundle.edition, errors.first
                    ));
                    return Ok((*bundle, made));
                }
                Outcome::Fails(fewer) if fewer.diagnostics.len() < errors.diagnostics.len() => {
                    fewer
                }
                _ => errors,
            }
        }
        (Outcome::Fails(errors), _) => errors,
    };

    let whole = errors.safer_pruning.and_then(|pruning| bundler.draft(pruning, None).ok());
    let Some(whole) = whole.filter(|whole| whole.bundle.text != pruned.bundle.text) else {
        return Err(errors.rejection());
    };
    // The whole library is slow to compile, so it is settled only once it is seen to help.
    let is_of_use = match attempt(&whole.bundle) {
        // With the whole library there, the compiler can suggest the name that was meant.
        Ok(CompileResult::Fails(better)) if better.all_in_solution => {
            return Err(better.rejection());
        }
        Ok(CompileResult::Fails(others)) => may_be_of_editions(&whole, &others),
        Ok(CompileResult::Compiles(_)) => true,
        Err(_) => false,
    };
    let Some(Ok(Outcome::Compiles(mut whole, made))) =
        is_of_use.then(|| try_draft(bundler, &whole, &attempt))
    else {
        return Err(errors.rejection());
    };
    // The unpruned bundle may accept what Cargo rejects, such as a call of a library's
    // `pub(crate)` function. Then the solution is at fault, and not the pruning.
    let cause = match ask_cargo() {
        CargoCheck::Accepted => "That is a bug in ladle; please report it with this error",
        CargoCheck::Rejected(lines)
            if errors.diagnostics.iter().any(|it| lines.contains(&(it.file.clone(), it.line))) =>
        {
            return Err(errors.with_note("`cargo check` rejects this line too").rejection());
        }
        CargoCheck::Rejected(_) | CargoCheck::Unknown => "The error was",
    };
    let which =
        if errors.safer_pruning == Some(Pruning::Off) { "the unpruned" } else { "a larger" };
    whole.warnings.push(format!(
        "the pruned bundle does not compile, so this is {which} one. {cause}: {}",
        errors.first
    ));
    Ok((*whole, made))
}
