//! Says what a path means, and which imports it passes through. Where the site's `cfg` decides, it
//! names every candidate.
//!
//! Each name is looked up once in each scope, and each import is followed once. Globs are resolved
//! first, in rounds, since the path of one may need the names that another brings.

mod globs;
mod memo;
mod res;
#[cfg(test)]
mod tests;
mod traits;

use std::rc::Rc;

use super::budget::Budget;
use super::cargo::CrateId;
use super::def_map::{Declarations, DefId, DefKind, DefMap, Position, ScopeId};
use super::std_library;
use crate::syntax::{Path, Symbol};
use globs::{GlobGraph, Search, Step};
use memo::Memo;

pub use res::{FoundBy, Meanings, Namespace, Res, Resolution};
pub use traits::{TraitInScope, TraitIndex};

/// A path into std that is longer than this comes of imports that go round in a circle.
const LONGEST_STD_PATH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Query {
    /// What a name means in one scope, with no look at the scopes around it.
    Name(ScopeId, Symbol, Namespace),
    /// What a named import stands for.
    Import(DefId, Namespace),
}

pub struct Resolver<'m> {
    map: &'m DefMap<'m>,
    budget: &'m Budget,
    globs: GlobGraph,
    memo: Memo<Query, Meanings>,
}

impl<'m> Resolver<'m> {
    pub fn new(map: &'m DefMap<'m>, budget: &'m Budget) -> Self {
        let mut resolver =
            Resolver { map, budget, globs: GlobGraph::default(), memo: Memo::default() };
        let mut unsettled: Vec<DefId> =
            map.scopes.iter().flat_map(|scope| &scope.globs).copied().collect();
        budget.charge(map.scopes.len() / 64);
        while !unsettled.is_empty() && !budget.is_spent() {
            let resolve = |&glob: &DefId| (glob, resolver.resolve_import(glob, Namespace::Type));
            let round: Vec<_> = unsettled.iter().map(resolve).collect();
            let mut has_grown = false;
            unsettled.clear();
            for (glob, resolution) in round {
                has_grown |= resolver.globs.add_targets(glob, resolution.results());
                let is_std = resolution.results().any(|res| matches!(res, Res::Std(_)));
                unsettled.extend((!resolution.is_certain && !is_std).then_some(glob));
            }
            if !has_grown {
                break;
            }
            resolver.memo = Memo::default();
        }
        resolver
    }

    pub fn resolve(&self, path: &Path, namespace: Namespace, at: Position) -> Resolution {
        self.resolve_ignoring(path, namespace, at, None)
    }

    /// Resolves the path of an import.
    pub fn resolve_import(&self, id: DefId, namespace: Namespace) -> Resolution {
        let Some(import) = self.map[id].import() else { return Resolution::default() };
        self.resolve_import_prefix(id, import.path.segments.len(), namespace)
    }

    /// Resolves the first `length` segments of the path of an import.
    pub fn resolve_import_prefix(
        &self,
        id: DefId,
        length: usize,
        namespace: Namespace,
    ) -> Resolution {
        let def = &self.map[id];
        let Some(import) = def.import() else { return Resolution::default() };
        // In `use bitset::bitset;`, the first `bitset` is not the one that is being imported.
        let ignored = (import.is_glob || import.path.first() == def.name).then_some(id);
        let path = import.path.prefix(length);
        let mut resolution = self.resolve_ignoring(&path, namespace, def.position, ignored);
        // Elsewhere a name of std's prelude needs nothing kept. `use Option as State;` is needed.
        let leads_nowhere = resolution.ends.is_empty() && resolution.modules.is_empty();
        if leads_nowhere
            && resolution.found_by == FoundBy::Scope
            && std_library::is_in_prelude(&path.first())
        {
            resolution.ends.push((Res::Std(path.last()), length));
        }
        resolution
    }

    /// What `name` means in `scope` itself, with the imports that bring it there.
    pub fn lookup(&self, scope: ScopeId, name: Symbol, namespace: Namespace) -> Rc<Meanings> {
        // A name that nothing declares can only come from code that is not read. The answer is the
        // same for all such names, so they share one query.
        let is_declared =
            self.map.names.contains_key(&name) || self.map.variants.contains_key(&name);
        let name = if is_declared { name } else { Symbol::default() };
        self.solve(Query::Name(scope, name, namespace))
    }

