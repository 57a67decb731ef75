//! Turns parsed items into nodes.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use proc_macro2::Span;
use quote::ToTokens;
use syn::{Attribute, Fields, ForeignItem, Ident, ImplItem, Item, Meta, TraitItem, Visibility};

use super::cursor::Cursor;
use super::extent::{self, Extents};
use super::{Definition, Kind, Node, NodeId, Position, ScopeId, Syntax, Tree, name_of};
use crate::bundle::macros::Origin;
use crate::bundle::source::Spot;
use crate::bundle::source::cfg::{Attributes, Truth};

impl Tree<'_> {
    pub(super) fn add_items(
        &mut self,
        items: Vec<Item>,
        mut extents: Extents,
        at: &mut Cursor,
    ) -> Result<()> {
        for item in items {
            let spot = extents.next(|| extent::item_end(&item));
            self.add_item(item, spot, at)?;
        }
        Ok(())
    }

    pub(super) fn add_item(
        &mut self,
        mut item: Item,
        spot: Option<Spot>,
        at: &mut Cursor,
    ) -> Result<NodeId> {
        let (id, attributes) = self.add_node(extent::attributes(&item), spot, at);
        if attributes.is_off() {
            return Ok(id);
        }
        let type_with =
            |variants, is_value, is_marker| Kind::Type { variants, is_value, is_marker };
        match &mut item {
            Item::Const(item) => self.declare(id, Kind::Value, &item.ident, &item.vis),
            Item::Static(item) => self.declare(id, Kind::Value, &item.ident, &item.vis),
            Item::Fn(item) => self.declare(id, Kind::Function, &item.sig.ident, &item.vis),
            Item::Type(item) => self.declare(id, Kind::Alias, &item.ident, &item.vis),
            Item::Union(item) => {
                self.declare(id, type_with(vec![], false, false), &item.ident, &item.vis)
            }
            Item::Struct(item) => {
                let is_value = !matches!(item.fields, Fields::Named(_));
                let kind = type_with(vec![], is_value, item.fields.is_empty());
                self.declare(id, kind, &item.ident, &item.vis);
            }
            Item::Enum(item) => {
                let variants = item.variants.iter().map(|variant| name_of(&variant.ident));
                let kind = type_with(variants.collect(), false, item.variants.is_empty());
                self.declare(id, kind, &item.ident, &item.vis);
            }
            Item::Trait(item) => {
                self.declare(id, Kind::Trait, &item.ident, &item.vis);
                let extents = Extents::inside(self[id].spot.as_ref());
                self.add_trait_items(std::mem::take(&mut item.items), extents, &at.under(id))?;
            }
            Item::Impl(item) => {
                (self.nodes[id].kind, self.nodes[id].span) = (Kind::Impl, item.impl_token.span);
                let extents = Extents::inside(self[id].spot.as_ref());
                self.add_impl_items(std::mem::take(&mut item.items), extents, &at.under(id))?;
            }
            Item::ForeignMod(item) => {
                self.nodes[id].kind = Kind::Group;
                item.items.drain(..).for_each(|item| self.add_foreign_item(item, &at.under(id)));
            }
            Item::Use(item) => self.add_use(id, item, at),
            Item::ExternCrate(item) => self.add_extern_crate(id, item, &attributes),
            Item::Mod(item) => self.add_module(id, item, &attributes, at)?,
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                self.add_macro(id, name, mac, &attributes, at);
                return Ok(id);
            }
            Item::Macro(item) => {
                self.add_call(id, item.mac.clone(), at)?;
                return Ok(id);
            }
            // Syntax that syn does not know. Its words are all that can be read.
            _ => self.nodes[id].kind = Kind::Call { is_opaque: true },
        }
        self.nodes[id].syntax = Some(Rc::new(Syntax::Item(item)));
        Ok(id)
    }

    pub(super) fn add_impl_items(
        &mut self,
        items: Vec<ImplItem>,
        mut extents: Extents,
        at: &Cursor,
    ) -> Result<()> {
        for item in items {
            let spot = extents.next(|| extent::impl_item_end(&item));
            let (attributes, member) = match &item {
                ImplItem::Const(item) => (&item.attrs[..], Member::Named(&item.ident, 0..0)),
                ImplItem::Type(item) => (&item.attrs[..], Member::Named(&item.ident, 0..0)),
                ImplItem::Fn(item) => (&item.attrs[..], Member::function(&item.sig)),
                ImplItem::Macro(item) => (&item.attrs[..], Member::Call(&item.mac)),
                _ => (&[][..], Member::Unknown),
            };
            let id = self.add_member(attributes, member, spot, at)?;
            self.nodes[id].syntax.get_or_insert(Rc::new(Syntax::ImplItem(item)));
        }
        Ok(())
    }

    pub(super) fn add_trait_items(
        &mut self,
        items: Vec<TraitItem>,
        mut extents: Extents,
        at: &Cursor,
    ) -> Result<()> {
        for item in items {
            let spot = extents.next(|| extent::trait_item_end(&item));
            let (attributes, member) = match &item {
                TraitItem::Const(item) => (&item.attrs[..], Member::Named(&item.ident, 0..0)),
                TraitItem::Type(item) => (&item.attrs[..], Member::Named(&item.ident, 0..0)),
                TraitItem::Fn(item) => (&item.attrs[..], Member::function(&item.sig)),
                TraitItem::Macro(item) => (&item.attrs[..], Member::Call(&item.mac)),
                _ => (&[][..], Member::Unknown),
            };
            let id = self.add_member(attributes, member, spot, at)?;
            self.nodes[id].syntax.get_or_insert(Rc::new(Syntax::TraitItem(item)));
        }
        Ok(())
    }

    fn add_member(
        &mut self,
        attributes: &[Attribute],
        member: Member,
        spot: Option<Spot>,
        at: &Cursor,
    ) -> Result<NodeId> {
        let (id, attributes) = self.add_node(attributes, spot, at);
        let node = &mut self.nodes[id];
        match member {
            _ if attributes.is_off() => {}
            Member::Named(name, arguments) => {
                (node.kind, node.name, node.span) =
                    (Kind::Member { arguments }, name_of(name), name.span());
            }
            Member::Call(call) => self.add_call(id, call.clone(), &mut at.clone())?,
            Member::Unknown => node.kind = Kind::Call { is_opaque: true },
        }
        Ok(id)
    }

    fn add_foreign_item(&mut self, item: ForeignItem, at: &Cursor) {
        let (id, _) = self.add_node(&[], None, at);
        match &item {
            ForeignItem::Fn(item) => self.declare(id, Kind::Function, &item.sig.ident, &item.vis),
            ForeignItem::Static(item) => self.declare(id, Kind::Value, &item.ident, &item.vis),
            _ => self.give_up_on(id),
        }
        self.nodes[id].syntax = Some(Rc::new(Syntax::ForeignItem(item)));
    }

    fn add_macro(
        &mut self,
        id: NodeId,
        name: &Ident,
        call: &syn::Macro,
        attributes: &Attributes,
        at: &mut Cursor,
    ) {
        let export = attributes.named("macro_export").next();
        let krate = self.crate_of(id);
        let origin = Origin {
            krate,
            local_inner: matches!(export, Some((_, Meta::List(_)))),
            wide_expr: self.sources.graph.crates[krate].edition.0 >= 2024,
        };
        let (body, is_exported) = (call.tokens.clone(), export.is_some());
        let node = &mut self.nodes[id];
        node.kind = Kind::Macro(Definition { body, origin, is_exported, rules: OnceCell::new() });
        (node.name, node.span) = (name_of(name), name.span());
        self.macro_names.insert(node.name.clone());
        self.textual.push((Some(id), at.position.macros));
        at.position.macros = Some(self.textual.len() - 1);
        if let Some(root) = self.roots[krate].filter(|_| is_exported) {
            self.bind(root, id);
        }
    }

    /// Adds a node that is [`Kind::Off`] until the caller says what it is.
    pub(super) fn add_node(
        &mut self,
        attributes: &[Attribute],
        spot: Option<Spot>,
        at: &Cursor,
    ) -> (NodeId, Attributes) {
        let attributes = Attributes::of(attributes, self.krate(at.position.scope));
        let id = self.nodes.len();
        let linking = ["global_allocator", "no_mangle", "export_name", "used"];
        let mut node = Node::blank(at.position);
        node.is_conditional =
            self[at.parent].is_conditional || attributes.truth != Truth::Known(true);
        node.is_linked = !attributes.is_off() && linking.iter().any(|name| attributes.has(name));
        (node.parent, node.spot, node.truth) = (Some(at.parent), spot, attributes.truth.clone());
        node.span = self[at.parent].span;
        self.nodes.push(node);
        self.nodes[at.parent].children.push(id);
        (id, attributes)
    }

    pub(super) fn declare(
        &mut self,
        id: NodeId,
        kind: Kind,
        name: &Ident,
        visibility: &Visibility,
    ) {
        let scope = self[id].position.scope;
        let within = self.privacy(visibility, scope);
        let node = &mut self.nodes[id];
        (node.kind, node.name, node.span, node.within) = (kind, name_of(name), name.span(), within);
        self.bind(scope, id);
    }

    pub(super) fn bind(&mut self, scope: ScopeId, id: NodeId) {
        self.scopes[scope].names.entry(self.nodes[id].name.clone()).or_default().push(id);
    }

    /// The module outside which an item of `scope` is private. `pub(in …)` counts as `pub(crate)`.
    pub(super) fn privacy(&self, visibility: &Visibility, scope: ScopeId) -> Option<ScopeId> {
        let scope = &self.scopes[scope];
        match visibility {
            Visibility::Public(_) => None,
            Visibility::Inherited => Some(scope.module),
            Visibility::Restricted(to) if to.path.is_ident("self") => Some(scope.module),
            Visibility::Restricted(to) if to.path.is_ident("super") => scope.parent,
            Visibility::Restricted(_) => self.roots[scope.krate],
        }
    }
}

