//! Looks a name up in one scope: among its declarations, and on through its globs.

use std::rc::Rc;

use super::globs::{GlobExit, GlobSearch};
use super::{Meanings, Namespace, Query, Res, Resolver};
use crate::bundle::def_map::{Declarations, DefId, DefKind, ScopeId};
use crate::syntax::Symbol;

impl Resolver<'_> {
    pub(super) fn solve(&self, query: Query) -> Rc<Meanings> {
        self.memo.solve(query, self.budget, &|earlier| match query {
            Query::Name(scope, name, namespace) => self.search(scope, name, namespace, None),
            Query::Import(id, namespace) => {
                // Meanings are only ever added, so imports in a cycle reach a fixed point.
                let resolution = self.resolve_import(id, namespace);
                let mut meanings = earlier.clone();
                meanings.is_certain |= resolution.is_certain;
                meanings.results.extend(resolution.results());
                meanings.remove_duplicates();
                meanings
            }
        })
    }

    /// Looks for `name` in `scope`, and on through its globs wherever nothing shadows them.
    pub(super) fn search(
        &self,
        scope: ScopeId,
        name: Symbol,
        namespace: Namespace,
        ignored: Option<DefId>,
    ) -> Meanings {
        let map = self.map;
        let nowhere = Declarations::default();
        let declarations = map.names.get(&name).unwrap_or(&nowhere);
        let mut search =
            GlobSearch::new(map, &self.globs, self.budget, scope, declarations, ignored);
        let (mut found, mut fruitful, mut is_direct) = (Meanings::default(), Vec::new(), true);
        while let Some(place) = search.next_place() {
            let declared = declarations.get(&place.scope).map_or(&[][..], Vec::as_slice);
            let (declared, is_shadowing) = self.in_namespace(declared, namespace, ignored);
            let mut is_fruitful = false;
            for (id, meanings) in declared.into_iter().filter(|&(id, _)| place.sees(map, id)) {
                let is_import =
                    matches!(map[id].kind, DefKind::Import(_) | DefKind::ExternCrate(_));
                found.results.extend(&meanings.results);
                found.imports.extend(is_import.then_some(id));
                // In `{ use sys::*; f() }`, `cfg` may choose a `sys` that leaves `f` to the module.
                let may_be_missing =
                    place.scope != scope && map[scope].outer.is_some() && map[id].is_conditional;
                found.is_certain |= is_shadowing && !may_be_missing;
                is_fruitful = true;
            }
            let steps = if is_shadowing { Vec::new() } else { search.follow_globs(place) };
            for GlobExit { glob, target } in steps {
                let offered = self.offered_by(target, name, namespace);
                is_fruitful |= offered.is_some();
                found.results.extend(offered);
                found.imports.extend(glob.filter(|_| offered.is_some()));
            }
            fruitful.extend(is_fruitful.then_some(place));
            is_direct &= is_shadowing;
        }
        found.remove_duplicates();
        if !is_direct {
            let globs = search.globs_to(&fruitful);
            found.is_certain &= globs.iter().all(|&glob| !map[glob].is_conditional_in_scope);
            found.imports.extend(globs);
        }
        found
    }

    /// Those of one scope's declarations of a name that may be in `namespace`, with their meanings.
    /// Also says whether one surely is. It is then the only one, or the compiler would refuse:
    ///
    /// ```text
    /// mod alloc;
    /// use std::alloc::alloc;   // Not a type, then, whatever else it is.
    /// ```
    fn in_namespace(
        &self,
        declared: &[DefId],
        namespace: Namespace,
        ignored: Option<DefId>,
    ) -> (Vec<(DefId, Rc<Meanings>)>, bool) {
        let others = declared.iter().filter(|&&id| Some(id) != ignored);
        let mut all: Vec<_> = others.map(|&id| (id, self.meanings_of(id, namespace))).collect();
        self.budget.charge(all.iter().map(|(_, meanings)| 1 + meanings.results.len()).sum());
        let is_certain = |(id, meanings): &(DefId, Rc<Meanings>)| {
            meanings.is_certain && !self.map[*id].is_conditional_in_scope
        };
        let has_certain = all.iter().any(is_certain);
        all.retain(|declared| {
            !declared.1.results.is_empty() && (!has_certain || is_certain(declared))
        });
        (all, has_certain)
    }

    /// What a glob of something that is no bundled module offers as `name`.
    fn offered_by(&self, target: Res, name: Symbol, namespace: Namespace) -> Option<Res> {
        if target.def().is_some() || target.is_missing_proc_macro(self.map) {
            return self.inside(target, name, namespace)?.results.first().copied();
        }
        Some(Res::Unknown)
    }

    /// What the declaration `id` binds its name to.
    pub(super) fn meanings_of(&self, id: DefId, namespace: Namespace) -> Rc<Meanings> {
        use Namespace::{Macro, Type, Value};
        let res = match (&self.map[id].kind, namespace) {
            (DefKind::Import(import), _) if !import.is_self || namespace == Type => {
                return self.solve(Query::Import(id, namespace));
            }
            (&DefKind::ExternCrate(target), Type) => target.into(),
            (DefKind::Module(_) | DefKind::Adt(_) | DefKind::TypeAlias | DefKind::Trait, Type) => {
                Res::Def(id)
            }
            (DefKind::Adt(adt), Value) if adt.has_constructor => Res::Def(id),
            (DefKind::Function | DefKind::Value, Value) | (DefKind::Macro(_), Macro) => {
                Res::Def(id)
            }
            _ => return Rc::default(),
        };
        Rc::new(Meanings { results: vec![res], is_certain: true, imports: Vec::new() })
    }
}
