//! Expands the macro calls that stand where items do.

use std::rc::Rc;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Ident, Item, Token, Type, Visibility};

use super::cursor::{Cursor, Folders};
use super::extent::Extents;
use super::{Kind, Namespace, NodeId, Position, Route, Syntax, Target, Tree};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::macros::{self, Rules};
use crate::bundle::source::{Source, Spot};

/// A call that waits for its macro to be found by path.
pub struct Pending {
    id: NodeId,
    call: syn::Macro,
    at: Cursor,
    /// The entry of the textual scope that is kept for the macros it may define.
    room: usize,
}

impl Tree<'_> {
    /// What a call of the macro `id` at `position` becomes, if that can be told.
    pub fn expansion(
        &mut self,
        id: NodeId,
        call: &syn::Macro,
        position: Position,
    ) -> Option<TokenStream> {
        self.deepest = self.deepest.max(position.depth + 1);
        self.budget.enter(position.depth)?;
        self.rules(id)?.expand(call.tokens.clone(), &self.budget)
    }

    fn rules(&self, id: NodeId) -> Option<&Rules> {
        let Kind::Macro(definition) = &self[id].kind else { return None };
        definition
            .rules
            .get_or_init(|| Rules::new(definition.body.clone(), definition.origin))
            .as_ref()
    }

    /// The entries of a call that is a list of several, and where each is written.
    fn entries(
        &self,
        id: NodeId,
        call: &syn::Macro,
        callee: NodeId,
    ) -> Option<Vec<(TokenStream, Spot)>> {
        self[id].spot.as_ref()?;
        let entries = self.rules(callee)?.entries(&self[callee].name, call.tokens.clone())?;
        let placed = |entry: TokenStream| {
            let spots = |token: TokenTree| self.sources.spot(token.span());
            let (first, last) = (
                spots(entry.clone().into_iter().next()?)?,
                spots(entry.clone().into_iter().last()?)?,
            );
            Some((entry, Spot { tokens: first.tokens.start..last.tokens.end, ..first }))
        };
        Some(entries).filter(|all| all.len() > 1)?.into_iter().map(placed).collect()
    }

    pub(super) fn add_call(&mut self, id: NodeId, call: syn::Macro, at: &mut Cursor) -> Result<()> {
        let route = Route::of(&call.path);
        let node = &mut self.nodes[id];
        node.kind = Kind::Call { is_opaque: false };
        (node.name, node.span) = (route.last().to_owned(), route.head);
        node.syntax = Some(Rc::new(Syntax::Call(call.clone())));
        let callees =
            route.bare().map(|name| self.textual_macros(name, at.position)).unwrap_or_default();
        if !callees.is_empty() {
            return self.expand(id, &call, callees, at);
        }
        if route.last() == "include"
            && let Some(name) = call.path.segments.last()
            && let Some(spot) = self.sources.spot(name.ident.span())
        {
            let source = self.sources.included(&spot)?;
            return self.include(id, Folders::beside(&source.path), source, at);
        }
        let room = self.textual.len();
        self.textual.push((None, at.position.macros));
        self.pending.push(Pending { id, call, at: at.clone(), room });
        at.position.macros = Some(room);
        Ok(())
    }

    /// Expands the waiting calls whose macro can now be found, and says whether there were any.
    pub(super) fn expand_pending(&mut self) -> Result<bool> {
        let mut progressed = false;
        for mut waiting in std::mem::take(&mut self.pending) {
            let route = Route::of(&waiting.call.path);
            let ends = self.resolve(&route, Namespace::Macro, waiting.at.position).ends;
            let callees: Vec<_> = ends.iter().filter_map(|(target, _)| target.node()).collect();
            let statics =
                || (route.last() == "thread_local").then(|| thread_locals(&waiting.call))?;
            if !callees.is_empty() {
                self.expand(waiting.id, &waiting.call, callees, &mut waiting.at)?;
                self.textual[waiting.room].1 = waiting.at.position.macros;
            } else if let Some(items) = statics() {
                self.add_items(items, Extents::MADE, &mut waiting.at.under(waiting.id))?;
            } else {
                self.pending.push(waiting);
                continue;
            }
            progressed = true;
        }
        Ok(progressed)
    }

    /// Gives up on the calls that still wait: their macros are std's, the site's, or misspelt.
    pub(super) fn abandon_pending(&mut self) {
        for waiting in std::mem::take(&mut self.pending) {
            self.give_up_on(waiting.id);
        }
    }

    pub(super) fn give_up_on(&mut self, id: NodeId) {
        self.nodes[id].kind = Kind::Call { is_opaque: true };
        let scope = self[id].position.scope;
        self.scopes[scope].is_opaque |= self.owner(id).is_none();
    }

    fn expand(
        &mut self,
        id: NodeId,
        call: &syn::Macro,
        callees: Vec<NodeId>,
        at: &mut Cursor,
    ) -> Result<()> {
        self.nodes[id].is_conditional |= callees.len() > 1;
        let mut inner = at.under(id);
        if let [callee] = callees[..]
            && let Some(entries) = self.entries(id, call, callee)
        {
            // Left in one call, they nest.
            self.deepest = self.deepest.max(at.position.depth + entries.len());
            for (tokens, spot) in entries {
                let (entry, _) = self.add_node(&[], Some(spot), &inner);
                self.nodes[entry].kind = Kind::Call { is_opaque: false };
                self.nodes[entry].syntax = self[id].syntax.clone();
                self.expand(
                    entry,
                    &syn::Macro { tokens, ..call.clone() },
                    vec![callee],
                    &mut inner,
                )?;
            }
            at.position.macros = inner.position.macros;
            return Ok(());
        }
        inner.position.depth += 1;
        for callee in callees {
            let tokens = self.expansion(callee, call, at.position);
            let added = match tokens {
                Some(tokens) => self.add_expansion(id, tokens, &mut inner)?,
                None => false,
            };
            if !added {
                self.give_up_on(id);
            }
        }
        at.position.macros = inner.position.macros;
        Ok(())
    }

    /// Returns whether the tokens could be parsed.
    fn add_expansion(&mut self, id: NodeId, tokens: TokenStream, at: &mut Cursor) -> Result<bool> {
        let added = match self.owner(id).map(|owner| &self[owner].kind) {
            Some(Kind::Impl) => {
                all_of(tokens).map(|items| self.add_impl_items(items, Extents::MADE, at))
            }
            Some(_) => all_of(tokens).map(|items| self.add_trait_items(items, Extents::MADE, at)),
            None if self.needs_own_text(id, tokens.clone()) => Some(self.write_out(id, tokens, at)),
            None => all_of(tokens).map(|items| self.add_items(items, Extents::MADE, at)),
        };
        Ok(added.transpose()?.is_some())
    }

    /// Whether the expansion has to be edited, where the token to edit is the macro's and not the
    /// call's: the `;` of a `mod name;`, or the name of an exported macro.
    fn needs_own_text(&self, id: NodeId, tokens: TokenStream) -> bool {
        let Some(call) = self[id].spot.as_ref().filter(|_| !self[id].name.is_empty()) else {
            return false;
        };
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_the_macros = |token: &TokenTree| {
            let spot = self.sources.spot(token.span());
            !spot.is_some_and(|spot| {
                spot.source.id == call.source.id && call.tokens.contains(&spot.tokens.start)
            })
        };
        let is_exported = |before: &[TokenTree]| {
            let attributes = before.rchunks(2).take_while(|pair| pair[0].to_string() == "#");
            self.crate_of(id) != SOLUTION
                && attributes
                    .into_iter()
                    .any(|pair| pair.iter().any(|part| part.to_string().contains("macro_export")))
        };
        tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 2)) {
            (TokenTree::Group(group), _) => self.needs_own_text(id, group.stream()),
            (TokenTree::Ident(word), Some(end @ TokenTree::Punct(_))) if word == "mod" => {
                is_the_macros(end)
            }
            (TokenTree::Ident(word), _) if word == "macro_rules" => {
                is_the_macros(token) && is_exported(&tokens[..index])
            }
            _ => false,
        })
    }

    /// Replaces a call by the text of its expansion.
    fn write_out(&mut self, id: NodeId, tokens: TokenStream, at: &mut Cursor) -> Result<()> {
        let caller = self.krate(at.position.scope);
        let spell = |krate| {
            let dependency = caller.dependencies.iter().find(|&&(_, id)| id == krate);
            dependency.map_or("crate".to_owned(), |(name, _)| format!("::{name}"))
        };
        let Some(call) = self[id].spot.clone() else { return Ok(()) };
        let source = self.sources.invent(macros::printed(tokens, &spell), &call)?;
        self.include(id, at.folders.clone(), source, at)
    }

    fn include(
        &mut self,
        id: NodeId,
        folders: Rc<Folders>,
        source: Rc<Source>,
        at: &mut Cursor,
    ) -> Result<()> {
        let file = self.sources.outline(&source)?;
        let mut inner = Cursor { parent: id, position: at.position, folders };
        (self.nodes[id].kind, self.nodes[id].syntax) = (Kind::Include(source.clone()), None);
        self.nodes[id].name.clear();
        self.add_items(file.items, Extents::from(&source, 0), &mut inner)?;
        at.position.macros = inner.position.macros;
        Ok(())
    }
}

