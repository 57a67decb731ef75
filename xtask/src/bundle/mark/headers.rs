//! Reads the header of an impl: what must be live for it to matter.

use syn::visit::{self, Visit};
use syn::{GenericParam, Generics, Item, ItemImpl, TypeParamBound, WherePredicate};

use super::{Fact, Marker};
use crate::bundle::tree::{Kind, Namespace, NodeId, Position, Route, Target, Tree, name_of};

/// Aliases that lead further than this are taken to be circular.
pub const ALIAS_LIMIT: usize = 16;

/// What must hold for an impl to apply.
#[derive(Default)]
pub struct Conditions {
    facts: Vec<Fact>,
    /// The bundled traits that it is of.
    traits: Vec<NodeId>,
    /// Types without fields that it gives a bundled trait or type as arguments. Where it has no
    /// rival, the compiler infers them from it, and live code need not name them.
    markers: Vec<NodeId>,
}

/// The type and constant parameters that these generics declare.
pub fn parameters(generics: &Generics) -> Vec<String> {
    let name = |parameter: &GenericParam| match parameter {
        GenericParam::Type(parameter) => Some(name_of(&parameter.ident)),
        GenericParam::Const(parameter) => Some(name_of(&parameter.ident)),
        GenericParam::Lifetime(_) => None,
    };
    generics.params.iter().filter_map(name).collect()
}

impl Marker<'_, '_> {
    /// Sets the rules for an impl, or for those inside the body of a function or a constant.
    pub(super) fn adopt_impls(&mut self, id: NodeId) {
        let Some(item) = self.tree.item(id) else { return };
        let at = self.tree[id].position;
        if let Item::Impl(header) = item {
            let head = self.head_of(&header.self_ty, at, &parameters(&header.generics));
            let conditions = self.conditions(header, at);
            let (traits, is_of_trait) = (conditions.traits.clone(), header.trait_.is_some());
            if conditions.markers.is_empty() {
                self.facts.when(conditions.facts, Fact::Possible(id));
            } else {
                let shape = shape(self.tree, header, &conditions.markers);
                self.rivals.entry((at.scope, shape)).or_default().push((id, conditions));
            }
            if is_of_trait {
                self.activate(id, &traits);
            }
            self.heads.insert(id, head);
            self.implemented.insert(id, traits);
        } else if matches!(self.tree[id].kind, Kind::Function | Kind::Value)
            && self.may_hold_impl(id)
        {
            let mut inner = InnerImpls::default();
            inner.visit_item(item);
            let is_local = |header: &ItemImpl| {
                let mut paths = Paths::default();
                paths.visit_type(&header.self_ty);
                paths.found.extend(header.trait_.as_ref().map(|(_, path, _)| (path, false)));
                paths
                    .found
                    .iter()
                    .any(|(path, _)| inner.declared.contains(&Route::of(path).segments[0]))
            };
            let outward = inner.impls.iter().filter(|header| !is_local(header));
            let rules: Vec<_> = outward.map(|header| self.conditions(header, at)).collect();
            for Conditions { facts, traits, .. } in rules {
                self.facts.when(facts, Fact::Possible(id));
                self.activate(id, &traits);
            }
        }
    }

    /// Sets the rules for the impls with markers, now that their rivals are known.
    pub(super) fn adopt_rivals(&mut self) {
        for rivals in std::mem::take(&mut self.rivals).into_values() {
            let is_inferred = rivals.iter().all(|(_, own)| own.markers == rivals[0].1.markers);
            for (id, Conditions { mut facts, markers, .. }) in rivals {
                facts.extend(markers.into_iter().filter(|_| !is_inferred).map(Fact::Live));
                self.facts.when(facts, Fact::Possible(id));
            }
        }
    }

    /// An impl that could apply is live once its trait is.
    fn activate(&mut self, id: NodeId, traits: &[NodeId]) {
        if traits.is_empty() {
            self.facts.when(vec![Fact::Possible(id)], Fact::Live(id));
        }
        for &of in traits {
            self.facts.when(vec![Fact::Possible(id)], Fact::Possible(of));
            self.facts.when(vec![Fact::Possible(id), Fact::Live(of)], Fact::Live(id));
        }
    }

    fn may_hold_impl(&self, id: NodeId) -> bool {
        self.tree[id].spot.as_ref().is_none_or(|spot| {
            let starts_item =
                |index| matches!(spot.source.before(index), "{" | "}" | ";" | "]" | "unsafe");
            spot.tokens.clone().any(|index| spot.source.at(index) == "impl" && starts_item(index))
        })
    }

