//! The syntax tree of each definition, parsed when it is first asked for.

use std::cell::OnceCell;

use syn::parse::{Parse, ParseStream};
use syn::{Block, ForeignItem, ImplItem, Item, Signature, TraitItem};

use super::def_map::{DefId, DefKind, DefMap};
use crate::syntax::{Tokens, parse};

/// Its spans index the tokens of the definition's `code`. An impl or a trait has no members here.
pub enum Syntax {
    Item(Item),
    ImplItem(ImplItem),
    TraitItem(TraitItem),
    ForeignItem(ForeignItem),
}

impl Syntax {
    /// Whether it is a function or an associated constant.
    pub fn has_body(&self) -> bool {
        matches!(
            self,
            Syntax::Item(Item::Fn(_))
                | Syntax::ImplItem(ImplItem::Fn(_) | ImplItem::Const(_))
                | Syntax::TraitItem(TraitItem::Fn(_) | TraitItem::Const(_))
        )
    }

    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Syntax::Item(Item::Fn(function)) => Some(&function.sig),
            Syntax::ImplItem(ImplItem::Fn(method)) => Some(&method.sig),
            Syntax::TraitItem(TraitItem::Fn(method)) => Some(&method.sig),
            _ => None,
        }
    }
}

/// How many tokens a definition may have to be parsed before it is known to be live.
const SHORT: usize = 100;

pub struct Ast<'m> {
    map: &'m DefMap<'m>,
    parsed: Vec<OnceCell<Option<Box<Syntax>>>>,
}

impl<'m> Ast<'m> {
    pub fn new(map: &'m DefMap<'m>) -> Self {
        Ast { map, parsed: map.ids().map(|_| OnceCell::new()).collect() }
    }

    /// `None` for a module, an import, a macro or a call, and for what syn cannot parse.
    pub fn of(&self, id: DefId) -> Option<&Syntax> {
        self.parsed[id.index()].get_or_init(|| self.parse(id).map(Box::new)).as_deref()
    }

    /// As [`Ast::of`], for one look. What is not stored leaves its memory to the next.
    pub fn with<T>(&self, id: DefId, look: impl FnOnce(Option<&Syntax>) -> T) -> T {
        match self.parsed[id.index()].get() {
            Some(stored) => look(stored.as_deref()),
            None => look(self.parse(id).as_ref()),
        }
    }

    /// As [`Ast::of`], unless that would mean parsing a long definition.
    pub fn stored_or_short(&self, id: DefId) -> Option<&Syntax> {
        let is_at_hand =
            self.parsed[id.index()].get().is_some() || self.map[self.map[id].code].len() <= SHORT;
        is_at_hand.then(|| self.of(id))?
    }

    pub fn item(&self, id: DefId) -> Option<&Item> {
        if let Syntax::Item(item) = self.of(id)? { Some(item) } else { None }
    }

    pub fn impl_header(&self, id: DefId) -> Option<&syn::ItemImpl> {
        let is_impl = matches!(self.map[id].kind, DefKind::Impl);
        if let Item::Impl(header) = is_impl.then(|| self.item(id))?? { Some(header) } else { None }
    }

    pub fn type_alias(&self, id: DefId) -> Option<&syn::ItemType> {
        let is_alias = matches!(self.map[id].kind, DefKind::TypeAlias);
        if let Item::Type(alias) = is_alias.then(|| self.item(id))?? { Some(alias) } else { None }
    }

    /// The signature and the body of `id`, if it is a function or a method that has one.
    pub fn function(&self, id: DefId) -> Option<(&Signature, &Block)> {
        match self.of(id)? {
            Syntax::Item(Item::Fn(function)) => Some((&function.sig, &function.block)),
            Syntax::ImplItem(ImplItem::Fn(method)) => Some((&method.sig, &method.block)),
            Syntax::TraitItem(TraitItem::Fn(method)) => {
                Some((&method.sig, method.default.as_ref()?))
            }
            _ => None,
        }
    }

    fn parse(&self, id: DefId) -> Option<Syntax> {
        use DefKind::*;
        let map = self.map;
        let tokens = &map[map[id].code];
        let members = match map[id].kind {
            Impl | Trait => Some(tokens.partner(tokens.len() - 1)),
            Adt(_) | TypeAlias | Function | Value | Member(_) => None,
            _ => return None,
        };
        let parser: fn(ParseStream) -> syn::Result<Syntax> =
            match map.container(id).map(|id| &map[id].kind) {
                _ if matches!(map[id].kind, Impl) => {
                    |input| input.parse().map(Item::Impl).map(Syntax::Item)
                }
                Some(Impl) if tokens.before(map[id].name_index) == "fn" => {
                    |input| input.parse().map(ImplItem::Fn).map(Syntax::ImplItem)
                }
                Some(Impl) => |input| ImplItem::parse(input).map(Syntax::ImplItem),
                Some(Trait) => |input| TraitItem::parse(input).map(Syntax::TraitItem),
                Some(ExternBlock) => |input| ForeignItem::parse(input).map(Syntax::ForeignItem),
                _ => |input| Item::parse(input).map(Syntax::Item),
            };
        match parse::parse_without(tokens, members.as_slice(), parser).ok()? {
            Syntax::Item(Item::Verbatim(_))
            | Syntax::ImplItem(ImplItem::Verbatim(_))
            | Syntax::TraitItem(TraitItem::Verbatim(_))
            | Syntax::ForeignItem(ForeignItem::Verbatim(_)) => None,
            Syntax::ForeignItem(item) if states_its_safety(&item) => None,
            known => Some(known),
        }
    }
}

/// Whether it is a `safe fn`, a `safe static` or an `unsafe static`. These are read word by word,
/// which keeps all that they may need.
fn states_its_safety(item: &ForeignItem) -> bool {
    match item {
        ForeignItem::Fn(function) => matches!(function.sig.safety, syn::Safety::Safe(_)),
        ForeignItem::Static(value) => !matches!(value.safety, syn::Safety::Default),
        _ => false,
    }
}
