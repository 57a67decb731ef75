//! Reads the header of each impl, and states what must be live for it to matter.
//!
//! `impl<T: Monoid> Fold for Tree<T>` could apply once `Tree` is live and something may be a
//! `Monoid`. It is live once it could apply, is used, and `Fold` is live.

use anyhow::Result;
use rustc_hash::FxHashMap;
use syn::visit::{self, Visit};
use syn::{Generics, ItemImpl, Type, TypeParamBound, WherePredicate};

use super::facts::{Fact, Facts};
use crate::bundle::def_map::{DefId, DefKind, DefMap, ScopeId};
use crate::bundle::references::{ALIAS_LIMIT, generic_names};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::Semantics;
use crate::syntax::{Symbol, Tokens, parse};

/// For each impl of a trait, the bundled traits that it may be of.
pub type Implemented = FxHashMap<DefId, Vec<DefId>>;

/// What must hold for an impl to apply.
#[derive(Default)]
struct Conditions {
    facts: Vec<Fact>,
    /// Those of the facts that are about the arguments of its trait.
    of_trait: Vec<Fact>,
    /// Of each of these, one type must be live.
    choices: Vec<Vec<DefId>>,
    /// The bundled traits that it may be of.
    traits: Vec<DefId>,
    /// The types without fields that it gives a bundled trait or type as arguments. If no other
    /// impl competes, the compiler infers them, and live code need not name them:
    ///
    /// ```text
    /// impl Strategy<Plain> for Solver {}   // `run(Solver)` finds `Plain` by itself.
    /// ```
    markers: Vec<DefId>,
}

/// States the rules for `impls`, which are all those of one self type, or all the rest.
pub fn add_rules(
    sema: &Semantics,
    facts: &mut Facts,
    impls: &[DefId],
    implemented: &mut Implemented,
) -> Result<()> {
    let map = sema.map;
    let mut competing = FxHashMap::<(ScopeId, String), Vec<(DefId, Conditions)>>::default();
    for &id in impls {
        let Some(header) = sema.ast.impl_header(id) else {
            // An impl whose header cannot be parsed is kept whole, for as long as its crate is.
            implemented.insert(id, Vec::new());
            facts.when(
                Vec::from_iter(map.root_of(map.crate_of(id)).map(Fact::Live)),
                Fact::Live(id),
            );
            continue;
        };
        let mut conditions = conditions(sema, id, header);
        for (index, choices) in conditions.choices.iter().enumerate() {
            choices
                .iter()
                .for_each(|&choice| facts.when(vec![Fact::Live(choice)], Fact::Chosen(id, index)));
            conditions.facts.push(Fact::Chosen(id, index));
        }
        map.sources.check_budget(sema.budget, map[id].name_span)?;
        if let Some((path, _)) = &header.trait_ {
            if conditions.traits.is_empty() {
                facts.when(vec![Fact::Used(id)], Fact::Live(id));
                keep_stand_ins(sema, facts, id, path);
            }
            for &of in &conditions.traits {
                facts.when(vec![Fact::Possible(id)], Fact::Possible(of));
                facts.when(vec![Fact::Used(id)], Fact::Used(of));
                facts.when(vec![Fact::Live(of), Fact::Used(id)], Fact::Live(id));
            }
            implemented.insert(id, conditions.traits.clone());
            conditions.of_trait.push(Fact::Fits(id));
            facts.when(std::mem::take(&mut conditions.of_trait), Fact::Possible(id));
        }
        if conditions.markers.is_empty() {
            facts.when(conditions.facts, Fact::Possible(id));
        } else {
            let key = (map[id].position.scope, shape(map, id, &conditions.markers));
            competing.entry(key).or_default().push((id, conditions));
        }
    }
    for impls in competing.into_values() {
        let is_inferred = impls.iter().all(|(_, own)| own.markers == impls[0].1.markers);
        for (id, Conditions { facts: mut needed, markers, .. }) in impls {
            needed.extend(markers.into_iter().filter(|_| !is_inferred).map(Fact::Live));
            facts.when(needed, Fact::Possible(id));
        }
    }
    Ok(())
}

