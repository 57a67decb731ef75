//! Splits a `use` into leaves, and notes each `extern crate`.

use syn::{Ident, ItemExternCrate, ItemUse, UseTree};

use super::cursor::Cursor;
use super::{Kind, Leaf, NodeId, Route, Target, Tree, extent, name_of};
use crate::bundle::source::Spot;
use crate::bundle::source::cfg::Attributes;

impl Tree<'_> {
    pub(super) fn add_use(&mut self, id: NodeId, item: &ItemUse, at: &Cursor) {
        self.nodes[id].within = self.privacy(&item.vis, at.position.scope);
        let text = self[id].spot.clone().map(|mut spot| {
            spot.tokens.end -= 1;
            spot
        });
        let is_global = item.leading_colon.is_some();
        let route = Route { is_global, segments: Vec::new(), head: item.use_token.span };
        self.add_branch(id, &item.tree, route, text, at);
    }

    /// Makes node `id` stand for `tree`, which is the end of `text` and follows `route`.
    fn add_branch(
        &mut self,
        id: NodeId,
        tree: &UseTree,
        mut route: Route,
        text: Option<Spot>,
        at: &Cursor,
    ) {
        let mut follow = |ident: &Ident| {
            if route.segments.is_empty() {
                route.head = ident.span();
            }
            route.segments.push(name_of(ident));
        };
        let (last, rename) = match tree {
            UseTree::Path(path) => {
                follow(&path.ident);
                return self.add_branch(id, &path.tree, route, text, at);
            }
            UseTree::Group(group) => {
                self.nodes[id].kind = Kind::Group;
                let parts = text.iter().flat_map(|text| {
                    let parts = text.source.arguments(extent::braces(text).start);
                    parts.into_iter().map(|tokens| Spot { source: text.source.clone(), tokens })
                });
                let mut parts = parts.collect::<Vec<_>>().into_iter();
                for branch in &group.items {
                    let (child, _) = self.add_node(&[], parts.next(), &at.under(id));
                    self.nodes[child].within = self[id].within;
                    self.add_branch(child, branch, route.clone(), self[child].spot.clone(), at);
                }
                return;
            }
            UseTree::Glob(glob) => {
                self.nodes[id].span = glob.star_token.span;
                self.nodes[id].kind = Kind::Leaf(Leaf { route, is_glob: true, is_self: false });
                self.scopes[at.position.scope].globs.push(id);
                return self.unsettled_globs.push(id);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(name_of(&rename.rename))),
        };
        follow(last);
        let is_self = last == "self" && route.segments.len() > 1;
        if is_self {
            route.segments.pop();
        }
        let node = &mut self.nodes[id];
        node.name = rename.or_else(|| route.segments.last().cloned()).unwrap_or_default();
        (node.kind, node.span) = (Kind::Leaf(Leaf { route, is_glob: false, is_self }), last.span());
        self.bind(at.position.scope, id);
    }

    pub(super) fn add_extern_crate(
        &mut self,
        id: NodeId,
        item: &ItemExternCrate,
        attributes: &Attributes,
    ) {
        let name = name_of(&item.ident);
        let target = match self.krate(self[id].position.scope).dependency(&name) {
            _ if name == "self" => Target::Crate(self.crate_of(id)),
            Some(krate) => Target::Crate(krate),
            None => Target::Outside(name),
        };
        let alias = item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias);
        self.declare(id, Kind::ExternCrate(target), alias, &item.vis);
        self.nodes[id].span = item.ident.span();
        if attributes.has("macro_use") {
            self.macro_preludes.push(id);
        }
    }
}
