//! Reads tokens that cannot be parsed, keeping whatever their words could mean.

use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashMap;

use super::bodies::Reader;
use super::heads::Head;
use super::{Fact, Marker};
use crate::bundle::macros;
use crate::bundle::source::lexer::is_keyword;
use crate::bundle::tree::{Kind, Namespace, NodeId, Route, name_of};

impl Reader<'_, '_, '_> {
    /// Reads a call that could not be expanded, and the rules of the macros that it may mean.
    pub fn scan_call(&mut self, call: &syn::Macro, callees: &[NodeId]) {
        self.within_expansion(|reader| reader.scan(call.tokens.clone(), !callees.is_empty()));
        callees.iter().for_each(|&callee| self.scan_rules(callee));
    }

    fn scan_rules(&mut self, id: NodeId) {
        let marker = &mut *self.marker;
        let Kind::Macro(definition) = &marker.tree[id].kind else { return };
        if !marker.scanned.insert((id, self.at.scope)) {
            return;
        }
        marker.facts.assert(Fact::Unexpanded(marker.tree[id].name.clone()), Some(marker.current));
        let body = macros::with_crate_marks(definition.body.clone(), definition.origin);
        marker.marks.callers.entry(id).or_default().insert(marker.tree.scopes[self.at.scope].krate);
        // A path that is pieced together from arguments may pass through any glob.
        for glob in marker.named("") {
            if marker.tree.crate_of(glob) == marker.tree.crate_of(id)
                && marker.tree[glob].within.is_none()
            {
                marker.keep(glob);
            }
        }
        self.within_expansion(|reader| reader.scan(body, true));
    }

    /// Keeps what each path in `tokens` means here. With `anywhere`, they may be rearranged, so
    /// each word also keeps all that has that name.
    pub fn scan(&mut self, tokens: TokenStream, anywhere: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |index: usize, wanted: char| matches!(tokens.get(index), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted);
        let word = |index: usize| match tokens.get(index) {
            Some(TokenTree::Ident(ident)) => Some(name_of(ident)).filter(|name| !is_keyword(name)),
            _ => None,
        };
        let after_colons = |index: usize| index >= 2 && is(index - 1, ':') && is(index - 2, ':');
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(group.stream(), anywhere),
                TokenTree::Literal(literal) => {
                    if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                        self.captures(&text);
                    }
                }
                _ => {}
            }
            let Some(name) = word(index).filter(|_| !is(index.wrapping_sub(1), '$')) else {
                continue;
            };
            if anywhere || is(index.wrapping_sub(1), '.') {
                self.marker.use_method(&name, None, self.at.scope);
            }
            if anywhere || after_colons(index) {
                self.marker.use_member(&Head::Unsure, &name, self.at.scope);
            }
            if matches!(name.as_str(), "write" | "writeln") {
                self.marker.use_method("write_fmt", None, self.at.scope);
            }
            for id in if anywhere { self.marker.named(&name) } else { Vec::new() } {
                self.marker.keep(id);
                self.scan_rules(id);
            }
            let continues = word(index.wrapping_sub(3)).is_some() || is(index.wrapping_sub(3), '>');
            if after_colons(index) && continues {
                continue;
            }
            let mut route =
                Route { is_global: after_colons(index), segments: vec![name], head: token.span() };
            let mut end = index;
            while let Some(next) = word(end + 3).filter(|_| after_colons(end + 3)) {
                route.segments.push(next);
                end += 3;
            }
            // A lone word that is the name of a crate is more likely a variable.
            if end > index
                || !self
                    .marker
                    .tree
                    .krate(self.at.scope)
                    .dependencies
                    .iter()
                    .any(|(name, _)| name == route.last())
            {
                self.route(&route, Namespace::Type);
            }
            self.route(&route, Namespace::Value);
            if is(end + 1, '!') {
                for callee in
                    self.route(&route, Namespace::Macro).iter().filter_map(|target| target.node())
                {
                    self.scan_rules(callee);
                }
            }
        }
    }
}

impl Marker<'_, '_> {
    /// Every item and import of this name, in any scope. Globs go by the empty name.
    fn named(&mut self, name: &str) -> Vec<NodeId> {
        let tree = &*self.tree;
        let by_name = self.by_name.get_or_insert_with(|| {
            let mut by_name = FxHashMap::<String, Vec<NodeId>>::default();
            for (id, node) in tree.nodes.iter().enumerate() {
                let is_nameless = node.name.is_empty() && !matches!(node.kind, Kind::Leaf(_));
                if !is_nameless
                    && !matches!(node.kind, Kind::Member { .. } | Kind::Call { .. } | Kind::Off)
                {
                    by_name.entry(node.name.clone()).or_default().push(id);
                }
            }
            by_name
        });
        by_name.get(name).cloned().unwrap_or_default()
    }
}
