//! Prunes the items that are written in a macro's rules.
//!
//! ```text
//! macro_rules! int { ($t:ty) => { impl Int for $t { fn gcd(…) {…} fn lcm(…) {…} } } }
//! ```
//!
//! One text serves every call of the macro. It is cut when no call needs the item, and otherwise
//! the item is live in all of them.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts};
use crate::base::sort;
use crate::bundle::def_map::{DefId, DefKind, DefMap};
use crate::bundle::references::written_whole;
use crate::syntax::{FileId, Span, Symbol, Token, Tokens};

#[derive(Default)]
pub struct Templates {
    /// The definitions that can be cut from the rules of the macro that made them.
    instances: FxHashSet<DefId>,
    spans: BTreeSet<Span>,
}

impl Templates {
    pub fn new(map: &DefMap, facts: &mut Facts) -> Self {
        let mut templates = Templates::default();
        // The items that calls have made, by the place of their closing `}` or `;` in the rules.
        let mut made = FxHashMap::<Span, Vec<DefId>>::default();
        for id in map.ids().filter(|&id| map.is_expansion(map[id].code)) {
            let last =
                map[map[id].code].last().filter(|last| matches!(last.text.as_str(), "}" | ";"));
            last.iter().for_each(|last| made.entry(last.span()).or_default().push(id));
        }
        for instances in made.into_values() {
            templates.add(map, facts, &instances);
        }
        templates
    }

    pub fn has(&self, id: DefId) -> bool {
        self.instances.contains(&id)
    }

    /// What to cut. A repetition goes with the last of its items, since it may not be empty.
    pub fn dead(&self, map: &DefMap, facts: &Facts) -> Vec<Span> {
        let unwritten = self.spans.iter().filter(|&&span| !facts.holds(&Fact::Written(span)));
        let mut waiting: Vec<Span> = unwritten.copied().collect();
        let mut dead: FxHashMap<Span, Span> =
            waiting.iter().map(|&span| (span.first_token(), span)).collect();
        while let Some(span) = waiting.pop() {
            let file = &map.sources[span.file];
            let open = span.start - 1;
            if file.at(open) != "(" || file.before(open) != "$" {
                continue;
            }
            let after = |&start: &usize| Some(dead.get(&Span::token(span.file, start))?.end);
            if std::iter::successors(Some(span.start), after).last() == Some(file.partner(open)) {
                let whole = Span::new(span.file, open - 1..file.after(open) + 1);
                dead.insert(whole.first_token(), whole);
                // With this `$(…)*` gone, the repetition around it may be empty too.
                let outer =
                    file.enclosing(whole.start).map(|open| Span::token(span.file, open + 1));
                waiting.extend(outer.and_then(|first| dead.get(&first)));
            }
        }
        let mut dead = Vec::from_iter(dead.into_values());
        sort::by_key(&mut dead, |span| span.first_token());
        dead
    }

    /// `instances` are all the definitions that end in one token.
    fn add(&mut self, map: &DefMap, facts: &mut Facts, instances: &[DefId]) {
        let Some(span) = written_whole(map, instances[0]) else { return };
        let can_be_cut = |&id: &DefId| {
            use DefKind::*;
            map[map[id].code][0].span() == span.first_token()
                && !matches!(map[id].kind, Import(_) | UseGroup | Macro(_) | ExternCrate(_))
                && !map[id].is_local
        };
        let Some(macros) = macros_around(map, span).filter(|_| instances.iter().all(can_be_cut))
        else {
            return;
        };
        // The entries of a list are expanded one by one, so its recursion seems to make nothing.
        let is_recursion = |&id: &DefId| {
            matches!(map[id].kind, DefKind::MacroCall(_)) && macros.contains(&map[id].name)
        };
        if instances.iter().any(is_recursion) {
            return;
        }
        for name in macros {
            facts.when(vec![Fact::Unexpanded(name)], Fact::Written(span));
            // In a body, the same tokens may be a statement, whose liveness is not tracked.
            if !instances.iter().all(|&id| map.owner(id).is_some()) {
                facts.when(vec![Fact::CalledInBody(name)], Fact::Written(span));
            }
        }
        for &id in instances.iter().filter(|&&id| !map[id].is_disabled()) {
            let Some(parent) = map[id].parent else { continue };
            facts.when(vec![Fact::Live(id)], Fact::Written(span));
            facts.when(vec![Fact::Written(span), Fact::Live(parent)], Fact::Live(id));
            self.instances.insert(id);
        }
        self.spans.insert(span);
    }
}

/// The names of the macros in whose rules `span` stands. `None` unless it is one whole item there,
/// and outside the arguments of any call, which may be matched token by token.
fn macros_around(map: &DefMap, span: Span) -> Option<Vec<Symbol>> {
    let file: &[Token] = &map.sources[span.file];
    let starts_item = matches!(file.before(span.start), "{" | "(" | "[" | "}" | ";")
        || file.before(span.start) == "*" && ends_in_item(file, span.start - 2);
    // The solution's own file stays as it was written.
    if span.file == FileId::ENTRY || !starts_item {
        return None;
    }
    let mut names = Vec::new();
    for open in file.all_enclosing(span.start) {
        let before = |count| file.at(open.wrapping_sub(count));
        if before(3) == "macro_rules" {
            names.push(file[open - 1].text.unraw());
        } else if before(1) == "!" || before(4) == "macro_rules" {
            return None;
        } else if before(1) == "$" && !matches!(file.at(file.after(open)), "*" | "+") {
            // Without its items, a `$(…)?` may lack the variable that it depends on.
            return None;
        }
    }
    Some(names).filter(|names| !names.is_empty())
}

/// Whether the token closes a repetition of whole items, and not one of attributes.
fn ends_in_item(file: &[Token], close: usize) -> bool {
    file.at(close) == ")" && matches!(file.before(close), "}" | ";")
}
