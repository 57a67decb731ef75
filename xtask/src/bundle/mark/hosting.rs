//! Leaves out what a site with a driver of its own supplies: `main`, `Solution`, the node types.

use syn::Item;

use super::Marker;
use crate::bundle::cargo::SOLUTION;
use crate::bundle::tree::{Kind, Namespace, NodeId, Route, Target, name_of};

/// The fields by which a library's type is known for a copy of the site's.
const NODE_FIELDS: [&[&str]; 2] = [&["val", "next"], &["val", "left", "right"]];

impl Marker<'_, '_> {
    pub(super) fn is_supplied(&self, name: &str) -> bool {
        self.options.supplied.is_some_and(|names| names.contains(&name))
    }

    pub(super) fn bar_what_the_site_has(&mut self) {
        if self.options.supplied.is_none() {
            return;
        }
        let tree = &*self.tree;
        for (id, node) in tree.nodes.iter().enumerate() {
            let is_on_top =
                Some(node.position.scope) == tree.roots[SOLUTION] && tree.owner(id).is_none();
            if is_on_top && (self.is_supplied(&node.name) || node.name == "main") {
                self.marks.barred.insert(id);
            } else if self.is_supplied(&node.name) && self.is_copy_of_node(id) {
                self.marks.shared.insert(id);
            }
        }
        for id in 0..tree.nodes.len() {
            let Some(Item::Impl(header)) = tree.item(id) else { continue };
            let syn::Type::Path(of) = &*header.self_ty else { continue };
            let route = Route::of(&of.path);
            if header.trait_.is_some()
                || !self.is_supplied(route.last())
                || route.last() == "Solution"
            {
                continue;
            }
            let ends = tree.resolve(&route, Namespace::Type, tree[id].position).ends;
            let is_shared = |(target, _): &(Target, usize)| {
                target.node().is_some_and(|of| self.marks.shared.contains(&of))
            };
            if Some(tree[id].position.scope) == tree.roots[SOLUTION] || ends.iter().any(is_shared) {
                let (new, others): (Vec<_>, Vec<_>) =
                    tree.members(id).into_iter().partition(|&id| tree[id].name == "new");
                self.marks.barred.extend(new.into_iter().chain(others.is_empty().then_some(id)));
            }
        }
    }

    fn is_copy_of_node(&self, id: NodeId) -> bool {
        match self.tree.item(id) {
            Some(Item::Struct(item)) => {
                let fields: Vec<String> =
                    item.fields.iter().flat_map(|field| &field.ident).map(name_of).collect();
                item.generics.params.is_empty() && NODE_FIELDS.iter().any(|known| *known == fields)
            }
            Some(Item::Enum(item)) => item.generics.params.is_empty(),
            _ => false,
        }
    }

    /// Whether a node of the solution's file is kept for being there. Without `main`, an import
    /// from a library has to earn its place.
    pub(super) fn is_wanted_in_entry(&self, id: NodeId) -> bool {
        if self.options.supplied.is_none() {
            return true;
        }
        let is_library = |(target, _): &(Target, usize)| matches!(target, Target::Crate(krate) if *krate != SOLUTION && self.tree.roots[*krate].is_some());
        match &self.tree[id].kind {
            _ if self.tree.ancestry(id).any(|id| self.marks.barred.contains(&id)) => false,
            Kind::Group => false,
            Kind::Leaf(leaf) => {
                let first = Route {
                    segments: leaf.route.segments.iter().take(1).cloned().collect(),
                    ..leaf.route.clone()
                };
                !self.tree.resolve_import(id, &first, Namespace::Type).ends.iter().any(is_library)
            }
            _ => true,
        }
    }
}
