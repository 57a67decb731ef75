//! Prunes the methods that are written in a macro's rules.
//!
//! ```text
//! macro_rules! int { ($t:ty) => { impl Int for $t { fn gcd(…) {…} fn lcm(…) {…} } } }
//! ```
//!
//! One text serves every call of the macro. It is cut when no call needs the method, and otherwise
//! the method is live in all of them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::facts::{Fact, Facts};
use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::syntax::{FileId, Span, Symbol, Token, Tokens, outline};

/// The members that can be cut from the rules of the macro that made them, and where.
pub struct Templates(BTreeMap<DefId, Span>);

impl Templates {
    pub fn new(map: &DefMap, facts: &mut Facts) -> Self {
        let (mut templates, mut known) = (BTreeMap::new(), FxHashMap::default());
        let is_made = |&id: &DefId| {
            matches!(map[id].kind, DefKind::Member(_)) && map.is_expansion(map[id].code)
        };
        for id in map.ids().filter(is_made) {
            let (def, tokens) = (&map[id], &map[map[id].code]);
            let keyword = tokens[def.name_index - 1];
            let template = *known.entry(keyword.span()).or_insert_with(|| {
                let (span, macros) = template_at(map, keyword.span())?;
                macros
                    .into_iter()
                    .for_each(|name| facts.when(vec![Fact::Unexpanded(name)], Fact::Written(span)));
                Some(span)
            });
            let is_whole = |span: &Span| {
                def.name_span.start == keyword.span().end
                    && span.contains(def.name_span)
                    && span.end == tokens[tokens.len() - 1].span().end
            };
            if let (Some(span), Some(parent)) = (template.filter(is_whole), def.parent) {
                facts.when(vec![Fact::Live(id)], Fact::Written(span));
                facts.when(vec![Fact::Written(span), Fact::Live(parent)], Fact::Live(id));
                templates.insert(id, span);
            }
        }
        Templates(templates)
    }

    pub fn has(&self, id: DefId) -> bool {
        self.0.contains_key(&id)
    }

    pub fn dead(&self, facts: &Facts) -> Vec<Span> {
        self.0.values().copied().filter(|&span| !facts.holds(&Fact::Written(span))).collect()
    }
}

/// The method whose `fn` is at `keyword`, if it is written out whole, directly in its impl or trait.
/// With it come the names of the macros in whose rules it stands.
fn template_at(map: &DefMap, keyword: Span) -> Option<(Span, Vec<Symbol>)> {
    let file: &[Token] = &map.sources[keyword.file];
    // The solution's own file stays as it was written.
    if keyword.file == FileId::ENTRY || file.at(keyword.start) != "fn" {
        return None;
    }
    let mut start = keyword.start;
    while !matches!(file.before(start), "{" | "}" | ";") {
        let open = file.partner(start.checked_sub(1)?);
        start = match (file.before(start), file.before(open)) {
            ("pub" | "const" | "unsafe", _) => start - 1,
            (")", "pub") => open,
            ("]", "#") => open - 1,
            _ => return None,
        };
    }
    let open =
        file.enclosing(start).filter(|&open| file.at(open) == "{" && file.before(open) != "=>")?;
    let item = outline::item_at(&file[..file.partner(open)], start)?;
    Some((Span::new(keyword.file, item.tokens), macros_around(file, open)?))
}

/// The names of the macros in whose rules token `index` stands. `None` if there is no such macro,
/// or the token is among the arguments of a call, which may be matched token by token.
fn macros_around(file: &[Token], index: usize) -> Option<Vec<Symbol>> {
    let mut names = Vec::new();
    for open in std::iter::successors(Some(index), |&open| file.enclosing(open)) {
        let before = |count| file.at(open.wrapping_sub(count));
        if before(3) == "macro_rules" {
            names.push(file[open - 1].text.unraw());
        } else if before(1) == "!" || before(4) == "macro_rules" {
            return None;
        }
    }
    Some(names).filter(|names| !names.is_empty())
}