/// An impl that may be of a trait from elsewhere is kept whole, and so is any bundled trait that
/// `cfg` may choose instead:
///
/// ```text
/// #[cfg(unix)] use std::error::Error;
/// #[cfg(not(unix))] trait Error { fn source(&self); }
/// ```
fn keep_stand_ins(sema: &Semantics, facts: &mut Facts, id: DefId, path: &syn::Path) {
    let (map, def) = (sema.map, &sema.map[id]);
    let resolution =
        sema.resolver.resolve(&parse::path_of(&map[def.code], path), Namespace::Type, def.position);
    for member in resolution.defs().flat_map(|of| map.members(of)) {
        facts.when(vec![Fact::Live(id)], Fact::Live(member));
    }
}

fn conditions(sema: &Semantics, id: DefId, header: &ItemImpl) -> Conditions {
    let (map, reader) = (sema.map, TypeReader::new(sema, id));
    let traits_at = |path| {
        let mut traits = reader.meanings(path).unwrap_or_default();
        traits.retain(|&id| matches!(map[id].kind, DefKind::Trait));
        traits
    };
    let mut conditions = Conditions::default();
    // Only a trait impl waits for its bounds. In `impl<T: Monoid> Tree<T>`, a function may be the
    // only code that names a `Monoid`.
    for bound in bounds(&header.generics).filter(|_| header.trait_.is_some()) {
        if let [only] = traits_at(bound)[..] {
            conditions.facts.push(Fact::Possible(only));
        }
    }
    let mut paths = Paths::default();
    paths.visit_type(&header.self_ty);
    if header.trait_.is_none() {
        // `Type::new()` finds `impl Type<Argument>` without naming the argument.
        paths.found.truncate(1);
    }
    let mut named = Vec::new();
    reader.add_named_types(paths, &mut Vec::new(), &mut named);
    let in_self_type = named.len();
    if let Some((path, _)) = &header.trait_ {
        conditions.traits = traits_at(path);
        let mut paths = Paths::default();
        paths.visit_path(path);
        reader.add_named_types(paths, &mut Vec::new(), &mut named);
    }
    if !conditions.traits.is_empty() && reader.is_generic_type_of_site(&header.self_ty) {
        // `impl<M> Readable for StaticModInt<M>` cannot apply until live code uses one of the
        // site's crates.
        conditions.facts.push(Fact::Untypable);
    }
    if named.is_empty() && conditions.traits.is_empty() {
        conditions.facts.extend(map.root_of(map.crate_of(id)).map(Fact::Live));
    }
    for (index, (choices, is_argument)) in named.into_iter().enumerate().rev() {
        let [id] = choices[..] else {
            conditions.choices.push(choices);
            continue;
        };
        let is_given_to_bundled =
            if index < in_self_type { index > 0 } else { !conditions.traits.is_empty() };
        conditions.of_trait.extend((index >= in_self_type).then_some(Fact::Live(id)));
        match &map[id].kind {
            DefKind::Adt(adt) if adt.is_marker && is_argument && is_given_to_bundled => {
                conditions.markers.push(id)
            }
            _ => conditions.facts.push(Fact::Live(id)),
        }
    }
    conditions
}

/// Resolves the paths in one impl's header or one alias.
struct TypeReader<'s> {
    sema: &'s Semantics<'s>,
    id: DefId,
    generics: Vec<Symbol>,
}

impl<'s> TypeReader<'s> {
    fn new(sema: &'s Semantics<'s>, id: DefId) -> Self {
        TypeReader { sema, id, generics: generic_names(sema.map, id) }
    }

    /// The definitions that a path may name, unless it may also name something else.
    fn meanings(&self, path: &syn::Path) -> Option<Vec<DefId>> {
        let def = &self.sema.map[self.id];
        let path = parse::path_of(&self.sema.map[def.code], path);
        if self.generics.contains(&path.first()) {
            return None;
        }
        let ends = self.sema.resolver.resolve(&path, Namespace::Type, def.position).ends;
        // A name that a glob from std offered as well as a bundled one would be ambiguous.
        let known = ends.into_iter().filter(|&(res, _)| res != Res::Unknown);
        known.map(|(res, length)| res.def().filter(|_| length == path.segments.len())).collect()
    }

