//! Finds the traits in scope that have a member of some name, which `value.name()` may call.

use rustc_hash::FxHashMap;

use super::globs::{GlobExit, GlobSearch};
use super::{Namespace, Res, Resolver};
use crate::bundle::def_map::{Declarations, DefId, DefKind, DefMap, ScopeId};
use crate::bundle::std_library;
use crate::syntax::Symbol;

pub struct TraitInScope {
    pub res: Res,
    /// The imports that bring it there.
    pub imports: Vec<DefId>,
}

/// Every declaration of a trait and every import of one, by the names of the trait's members.
pub struct TraitIndex {
    /// Those whose members could be any are under `None`.
    by_member: FxHashMap<Option<Symbol>, Declarations>,
}

impl TraitIndex {
    /// A trait for which `is_the_sites` holds is left out, since the site's has its own members.
    pub fn new(resolver: &Resolver, is_the_sites: impl Fn(Symbol) -> bool) -> Self {
        let map = resolver.map;
        let mut by_member = FxHashMap::<_, Declarations>::default();
        for id in
            map.ids().filter(|&id| matches!(map[id].kind, DefKind::Trait | DefKind::Import(_)))
        {
            let meanings = meanings(resolver, id);
            let traits = meanings
                .iter()
                .filter(|res| !res.def().is_some_and(|of| is_the_sites(map[of].name)));
            for member in traits.flat_map(|&res| members_of(map, res, map[id].name)) {
                resolver.budget.charge(1);
                let declared =
                    by_member.entry(member).or_default().entry(map[id].position.scope).or_default();
                declared.extend((declared.last() != Some(&id)).then_some(id));
            }
        }
        TraitIndex { by_member }
    }

    /// The traits that `scope` itself has with this member, or with `None`, with unknown members.
    pub fn in_scope(
        &self,
        resolver: &Resolver,
        scope: ScopeId,
        member: Option<Symbol>,
    ) -> Vec<TraitInScope> {
        let Resolver { map, budget, ref globs, .. } = *resolver;
        let nowhere = Declarations::default();
        let declarations = self.by_member.get(&member).unwrap_or(&nowhere);
        let mut found = Vec::new();
        if member.is_some() && declarations.is_empty() {
            return Vec::new();
        }
        // A trait's methods can be called even where its name is shadowed.
        let mut search = GlobSearch::new(map, globs, budget, scope, declarations, None);
        while let Some(place) = search.next_place() {
            let declared = declarations.get(&place.scope).into_iter().flatten();
            for &id in declared.filter(|&&id| place.sees(map, id)) {
                let import = map[id].import().map(|_| id);
                let mut traits = meanings(resolver, id);
                traits.retain(|&res| members_of(map, res, map[id].name).contains(&member));
                found.extend(traits.into_iter().map(|res| (res, import, place)));
            }
            for GlobExit { glob, target } in search.follow_globs(place) {
                let may_have_traits = target.def().is_none() && !target.is_missing_proc_macro(map);
                found.extend((member.is_none() && may_have_traits).then_some((
                    Res::Unknown,
                    glob,
                    place,
                )));
            }
        }
        let with_globs = |(res, import, place): (Res, Option<DefId>, _)| TraitInScope {
            res,
            imports: import.into_iter().chain(search.globs_to(&[place])).collect(),
        };
        found.into_iter().map(with_globs).collect()
    }
}

fn meanings(resolver: &Resolver, id: DefId) -> Vec<Res> {
    let is_glob = resolver.map[id].import().is_some_and(|import| import.is_glob);
    if is_glob { Vec::new() } else { resolver.meanings_of(id, Namespace::Type).results.clone() }
}

/// The names of the members of `res`, if it is a trait, with `None` for members that are unknown.
fn members_of(map: &DefMap, res: Res, imported_as: Symbol) -> Vec<Option<Symbol>> {
    match res {
        Res::Def(id) if matches!(map[id].kind, DefKind::Trait) => {
            let name =
                |id: DefId| matches!(map[id].kind, DefKind::Member(_)).then_some(map[id].name);
            map.members(id).into_iter().map(name).collect()
        }
        Res::Std(path) => match std_library::members_of(&path) {
            Some(names) => names.into_iter().map(|name| Some(Symbol::new(name))).collect(),
            None => vec![None],
        },
        Res::External(_) if !imported_as.starts_with(char::is_lowercase) => vec![None],
        Res::Unknown => vec![None],
        _ => Vec::new(),
    }
}
