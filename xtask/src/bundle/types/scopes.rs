//! Says which bundled traits and which type parameters are in scope at some place.

use super::{Header, Semantics, TraitId};
use crate::bundle::def_map::{DefId, DefKind, ScopeId};
use crate::bundle::resolve::{Namespace, TraitIndex};
use crate::syntax::Symbol;

/// Where a member is named.
#[derive(Clone, Copy)]
pub struct UseSite {
    pub def: DefId,
    pub scope: ScopeId,
}

pub fn trait_index<'s>(sema: &'s Semantics) -> &'s TraitIndex {
    let new = || TraitIndex::new(&sema.resolver, |name| sema.host.declares(name));
    sema.types.traits.get_or_init(new)
}

/// The traits in scope that may have this member.
pub fn traits_at(sema: &Semantics, place: UseSite, member: Symbol) -> Vec<DefId> {
    let in_scope = sema.types.in_scope.get((place.scope, member), || {
        let of_scope = |scope| trait_index(sema).in_scope(&sema.resolver, scope, Some(member));
        let found = sema.map.scopes_around(place.scope).flat_map(of_scope);
        found.filter_map(|found| found.res.def()).collect()
    });
    [&in_scope[..], &implemented_around(sema, place.def)].concat()
}

/// The traits that `id` is part of, or part of an impl of. They are in scope with no import.
pub fn implemented_around(sema: &Semantics, id: DefId) -> Vec<DefId> {
    let mut traits = Vec::new();
    for outer in sema.map.ancestors(id) {
        match sema.map[outer].kind {
            DefKind::Trait => traits.push(outer),
            DefKind::Impl => {
                for implemented in Header::of(sema, outer).iter().flat_map(|own| &own.implements) {
                    if let TraitId::Bundled(of) = implemented.of {
                        traits.push(of);
                    }
                }
            }
            _ => {}
        }
    }
    traits
}

/// Whether, in `scope`, an item of a block may hide the type parameter `name` of `id`.
pub fn may_hide_parameter(sema: &Semantics, id: DefId, name: Symbol, scope: ScopeId) -> bool {
    let outer = sema.map[id].position.scope;
    name != "Self" && !sema.resolver.in_blocks(name, Namespace::Type, scope, outer).is_empty()
}