    /// Whether it is like `ac_library::StaticModInt<M>`. Without arguments it could be another name
    /// for a type of std's, as `libc::c_int` is.
    fn is_generic_type_of_site(&self, of: &Type) -> bool {
        let Type::Path(syn::TypePath { qself: None, path, .. }) = of else { return false };
        if path.segments.last().is_none_or(|last| last.arguments.is_none()) {
            return false;
        }
        let def = &self.sema.map[self.id];
        let path = parse::path_of(&self.sema.map[def.code], path);
        let resolution = self.sema.resolver.resolve(&path, Namespace::Type, def.position);
        let mut results = resolution.results().peekable();
        results.peek().is_some() && results.all(|res| matches!(res, Res::External(_)))
    }

    /// Adds the bundled types and traits that `paths` surely name, each with whether it is an
    /// argument. A type comes as all that `cfg` may choose for it. `aliases` have been followed.
    fn add_named_types(
        &self,
        paths: Paths,
        aliases: &mut Vec<DefId>,
        out: &mut Vec<(Vec<DefId>, bool)>,
    ) {
        let Semantics { map, ast, host, .. } = self.sema;
        for (path, is_argument) in paths.found {
            let meanings = self.meanings(path).unwrap_or_default();
            let is_own_type = |&id: &DefId| {
                matches!(map[id].kind, DefKind::Adt(_)) && !host.declares(map[id].name)
            };
            let [id] = meanings[..] else {
                let is_choice = !meanings.is_empty() && meanings.iter().all(is_own_type);
                out.extend(is_choice.then_some((meanings, is_argument)));
                continue;
            };
            match (&map[id].kind, ast.type_alias(id)) {
                _ if host.declares(map[id].name) => {}
                (DefKind::Adt(_) | DefKind::Trait, _) => out.push((meanings, is_argument)),
                (_, Some(alias)) => {
                    let mut inner = Paths { found: Vec::new(), in_arguments: is_argument };
                    inner.visit_type(&alias.ty);
                    let reader = TypeReader::new(self.sema, id);
                    if aliases.len() < ALIAS_LIMIT && !aliases.contains(&id) {
                        aliases.push(id);
                        reader.add_named_types(inner, aliases, out);
                    }
                    // `type First<A, B> = A;` need not hold the types that it is given.
                    if !reader.generics.is_empty() {
                        return;
                    }
                }
                _ => {}
            }
        }
    }
}

/// The header without its markers. Impls of one shape apply to the same code.
fn shape(map: &DefMap, id: DefId, markers: &[DefId]) -> String {
    let tokens = &map[map[id].code];
    let header = &tokens[map[id].name_index..tokens.partner(tokens.len() - 1)];
    let words = header.iter().filter(|token| !token.is_invisible()).map(|token| token.text);
    words
        .filter(|&word| !markers.iter().any(|&id| map[id].name == word))
        .map(Symbol::as_str)
        .collect()
}

/// The traits that these generics require of their own parameters. What else has a bound may be a
/// type that only this impl makes live:
///
/// ```text
/// impl<N> Machine for Avx<N> where Vector<N>: Swap { type Word = Vector<N>; }
/// ```
fn bounds(generics: &Generics) -> impl Iterator<Item = &syn::Path> {
    let is_parameter = |of: &Type| match of {
        Type::Path(of) => generics.type_params().any(|own| of.path.is_ident(&own.ident)),
        _ => false,
    };
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let clauses = clauses.filter_map(move |predicate| match predicate {
        WherePredicate::Type(predicate) if is_parameter(&predicate.bounded_ty) => {
            Some(&predicate.bounds)
        }
        _ => None,
    });
    let lists = generics.type_params().map(|parameter| &parameter.bounds).chain(clauses);
    lists.flatten().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    })
}

#[derive(Default)]
struct Paths<'a> {
    /// The paths that a type is made of, outermost first, each with whether it is an argument.
    found: Vec<(&'a syn::Path, bool)>,
    in_arguments: bool,
}

impl<'a> Visit<'a> for Paths<'a> {
    fn visit_type_path(&mut self, path: &'a syn::TypePath) {
        // `<Big as Number>::Digit` may be `u32`, so it does not count as naming `Big`.
        if path.qself.is_none() {
            self.found.push((&path.path, self.in_arguments));
            self.visit_path(&path.path);
        }
    }

    fn visit_trait_bound(&mut self, bound: &'a syn::TraitBound) {
        self.found.push((&bound.path, false));
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        let outer = std::mem::replace(&mut self.in_arguments, true);
        visit::visit_path(self, path);
        self.in_arguments = outer;
    }

    fn visit_expr(&mut self, _: &'a syn::Expr) {}
}