    fn conditions(&self, header: &ItemImpl, at: Position) -> Conditions {
        let tree = &*self.tree;
        let generics = parameters(&header.generics);
        let traits_at = |path| {
            let mut traits = meanings(tree, path, at, &generics).unwrap_or_default();
            traits.retain(|&id| matches!(tree[id].kind, Kind::Trait));
            traits
        };
        let mut conditions = Conditions::default();
        for bound in bounds(&header.generics) {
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
        self.named_types(paths, at, &generics, ALIAS_LIMIT, &mut named);
        let own = named.len();
        if let Some((_, path, _)) = &header.trait_ {
            conditions.traits = traits_at(path);
            let mut paths = Paths::default();
            paths.visit_path(path);
            self.named_types(paths, at, &generics, ALIAS_LIMIT, &mut named);
        }
        if named.is_empty() && conditions.traits.is_empty() {
            conditions.facts.extend(tree.root_of(tree.scopes[at.scope].krate).map(Fact::Live));
        }
        for (index, (id, is_argument)) in named.into_iter().enumerate().rev() {
            let is_given_to_ours =
                if index < own { index > 0 } else { !conditions.traits.is_empty() };
            match tree[id].kind {
                Kind::Type { is_marker: true, .. } if is_argument && is_given_to_ours => {
                    conditions.markers.push(id)
                }
                _ => conditions.facts.push(Fact::Live(id)),
            }
        }
        conditions
    }

    fn named_types(
        &self,
        paths: Paths,
        at: Position,
        generics: &[String],
        room: usize,
        out: &mut Vec<(NodeId, bool)>,
    ) {
        for (path, is_argument) in paths.found {
            let Some(&[id]) = meanings(self.tree, path, at, generics).as_deref() else { continue };
            match (&self.tree[id].kind, self.tree.item(id)) {
                _ if self.is_supplied(&self.tree[id].name) => {}
                (Kind::Type { .. } | Kind::Trait, _) => out.push((id, is_argument)),
                (_, Some(Item::Type(alias))) if room > 0 => {
                    let mut inner = Paths { found: Vec::new(), in_arguments: is_argument };
                    inner.visit_type(&alias.ty);
                    let generics = parameters(&alias.generics);
                    self.named_types(inner, self.tree[id].position, &generics, room - 1, out);
                    if !generics.is_empty() {
                        // The alias may project its arguments to something else.
                        return;
                    }
                }
                _ => {}
            }
        }
    }
}

/// The header without its markers. Impls of one shape apply to the same code.
fn shape(tree: &Tree, header: &ItemImpl, markers: &[NodeId]) -> String {
    let (generics, of, clause) = (&header.generics, &header.self_ty, &header.generics.where_clause);
    let path = header.trait_.as_ref().map(|(_, path, _)| path);
    let text = quote::quote!(#generics #path #of #clause).to_string();
    text.split(' ').filter(|word| !markers.iter().any(|&id| tree[id].name == *word)).collect()
}

/// The nodes that a path may name, unless it may also name something else.
fn meanings(
    tree: &Tree,
    path: &syn::Path,
    at: Position,
    generics: &[String],
) -> Option<Vec<NodeId>> {
    let route = Route::of(path);
    if generics.contains(route.segments.first()?) {
        return None;
    }
    let ends = tree.resolve(&route, Namespace::Type, at).ends;
    // A name that a glob from std offered as well as one of ours would be ambiguous.
    let known = ends.iter().filter(|(target, _)| *target != Target::Unknown);
    known
        .map(|(target, length)| target.node().filter(|_| *length == route.segments.len()))
        .collect()
}

/// The traits that these generics require of their types.
fn bounds(generics: &Generics) -> impl Iterator<Item = &syn::Path> {
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let clauses = clauses.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) => Some(&predicate.bounds),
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
        // What a projection stands for need not hold the types that it is written with.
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

/// The impls in a body, and the types and traits declared there.
#[derive(Default)]
struct InnerImpls<'a> {
    impls: Vec<&'a ItemImpl>,
    declared: Vec<String>,
}

impl<'a> Visit<'a> for InnerImpls<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        match item {
            Item::Impl(header) => self.impls.push(header),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. }) => self.declared.push(name_of(ident)),
            _ => visit::visit_item(self, item),
        }
    }
}