impl Target {
    pub fn node(&self) -> Option<NodeId> {
        match *self {
            Target::Node(id) => Some(id),
            _ => None,
        }
    }
}

fn all_of<T: Parse>(tokens: TokenStream) -> Option<Vec<T>> {
    let parser = |input: ParseStream| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()))
            .collect::<syn::Result<Vec<T>>>()
    };
    parser.parse2(tokens).ok()
}

/// Statics that define and use the same names as a `thread_local!`.
fn thread_locals(call: &syn::Macro) -> Option<Vec<Item>> {
    struct Local(Item);
    impl Parse for Local {
        fn parse(input: ParseStream) -> syn::Result<Self> {
            let attributes = Attribute::parse_outer(input)?;
            let (visibility, _): (Visibility, Token![static]) = (input.parse()?, input.parse()?);
            let (name, _): (Ident, Token![:]) = (input.parse()?, input.parse()?);
            let (kind, _): (Type, Token![=]) = (input.parse()?, input.parse()?);
            let (value, _): (Expr, Option<Token![;]>) = (input.parse()?, input.parse()?);
            syn::parse2(quote!(#(#attributes)* #visibility static #name: #kind = #value;))
                .map(Local)
        }
    }
    Some(all_of::<Local>(call.tokens.clone())?.into_iter().map(|local| local.0).collect())
}
