//! Prunes the methods that are written in a macro's rules.
//!
//! One text serves every call of the macro. It is cut when no call needs the method, and otherwise
//! the method is live in all of them.

use syn::{ImplItem, TraitItem};

use super::{Change, Fact, Marker};
use crate::bundle::source::lexer::Class;
use crate::bundle::source::{Source, Spot};
use crate::bundle::tree::{NodeId, Syntax};

impl Marker<'_, '_> {
    /// Sets the rules for a member that a macro made, if it can be cut from that macro.
    pub(super) fn adopt_template(&mut self, id: NodeId) {
        let (Some(spot), Some(parent)) = (self.template_of(id), self.tree[id].parent) else {
            return;
        };
        let Some(macros) = macros_around(&spot.source, spot.tokens.start) else { return };
        let written = Fact::Written(spot.source.id, spot.tokens.start);
        self.facts.when(vec![Fact::Live(id)], written.clone());
        self.facts.when(vec![written.clone(), Fact::Live(parent)], Fact::Live(id));
        for name in macros {
            self.facts.when(vec![Fact::Unexpanded(name)], written.clone());
        }
        self.templates.insert(id, spot);
    }

    pub(super) fn cut_templates(&mut self) {
        for spot in std::mem::take(&mut self.templates).into_values() {
            if !self.facts.holds(&Fact::Written(spot.source.id, spot.tokens.start)) {
                self.marks.changes.push((spot, Change::Cut));
            }
        }
    }

    /// Where the method is written out whole, name and all, directly in its impl or trait.
    fn template_of(&self, id: NodeId) -> Option<Spot> {
        let node = &self.tree[id];
        let (signature, end) = match node.syntax.as_deref().filter(|_| node.spot.is_none())? {
            Syntax::ImplItem(ImplItem::Fn(it)) => (&it.sig, it.block.brace_token.span.close()),
            Syntax::TraitItem(TraitItem::Fn(it)) => {
                let body = it.default.as_ref().map(|body| body.brace_token.span.close());
                (&it.sig, body.or(it.semi_token.map(|token| token.span))?)
            }
            _ => return None,
        };
        let Spot { source, tokens } = self.tree.sources.spot(signature.fn_token.span)?;
        let end = self.tree.sources.spot(end).filter(|end| end.source.id == source.id)?.tokens.end;
        let mut start = tokens.start;
        while !matches!(source.before(start), "{" | "}" | ";") {
            start = match source.before(start) {
                "pub" | "const" | "unsafe" => start - 1,
                ")" if source.before(source.partner(start - 1)) == "pub" => {
                    source.partner(start - 1)
                }
                "]" if source.before(source.partner(start - 1)) == "#" => {
                    source.partner(start - 1) - 1
                }
                _ => return None,
            };
        }
        let open = enclosing(&source, start)?;
        let is_whole = source.at(open) == "{"
            && source.before(open) != "=>"
            && source.at(tokens.end) == node.name
            && end > start
            && enclosing(&source, source.partner(end - 1)) == Some(open);
        // The solution's own file stays as it was written.
        (is_whole && source.id > 0).then_some(Spot { source, tokens: start..end })
    }
}

/// The names of the macros in whose rules token `index` stands. `None` if there is no such macro,
/// or the token is among the arguments of a call, which may be matched token by token.
fn macros_around(source: &Source, index: usize) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for open in std::iter::successors(enclosing(source, index), |&open| enclosing(source, open)) {
        let before = |count| source.at(open.wrapping_sub(count));
        if before(3) == "macro_rules" {
            names.push(before(1).trim_start_matches("r#").to_owned());
        } else if before(1) == "!" || before(4) == "macro_rules" {
            return None;
        }
    }
    Some(names).filter(|names| !names.is_empty())
}

/// The innermost bracket that is open at token `index`.
fn enclosing(source: &Source, mut index: usize) -> Option<usize> {
    loop {
        index = index.checked_sub(1)?;
        if source.is(index, Class::Open) {
            return Some(index);
        }
        if source.is(index, Class::Close) {
            index = source.partner(index);
        }
    }
}
