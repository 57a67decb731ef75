//! Keeps methods, constants and associated types by name and number of arguments, since types are not inferred.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use syn::Item;

use super::heads::Head;
use super::{Fact, Marker, standard};
use crate::bundle::tree::{Found, Kind, NodeId, ScopeId, Target};

/// A trait, if it is a bundled one, and the imports that bring it into a scope.
type Offer = (Option<NodeId>, Vec<NodeId>);

/// The traits in one scope.
#[derive(Default)]
pub struct Offers {
    by_member: FxHashMap<String, Vec<Offer>>,
    /// Imports of what may be a trait with any members.
    unknown: Vec<NodeId>,
}

impl Marker<'_, '_> {
    /// Notes `value.name(…)`, with its number of arguments where that is known.
    pub(super) fn use_method(&mut self, name: &str, arguments: Option<usize>, scope: ScopeId) {
        self.facts.assert(Fact::Method(name.to_owned(), arguments), Some(self.current));
        self.use_traits_with(name, scope);
    }

    /// Notes `Type::name`.
    pub(super) fn use_member(&mut self, head: &Head, name: &str, scope: ScopeId) {
        let cause = Some(self.current);
        self.facts.assert(Fact::Path(name.to_owned()), cause);
        match head {
            Head::Bundled(types) => {
                types
                    .iter()
                    .for_each(|&id| self.facts.assert(Fact::Typed(id, name.to_owned()), cause));
            }
            Head::Unsure => self.facts.assert(Fact::Untyped(name.to_owned()), cause),
            Head::Foreign => {}
        }
        self.use_traits_with(name, scope);
    }

    /// Keeps the traits in scope that have a member of this name, and their imports.
    fn use_traits_with(&mut self, name: &str, scope: ScopeId) {
        if !self.asked.insert((scope, name.to_owned())) {
            return;
        }
        self.mend_prelude(name, scope);
        let offers = self.offers(scope);
        offers.unknown.iter().for_each(|&id| self.keep(id));
        for (of, via) in offers.by_member.get(name).into_iter().flatten() {
            for &id in via.iter().chain(of) {
                let conditions =
                    of.map(Fact::Possible).into_iter().chain([Fact::Live(self.current)]);
                self.facts.when(conditions.collect(), Fact::Live(id));
            }
        }
        if let Some(outer) = self.tree.scopes[scope].outer {
            self.use_traits_with(name, outer);
        }
    }

    fn offers(&mut self, scope: ScopeId) -> Rc<Offers> {
        if let Some(known) = self.offers.get(&scope) {
            return known.clone();
        }
        let (tree, mut offers) = (&*self.tree, Offers::default());
        for Found { target, via } in tree.traits_in(scope) {
            let name = |id: NodeId| {
                matches!(tree[id].kind, Kind::Member { .. }).then_some(tree[id].name.as_str())
            };
            let names: Option<Vec<&str>> = match &target {
                &Target::Node(id)
                    if matches!(tree[id].kind, Kind::Trait)
                        && !self.is_supplied(&tree[id].name) =>
                {
                    tree.members(id).into_iter().map(name).collect()
                }
                Target::Outside(path) => standard::members_of(path),
                Target::Unbundled(_) if !tree[via[0]].name.starts_with(char::is_lowercase) => None,
                Target::Unknown => None,
                _ => continue,
            };
            match names {
                Some(names) => names.into_iter().for_each(|name| {
                    offers
                        .by_member
                        .entry(name.to_owned())
                        .or_default()
                        .push((target.node(), via.clone()));
                }),
                None => offers.unknown.extend(via.iter().copied().chain(target.node())),
            }
        }
        self.offers.entry(scope).or_insert(Rc::new(offers)).clone()
    }

    /// The members of a live trait are live once their names are used.
    pub(super) fn offer_trait_members(&mut self, id: NodeId) {
        self.facts.assert(Fact::Possible(id), Some(id));
        for member in self.tree.members(id) {
            self.offer(member, |name| vec![Fact::Path(name.to_owned())]);
        }
    }

    /// So are those of an inherent impl that could apply.
    pub(super) fn offer_inherent_members(&mut self, id: NodeId) {
        if !matches!(self.tree.item(id), Some(Item::Impl(header)) if header.trait_.is_none()) {
            return;
        }
        let head = self.heads[&id].clone();
        for member in self.tree.members(id) {
            self.offer(member, |name| match &head {
                Head::Bundled(types) => {
                    let typed = types.iter().map(|&id| Fact::Typed(id, name.to_owned()));
                    typed.chain([Fact::Untyped(name.to_owned())]).collect()
                }
                _ => vec![Fact::Path(name.to_owned())],
            });
        }
    }

    /// Makes a member live upon any of the facts that `paths` gives for its name, or a method call.
    fn offer(&mut self, member: NodeId, paths: impl Fn(&str) -> Vec<Fact>) {
        let node = &self.tree[member];
        let Kind::Member { arguments } = &node.kind else {
            return self.facts.assert(Fact::Live(member), None);
        };
        let counts = arguments.clone().map(Some).chain((!arguments.is_empty()).then_some(None));
        let called = counts.map(|count| Fact::Method(node.name.clone(), count));
        for fact in paths(&node.name).into_iter().chain(called) {
            self.facts.when(vec![fact], Fact::Live(member));
        }
    }

    /// A live impl of a trait has each member that the trait keeps, and any that it does not know.
    pub(super) fn follow_impl(&mut self, id: NodeId) {
        if !matches!(self.tree.item(id), Some(Item::Impl(header)) if header.trait_.is_some()) {
            return;
        }
        for member in self.tree.members(id) {
            let declared = self.declarations(id, member);
            if declared.is_empty() || !matches!(self.tree[member].kind, Kind::Member { .. }) {
                self.keep(member);
            }
            for declaration in declared {
                self.facts.when(vec![Fact::Live(declaration)], Fact::Live(member));
            }
        }
    }

    /// A member that an impl keeps must stay in its trait.
    pub(super) fn follow_member(&mut self, id: NodeId) {
        let declared = self.tree.owner(id).map(|owner| self.declarations(owner, id));
        declared.into_iter().flatten().for_each(|declaration| self.keep(declaration));
    }

    /// The members of traits that `member` of the impl `owner` may define.
    fn declarations(&self, owner: NodeId, member: NodeId) -> Vec<NodeId> {
        let traits = self.implemented.get(&owner).into_iter().flatten();
        let node = &self.tree[member];
        let may_define = |&other: &NodeId| match node.kind {
            Kind::Call { is_opaque } => is_opaque,
            _ => self.tree[other].name == node.name,
        };
        traits.flat_map(|&of| self.tree.members(of)).filter(may_define).collect()
    }
}
