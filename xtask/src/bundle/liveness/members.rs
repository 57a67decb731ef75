//! Keeps methods, constants and associated types by name and number of arguments, since types are
//! not inferred.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts};
use super::impls::Implemented;
use crate::bundle::def_map::{DefId, DefKind, ScopeId};
use crate::bundle::references::{MemberUse, MemberUseKind, SelfType};
use crate::bundle::resolve::{TraitInScope, TraitIndex};
use crate::bundle::semantics::Semantics;
use crate::bundle::syntax::Symbol;

pub struct Members<'s> {
    sema: &'s Semantics<'s>,
    traits: TraitIndex<'s>,
    pub implemented: Implemented,
    /// The members that have been looked for among the traits of a scope.
    asked: FxHashSet<(ScopeId, Option<Symbol>)>,
    /// The members of each trait, by name.
    declared: FxHashMap<DefId, FxHashMap<Symbol, Vec<DefId>>>,
}

impl<'s> Members<'s> {
    pub fn new(sema: &'s Semantics<'s>) -> Self {
        let traits = TraitIndex::new(&sema.resolver, |name| sema.host.declares(name));
        Members {
            sema,
            traits,
            implemented: Implemented::default(),
            asked: FxHashSet::default(),
            declared: FxHashMap::default(),
        }
    }

    /// States that `user` uses a member.
    pub fn add_use(&mut self, facts: &mut Facts, member: &MemberUse, user: DefId) {
        let (name, cause) = (member.name, Some(user));
        match &member.kind {
            MemberUseKind::Method(arguments) => facts.assert(Fact::Method(name, *arguments), cause),
            MemberUseKind::Path(self_type) => {
                facts.assert(Fact::Path(name), cause);
                match self_type {
                    SelfType::Bundled(types) => {
                        types.iter().for_each(|&id| facts.assert(Fact::Typed(id, name), cause))
                    }
                    SelfType::Unknown => facts.assert(Fact::Untyped(name), cause),
                    SelfType::Foreign => {}
                }
            }
        }
        for scope in self.sema.map.scopes_around(member.scope) {
            self.keep_traits(facts, scope, None, user);
            self.keep_traits(facts, scope, Some(name), user);
        }
    }

    /// Keeps the traits in `scope` that have this member, and their imports. A trait that no live
    /// type could implement cannot be the one that is meant.
    fn keep_traits(
        &mut self,
        facts: &mut Facts,
        scope: ScopeId,
        member: Option<Symbol>,
        user: DefId,
    ) {
        if !self.asked.insert((scope, member)) {
            return;
        }
        for TraitInScope { res, imports } in self.traits.in_scope(scope, member) {
            let possible = res.def().filter(|_| member.is_some()).map(Fact::Possible);
            self.sema.budget.charge(imports.len());
            for id in imports.into_iter().chain(res.def()) {
                facts
                    .when(possible.into_iter().chain([Fact::Live(user)]).collect(), Fact::Live(id));
            }
        }
    }

    /// The members of an inherent impl that could apply are live once their names are used.
    pub fn add_inherent_rules(&self, facts: &mut Facts, id: DefId) {
        let sema = self.sema;
        if sema.ast.impl_header(id).is_none_or(|header| header.trait_.is_some()) {
            return;
        }
        let self_type = SelfType::of_def(sema, id);
        for member in sema.map.members(id) {
            let name = sema.map[member].name;
            let paths = match &self_type {
                SelfType::Bundled(types) => types
                    .iter()
                    .map(|&id| Fact::Typed(id, name))
                    .chain([Fact::Untyped(name)])
                    .collect(),
                _ => vec![Fact::Path(name)],
            };
            self.keep_when_used(facts, member, paths);
        }
    }

    /// States what follows for members from `id` being live.
    pub fn add_rules_for_live(&mut self, facts: &mut Facts, id: DefId) {
        let map = self.sema.map;
        match map[id].kind {
            DefKind::Trait => {
                facts.assert(Fact::Possible(id), Some(id));
                for member in map.members(id) {
                    self.keep_when_used(facts, member, vec![Fact::Path(map[member].name)]);
                }
            }
            // An impl of a trait has each member that the trait keeps, and any that it does not know.
            DefKind::Impl if self.implemented.contains_key(&id) => {
                for member in map.members(id) {
                    let declarations = self.declarations(id, member);
                    if declarations.is_empty() || map[member].is_opaque() {
                        facts.assert(Fact::Live(member), Some(id));
                    }
                    for declaration in declarations {
                        facts.when(vec![Fact::Live(declaration)], Fact::Live(member));
                    }
                }
            }
            // A member that an impl keeps must stay in its trait.
            _ => {
                for declaration in
                    map.owner(id).map_or(Vec::new(), |owner| self.declarations(owner, id))
                {
                    facts.assert(Fact::Live(declaration), Some(id));
                }
            }
        }
    }

    /// Makes a member live upon any of `paths`, or upon a method call that fits it.
    fn keep_when_used(&self, facts: &mut Facts, member: DefId, mut uses: Vec<Fact>) {
        let def = &self.sema.map[member];
        let DefKind::Member(arguments) = &def.kind else {
            return facts.assert(Fact::Live(member), None);
        };
        if let Some(counts) = arguments.clone() {
            uses.extend(counts.map(Some).chain([None]).map(|count| Fact::Method(def.name, count)));
        }
        uses.into_iter().for_each(|fact| facts.when(vec![fact], Fact::Live(member)));
    }

    /// The members of traits that `member` of the impl `owner` may define.
    fn declarations(&mut self, owner: DefId, member: DefId) -> Vec<DefId> {
        let map = self.sema.map;
        let mut found = Vec::new();
        for &of in self.implemented.get(&owner).into_iter().flatten() {
            if map[member].is_opaque() {
                found.extend(map.members(of));
            } else if matches!(map[member].kind, DefKind::Member(_)) {
                let by_name = self.declared.entry(of).or_insert_with(|| {
                    let mut by_name = FxHashMap::<Symbol, Vec<DefId>>::default();
                    map.members(of)
                        .into_iter()
                        .for_each(|id| by_name.entry(map[id].name).or_default().push(id));
                    by_name
                });
                found.extend(by_name.get(&map[member].name).into_iter().flatten());
            }
        }
        found
    }
}
