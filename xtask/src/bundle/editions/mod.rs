//! Makes live code mean in the bundle's edition what it means in its own.
//!
//! It takes three steps, each for what the one before cannot know:
//!
//! | Step | Knows | Mends |
//! |---|---|---|
//! | `source::respell` | Tokens | Keywords, attributes and other spelling |
//! | [`migrate`] | Names | The prelude, bare traits, `impl Trait` and macro fragments |
//! | `prepare::editions`, given a [`Draft`] | Types, from the compiler | Drops, `into_iter` and patterns |

mod candidates;
mod closures;
mod destructors;
mod doubts;
mod draft;
mod fragments;
mod generated;
mod opaque_types;
mod prelude;
mod program;
mod rewrites;
mod rewritten;
mod shapes;
mod spots;
#[cfg(test)]
mod tests;
mod variables;
mod writers;

use std::fmt::Display;

use anyhow::{Error, Result};

use super::def_map::{Code, DefId, DefKind, DefMap};
use super::edits::Migration;
use super::liveness::Liveness;
use super::types::Semantics;
use crate::base::settings::Edition;
use crate::syntax::{Span, Tokens};

pub use doubts::find as doubts;
pub use draft::{BundledLibrary, Change, Draft, EditionQuestion, Generated, Spot, SpotKind};
pub use rewritten::Rewritten;

pub fn migrate(sema: &Semantics, liveness: &Liveness) -> Result<Migration> {
    let map = sema.map;
    let mut migration = Migration::default();
    if !map.sources.files().any(|(_, file)| moves(map, map[file.krate].edition)) {
        return Ok(migration);
    }
    for &span in &liveness.notes.bare_traits {
        if moves_up(map, edition_at(map, span), 2021) {
            migration.prefixes.push((span, "dyn ".to_owned()));
        }
    }
    for &id in &liveness.order {
        opaque_types::migrate(sema, id, &mut migration);
    }
    prelude::migrate(sema, liveness, &mut migration)?;
    fragments::migrate(sema, liveness, &mut migration)?;
    Ok(migration)
}

/// A token has the edition of the file that it was written in, wherever a macro puts it.
fn edition_at(map: &DefMap, span: Span) -> Edition {
    map.sources.crate_at(span).edition
}

/// Whether code of edition `own` comes under the rules that edition `since` brought.
fn moves_up(map: &DefMap, own: Edition, since: u16) -> bool {
    own.0 < since && since <= map.sources.edition.0
}

/// Whether code of edition `own` may have to do without the rules that edition `since` brought.
fn moves_down(map: &DefMap, own: Edition, since: u16) -> bool {
    map.sources.oldest_edition().0 < since && since <= own.0
}

fn crosses(map: &DefMap, own: Edition, since: u16) -> bool {
    moves_up(map, own, since) || moves_down(map, own, since)
}

/// Whether more than the spelling of code of edition `own` is in question.
fn moves(map: &DefMap, own: Edition) -> bool {
    crosses(map, own, 2021) || crosses(map, own, 2024)
}

/// The code that is compiled, each piece with the definition that it is, or is called in.
fn live_code<'a>(map: &'a DefMap, liveness: &'a Liveness) -> impl Iterator<Item = (DefId, Code)> {
    let own = liveness.order.iter().filter_map(|&id| Some((id, own_code(map, id)?)));
    let expansions = liveness.notes.expansions.iter();
    let expansions =
        expansions.filter_map(|&code| Some((map.expansion_of(code.buffer)?.owner, code)));
    // An `include!` of an expression counts as called in the solution's root.
    let is_included = |code: &Code| {
        liveness.notes.includes.iter().any(|&(_, file)| file == map.buffers[code.buffer].file)
    };
    let calls = map.inner_calls.values().filter(|_| !liveness.notes.includes.is_empty());
    let included = calls.filter_map(|call| call.included.as_ref()?.as_ref().ok().copied());
    let root = map[map.solution_root()].def;
    own.chain(expansions).chain(included.filter(is_included).map(move |code| (root, code)))
}

/// The tokens of a definition, less those of children that are kept or cut by themselves.
fn own_code(map: &DefMap, id: DefId) -> Option<Code> {
    let code = map[id].code;
    match map[id].kind {
        DefKind::Module(_) | DefKind::ExternBlock | DefKind::Include(_) | DefKind::Disabled => None,
        DefKind::UseGroup => None,
        DefKind::MacroCall(ref call) if !call.is_opaque => None,
        DefKind::Impl | DefKind::Trait => {
            let members = map[code].partner(map[code].len().checked_sub(1)?);
            Some(code.part(0..members))
        }
        _ => Some(code),
    }
}

/// What is said of code that cannot keep its meaning.
pub fn cannot_be_kept(own: Edition, bundle: Edition, what: impl Display) -> String {
    format!("this is edition {own}, and in the bundle's edition {bundle} {what}")
}

fn refusal(map: &DefMap, span: Span, what: impl Display) -> Error {
    map.sources.error(span, cannot_be_kept(edition_at(map, span), map.sources.edition, what))
}
