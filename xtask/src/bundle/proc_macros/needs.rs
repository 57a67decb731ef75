//! Says which calls have to be made, and which of them the solution is known to need.
//!
//! A call on unused code may still make an impl for a type that is used, and only running the macro
//! can tell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Named, ProcCall};
use super::regions::{Region, RegionCalls};
use crate::bundle::cargo::MacroReply;
use crate::bundle::def_map::{CallRole, DefId, DefKind, DefMap, ScopeId};
use crate::bundle::liveness::Liveness;
use crate::bundle::macros::ProcMacroKind;
use crate::bundle::references::Mistake;
use crate::bundle::resolve::Namespace;
use crate::bundle::types::Semantics;
use crate::syntax::{Path, Span, Symbol, Tokens, attributes};

/// Whether the region is in a crate that is used, and so may matter. A published derive is trusted
/// to make code only for its own type, which spares building serde for a type that nothing uses.
pub fn may_matter(
    sema: &Semantics,
    calls: &RegionCalls,
    region: &Region,
    liveness: &Liveness,
) -> bool {
    let map = sema.map;
    let is_trusted =
        |named: &Named| named.kind == ProcMacroKind::Derive && map[named.krate].third_party;
    let mut all = region.calls.iter().chain(&region.inner_calls).map(|&index| &calls.all[index]);
    all.any(|call| {
        map.root_of(map.crate_of(call.owner)).is_some_and(|root| liveness.keeps(root))
            && !sema.host.excludes(map, call.owner)
            && !call.macros.iter().all(is_trusted)
    })
}

/// Whether what a macro made may act although nothing names it.
pub fn may_act_from_afar(reply: &MacroReply) -> bool {
    let acts = |word: &str| word == "impl" || attributes::LINKING.contains(&word);
    reply.iter().flatten().any(|piece| acts(&piece.text))
}

/// The regions that live code needs, whatever they make.
pub fn regions<'c>(
    sema: &Semantics,
    calls: &'c RegionCalls,
    liveness: &Liveness,
) -> Vec<&'c Region> {
    if calls.regions.is_empty() {
        return Vec::new();
    }
    let mut needs =
        Needs { sema, liveness, called: FxHashSet::default(), searched: FxHashMap::default() };
    for mistake in &liveness.notes.mistakes {
        match *mistake {
            Mistake::MissingProcMacro { span, .. } => drop(needs.called.insert(span)),
            Mistake::Undeclared { scope, name, may_be_foreign } => {
                needs.add_searched(scope, name, may_be_foreign)
            }
            _ => {}
        }
    }
    let is_needed = |region: &&Region| {
        let mut all = region.calls.iter().chain(&region.inner_calls);
        all.any(|&index| needs.is_needed(&calls.all[index]))
    };
    calls.regions.iter().filter(is_needed).collect()
}

struct Needs<'n> {
    sema: &'n Semantics<'n>,
    liveness: &'n Liveness,
    /// The paths of the procedural macros that live code calls.
    called: FxHashSet<Span>,
    /// The names that live code has looked for in vain in each scope, as in
    /// [`Mistake::Undeclared`].
    searched: FxHashMap<ScopeId, FxHashSet<(Symbol, bool)>>,
}

impl Needs<'_> {
    /// Notes the name in `scope`, and in those that its globs import from.
    fn add_searched(&mut self, scope: ScopeId, name: Symbol, may_be_foreign: bool) {
        let (map, mut waiting) = (self.sema.map, vec![scope]);
        while let Some(scope) = waiting.pop() {
            if self.searched.entry(scope).or_default().insert((name, may_be_foreign)) {
                for &glob in &map[scope].globs {
                    let targets = self.sema.resolver.resolve_import(glob, Namespace::Type);
                    waiting.extend(targets.results().filter_map(|res| res.scope_in(map)));
                }
            }
        }
    }

    fn is_needed(&self, call: &ProcCall) -> bool {
        let (map, first) = (self.sema.map, &call.macros[0]);
        if self.liveness.keeps(call.owner) {
            // A statement may be under a `cfg` that is off.
            return matches!(call.role, CallRole::Item(_)) || self.called.contains(&first.span);
        }
        if self.sema.host.excludes(map, call.owner) {
            return false;
        }
        if self.may_declare_a_missing_name(call) {
            return true;
        }
        let root = map.root_of(map.crate_of(call.owner));
        if !root.is_some_and(|root| self.liveness.keeps(root)) {
            return false;
        }
        first.kind == ProcMacroKind::Attribute && self.may_add_members(call.owner)
    }

    /// With `use std::collections::*;`, `HashMap` is missing too. Such a name counts only if the
    /// call has it, or if it is made from the item's name, as `MapBuilder` is from `Map`.
    fn may_declare_a_missing_name(&self, call: &ProcCall) -> bool {
        let map = self.sema.map;
        let is_item = matches!(call.role, CallRole::Item(_)) && map.owner(call.owner).is_none();
        let Some(missing) = self.searched.get(&call.position.scope).filter(|_| is_item) else {
            return false;
        };
        let folded = |name: &str| name.replace('_', "").to_lowercase();
        let (tokens, own) = (&map[call.code], folded(&map[call.owner].name));
        let attributes = &tokens[..attributes::skip_outer(tokens, 0)];
        missing.iter().any(|&(name, may_be_foreign)| {
            !may_be_foreign
                || folded(&name).contains(&own)
                || attributes.iter().any(|token| token.text == name)
        })
    }

    /// Whether `id` is or is in an impl or a trait that may be needed for members that it lacks
    /// yet.
    fn may_add_members(&self, id: DefId) -> bool {
        let map = self.sema.map;
        let owner = map.owner(id).unwrap_or(id);
        let is_impl = matches!(map[owner].kind, DefKind::Impl);
        self.liveness.keeps(owner) || is_impl && self.types_are_live(map, owner)
    }

    /// Whether all the structs, enums and unions in the header of an impl are live.
    fn types_are_live(&self, map: &DefMap, id: DefId) -> bool {
        let tokens = &map[map[id].code];
        let header = map[id].name_index..tokens.partner(tokens.len() - 1);
        let starts = header.filter(|&index| tokens.before(index) != "::");
        starts.filter_map(|index| Path::read(tokens, index)).all(|(path, _)| {
            let resolution = self.sema.resolver.resolve(&path, Namespace::Type, map[id].position);
            let is_dead =
                |id: DefId| matches!(map[id].kind, DefKind::Adt(_)) && !self.liveness.keeps(id);
            resolution.defs().next().is_none() || !resolution.defs().all(is_dead)
        })
    }
}