    /// What `name` may mean in the blocks from `inner` out to `outer`, which is left out. Any of
    /// these hides a variable or a generic parameter that was declared in `outer`:
    ///
    /// ```text
    /// fn fold(gcd: fn(u32, u32) -> u32) -> u32 { use math::*; gcd(4, 6) }   // Calls `math::gcd`.
    /// ```
    pub fn in_blocks(
        &self,
        name: Symbol,
        namespace: Namespace,
        inner: ScopeId,
        outer: ScopeId,
    ) -> Vec<Res> {
        let is_between = |&scope: &ScopeId| scope != outer && self.map[scope].outer.is_some();
        let blocks = self.map.scopes_around(inner).take_while(is_between);
        blocks.flat_map(|block| self.lookup(block, name, namespace).results.clone()).collect()
    }

    /// The `macro_rules!` of this name that is in textual scope, or several if `cfg` chooses.
    pub fn textual_macros(&self, name: Symbol, at: Position) -> Vec<DefId> {
        self.map.textual.find(name, at.macros, self.budget)
    }

    /// Whether a macro of this name is still in textual scope where the solution ends. The
    /// libraries come after the solution, and so in the scope of such a macro.
    pub fn solution_defines(&self, name: Symbol) -> bool {
        !self.map.textual.find(name, self.map.solution_macros, self.budget).is_empty()
    }

    fn resolve_ignoring(
        &self,
        path: &Path,
        namespace: Namespace,
        at: Position,
        ignored: Option<DefId>,
    ) -> Resolution {
        let mut resolution = Resolution::default();
        let count = path.segments.len();
        if count == 0 || !self.budget.spend(count) {
            return resolution;
        }
        let namespace_of =
            |index: usize| if index + 1 == count { namespace } else { Namespace::Type };
        let mut current = self.first_segment(path, namespace_of(0), at, ignored, &mut resolution);
        for index in 1..=count {
            for res in std::mem::take(&mut current) {
                let next = path
                    .segments
                    .get(index)
                    .and_then(|&name| self.inside(res, name, namespace_of(index)));
                match next {
                    Some(meanings) => {
                        resolution.modules.extend(res.def_in(self.map));
                        resolution.is_certain &= meanings.is_certain;
                        resolution.pass(&meanings, &mut current);
                        self.budget.charge(current.len());
                    }
                    None => resolution.ends.push((res, index)),
                }
            }
        }
        self.budget.charge(resolution.ends.len());
        resolution.is_certain &= !resolution.ends.is_empty();
        resolution
    }

    fn first_segment(
        &self,
        path: &Path,
        namespace: Namespace,
        at: Position,
        ignored: Option<DefId>,
        resolution: &mut Resolution,
    ) -> Vec<Res> {
        let (map, name) = (self.map, path.first());
        let scope = &map[at.scope];
        let module = |scope: ScopeId| Res::Def(map[scope].def);
        resolution.is_certain = true;
        match name.as_str() {
            "crate" => return vec![Res::Crate(scope.krate)],
            "$crate" => return vec![Res::Crate(map.sources[path.span.file].krate)],
            "self" if namespace == Namespace::Type => return vec![module(scope.module)],
            "super" => return scope.parent.map(module).into_iter().collect(),
            _ => resolution.is_certain = false,
        }
        let mut found = Vec::new();
        if let Some(krate) =
            (namespace == Namespace::Macro).then(|| map.local_inner_crate(path)).flatten()
        {
            resolution.found_by = FoundBy::MacroUsePrelude;
            resolution.pass(&self.lookup(map.roots[&krate], name, namespace), &mut found);
            return found;
        }
        if namespace == Namespace::Macro && !path.is_global {
            for id in self.textual_macros(name, at) {
                found.push(Res::Def(id));
                resolution.found_by = FoundBy::TextualScope;
                resolution.is_certain |= !map[id].is_conditional;
            }
        }
        let ignored = ignored.filter(|_| map.names.contains_key(&name));
        for scope in map.scopes_around(at.scope).filter(|_| !path.is_global) {
            if resolution.is_certain {
                break;
            }
            let meanings = match ignored {
                Some(_) => Rc::new(self.search(scope, name, namespace, ignored)),
                None => self.lookup(scope, name, namespace),
            };
            resolution.is_certain = meanings.is_certain;
            resolution.pass(&meanings, &mut found);
        }
        if found.iter().any(|&res| res != Res::Unknown) {
            return found;
        }
        if namespace == Namespace::Type
            && let Some(res) = self.extern_prelude(name, scope.krate)
        {
            *resolution = Resolution {
                found_by: FoundBy::ExternPrelude(res),
                is_certain: true,
                ..Resolution::default()
            };
            return vec![res];
        }
        if namespace == Namespace::Macro {
            self.macro_use_prelude(name, scope.krate, &mut found, resolution);
        }
        found
    }