enum Member<'i> {
    /// With how many arguments it takes after `self`.
    Named(&'i Ident, Range<usize>),
    Call(&'i syn::Macro),
    Unknown,
}

impl<'i> Member<'i> {
    fn function(signature: &'i syn::Signature) -> Self {
        let is_sure = |input: &&syn::FnArg| matches!(input, syn::FnArg::Typed(typed) if typed.attrs.is_empty());
        let arguments = signature.inputs.iter().filter(is_sure).count()..signature.inputs.len();
        Member::Named(&signature.ident, signature.receiver().map_or(0..0, |_| arguments))
    }
}

impl Node {
    pub(super) fn blank(position: Position) -> Self {
        Node {
            kind: Kind::Off,
            name: String::new(),
            span: Span::call_site(),
            parent: None,
            children: Vec::new(),
            position,
            spot: None,
            within: None,
            truth: Truth::Known(true),
            is_conditional: false,
            is_linked: false,
            syntax: None,
        }
    }
}

/// `Type`, or `<Type as Trait>`.
pub fn impl_title(header: &syn::ItemImpl) -> String {
    let last = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
    let target = match &*header.self_ty {
        syn::Type::Path(target) => last(&target.path).unwrap_or_default(),
        other => other.to_token_stream().to_string().replace(' ', ""),
    };
    match header.trait_.as_ref().and_then(|(_, path, _)| last(path)) {
        Some(name) => format!("<{target} as {name}>"),
        None => target,
    }
}
