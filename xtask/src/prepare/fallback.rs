//! What is tried when a bundle does not compile: another edition, and then more of the library.

use anyhow::Result;

use crate::bundle::{Bundle, CargoCheck, Pruning};
use crate::compile::Errors;
use crate::settings::Edition;

pub enum CompileResult<T> {
    Compiles(T),
    Fails(Errors),
}

/// The first bundle that compiles, and what was made of it. `bundle` is told how to prune, and
/// any edition to keep to.
pub fn first_that_compiles<T>(
    bundle: impl Fn(Pruning, Option<Edition>) -> Result<Bundle>,
    attempt: impl Fn(&Bundle) -> Result<CompileResult<T>>,
    ask_cargo: impl FnOnce() -> CargoCheck,
) -> Result<(Bundle, T)> {
    let pruned = bundle(Pruning::ByTypes, None)?;
    let mut errors = match attempt(&pruned)? {
        CompileResult::Compiles(made) => return Ok((pruned, made)),
        CompileResult::Fails(errors) => errors,
    };

    // A newer edition is tried only for a library's errors. It cannot fix one in the solution.
    let may_help = |&edition: &Edition| edition < pruned.edition || !errors.all_in_solution;
    if let Some(edition) = pruned.other_edition.filter(may_help) {
        let mut other = bundle(Pruning::ByTypes, Some(edition))?;
        if let CompileResult::Compiles(made) = attempt(&other)? {
            other.warnings.push(format!(
                "it does not compile in edition {}, so hand it in as Rust {edition}: {}",
                pruned.edition, errors.first
            ));
            return Ok((other, made));
        }
        if edition < pruned.edition {
            errors = errors.with_note(&format!(
                "a library needs edition {}, so the solution is in it too",
                pruned.edition
            ));
        }
    }

    let whole = errors.safer_pruning.and_then(|pruning| bundle(pruning, None).ok());
    let Some(mut whole) = whole.filter(|whole| whole.text != pruned.text) else {
        return Err(errors.rejection());
    };
    let made = match attempt(&whole) {
        Ok(CompileResult::Compiles(made)) => made,
        // With the whole library there, the compiler can suggest the name that was meant.
        Ok(CompileResult::Fails(better)) if better.all_in_solution => {
            return Err(better.rejection());
        }
        _ => return Err(errors.rejection()),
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
    Ok((whole, made))
}