    /// The crate that `name` means anywhere in `krate`.
    fn extern_prelude(&self, name: Symbol, krate: CrateId) -> Option<Res> {
        let declared = self.map.declared(self.map.roots[&krate], name);
        let declared = declared.iter().find_map(|&id| match self.map[id].kind {
            DefKind::ExternCrate(target) => Some(Res::from(target)),
            _ => None,
        });
        let dependency = || self.map[krate].extern_crate(&name).map(Res::Crate);
        let standard = || matches!(name.as_str(), "std" | "core").then_some(Res::Std(name));
        declared.or_else(dependency).or_else(standard)
    }

    /// Adds what the `#[macro_use] extern crate`s of `krate` offer as `name`. The last one wins.
    fn macro_use_prelude(
        &self,
        name: Symbol,
        krate: CrateId,
        found: &mut Vec<Res>,
        resolution: &mut Resolution,
    ) {
        let map = self.map;
        for &id in map.macro_use_crates.iter().rev().filter(|&&id| map.crate_of(id) == krate) {
            let DefKind::ExternCrate(target) = map[id].kind else { continue };
            let Some(offered) = self.inside(target.into(), name, Namespace::Macro) else {
                continue;
            };
            if offered.results.iter().any(|res| res.def().is_some()) {
                *resolution = Resolution {
                    found_by: FoundBy::MacroUsePrelude,
                    is_certain: offered.is_certain,
                    ..Resolution::default()
                };
                found.clear();
                return resolution.pass(&offered, found);
            }
            if !offered.results.is_empty() {
                resolution
                    .pass(&Rc::new(Meanings { imports: vec![id], ..(*offered).clone() }), found);
            }
        }
    }

    /// What `name` means inside `res`, or `None` if that is a matter of members.
    fn inside(&self, res: Res, name: Symbol, namespace: Namespace) -> Option<Rc<Meanings>> {
        let map = self.map;
        let only = |res, is_certain| {
            Some(Rc::new(Meanings { results: vec![res], is_certain, imports: Vec::new() }))
        };
        if let Some(scope) = res.scope_in(map) {
            return match name.as_str() {
                "super" => only(Res::Def(map[map[scope].parent?].def), true),
                _ => Some(self.lookup(scope, name, namespace)),
            };
        }
        match res {
            Res::Def(id) => match &map[id].kind {
                DefKind::Adt(_) if namespace == Namespace::Macro => Some(Rc::default()),
                DefKind::Adt(_) if map.has_variant(id, name) => only(Res::Variant(id), true),
                _ => None,
            },
            Res::Crate(krate) if res.is_missing_proc_macro(map) => {
                let exports = map.proc_macros.get(&krate);
                let is_listed = exports.is_some_and(|exports| exports.get(name).is_some());
                let may_exist = is_listed || exports.is_none_or(|exports| !exports.is_complete);
                if namespace == Namespace::Macro && may_exist {
                    return only(Res::ProcMacro(krate, name), is_listed);
                }
                Some(Rc::default())
            }
            Res::ProcMacro(..) => Some(Rc::default()),
            Res::Crate(krate) | Res::External(krate) => only(Res::External(krate), false),
            Res::Std(path) if path.len() > LONGEST_STD_PATH => only(Res::Unknown, false),
            Res::Std(path) => only(Res::Std(Symbol::new(&format!("{path}::{name}"))), false),
            Res::Variant(_) | Res::Unknown => None,
        }
    }

    fn solve(&self, query: Query) -> Rc<Meanings> {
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
    fn search(
        &self,
        scope: ScopeId,
        name: Symbol,
        namespace: Namespace,
        ignored: Option<DefId>,
    ) -> Meanings {
        let map = self.map;
        let nowhere = Declarations::default();
        let declarations = map.names.get(&name).unwrap_or(&nowhere);
        let mut search = Search::new(map, &self.globs, self.budget, scope, declarations, ignored);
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
            for Step { glob, target } in steps {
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
    fn meanings_of(&self, id: DefId, namespace: Namespace) -> Rc<Meanings> {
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
