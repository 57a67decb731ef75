//! Rules out the macros that cannot exist beside one that is being expanded.
//!
//! ```text
//! #[cfg(unix)] mod unix { #[macro_export] macro_rules! probe { () => { $crate::probe!(1) }; … } }
//! #[cfg(windows)] mod windows { #[macro_export] macro_rules! probe { … } }
//! ```
//!
//! A crate cannot export two macros of one name, so the inner call means the same `probe` as the
//! outer one. To try both would double the work with each level of such calls.

use crate::bundle::def_map::{DefId, DefMap};
use crate::syntax::cfg::Cfg;

/// Whether `callee` is missing wherever all the `chosen` macros exist.
pub fn is_ruled_out(map: &DefMap, callee: DefId, chosen: &[DefId]) -> bool {
    let is_exported = |id: DefId| map[id].macro_rules().is_some_and(|own| own.is_exported);
    // A module that has a rival under no `cfg` of its own is missing too.
    let comes_with_callee = |rival: DefId| {
        let module = map[rival].parent.filter(|&id| map[id].module().is_some());
        rival == callee
            || map[rival].cfg == Cfg::True && map.ancestors(callee).any(|id| Some(id) == module)
    };
    chosen.iter().filter(|&&id| is_exported(id)).any(|&id| {
        let namesakes = map.declared(map.roots[&map.crate_of(id)], map[id].name);
        let mut rivals = namesakes.iter().filter(|&&other| other != id && is_exported(other));
        rivals.any(|&rival| comes_with_callee(rival))
    })
}
