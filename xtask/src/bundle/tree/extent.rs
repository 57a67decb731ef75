//! Finds the tokens of each item in a list, without printing the item to learn its span.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Attribute, ImplItem, Item, Macro, Token, TraitItem};

use crate::bundle::source::{Source, Spot};

/// Hands out the spots of consecutive items. Items that a macro made have none.
pub struct Extents(Option<(Rc<Source>, usize)>);

impl Extents {
    pub const MADE: Self = Extents(None);

    /// The items from token `start` on, after any inner attributes.
    pub fn from(source: &Rc<Source>, mut start: usize) -> Self {
        while source.reads(start, &["#", "!", "["]) {
            start = source.partner(start + 2) + 1;
        }
        Extents(Some((source.clone(), start)))
    }

    /// The items in the braces that `outer` ends with.
    pub fn inside(outer: Option<&Spot>) -> Self {
        outer.map_or(Self::MADE, |spot| Self::from(&spot.source, braces(spot).start + 1))
    }

    pub fn next(&mut self, last_token: impl FnOnce() -> Span) -> Option<Spot> {
        let (source, start) = self.0.as_mut()?;
        let end = source.index_at(last_token().byte_range().end);
        Some(Spot { source: source.clone(), tokens: std::mem::replace(start, end)..end })
    }
}

/// The brackets that `spot` ends with, or else its last token.
pub fn braces(spot: &Spot) -> Range<usize> {
    spot.source.partner(spot.tokens.end - 1)..spot.tokens.end
}

fn call_end(call: &Macro, semicolon: Option<Token![;]>) -> Span {
    semicolon.map_or(call.delimiter.span().close(), |token| token.span)
}

pub fn item_end(item: &Item) -> Span {
    match item {
        Item::Const(item) => item.semi_token.span,
        Item::Enum(item) => item.brace_token.span.close(),
        Item::Fn(item) => item.block.brace_token.span.close(),
        Item::Impl(item) => item.brace_token.span.close(),
        Item::Macro(item) => call_end(&item.mac, item.semi_token),
        Item::Mod(syn::ItemMod { content: Some((brace, _)), .. }) => brace.span.close(),
        Item::Static(item) => item.semi_token.span,
        Item::Struct(syn::ItemStruct { fields: syn::Fields::Named(fields), .. }) => {
            fields.brace_token.span.close()
        }
        Item::Trait(item) => item.brace_token.span.close(),
        Item::Use(item) => item.semi_token.span,
        short => short.span(),
    }
}

pub fn impl_item_end(item: &ImplItem) -> Span {
    match item {
        ImplItem::Fn(item) => item.block.brace_token.span.close(),
        ImplItem::Macro(item) => call_end(&item.mac, item.semi_token),
        short => short.span(),
    }
}

pub fn trait_item_end(item: &TraitItem) -> Span {
    match item {
        TraitItem::Fn(syn::TraitItemFn { default: Some(block), .. }) => {
            block.brace_token.span.close()
        }
        short => short.span(),
    }
}

pub fn attributes(item: &Item) -> &[Attribute] {
    macro_rules! of {
        ($($kind:ident)*) => {
            match item {
                $(Item::$kind(item) => &item.attrs,)*
                _ => &[],
            }
        };
    }
    of!(Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait TraitAlias Type Union Use)
}
