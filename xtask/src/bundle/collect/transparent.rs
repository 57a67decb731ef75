//! Sees through a call that only puts a `cfg` on each of the items that it is given.
//!
//! ```text
//! cfg_if! { if #[cfg(unix)] { mod unix; fn a() {} } else { fn a() {} } }
//! ```
//!
//! Its items are then read where they are written, and each can be cut from the arguments by
//! itself.

use std::ops::Range;

use crate::base::sort;
use crate::bundle::budget::Budget;
use crate::bundle::cargo::Crate;
use crate::bundle::macros::{self, MacroRules};
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::cfg::Cfg;
use crate::syntax::outline::{self, ItemKind};
use crate::syntax::{Path, Span, Symbol, Token, Tokens};

/// How often such a macro may call itself.
const DEPTH_LIMIT: usize = 100;

#[derive(Default)]
pub struct Transparent {
    /// Each item's tokens in the arguments, and the `cfg` that it is given.
    pub items: Vec<(Range<usize>, Cfg)>,
    /// The paths by which the macro calls itself.
    pub recursions: Vec<Path>,
}

/// Whether the rules take items only as a list of any length. With `$first:item $($rest:item)*`,
/// cutting one item would give the next its treatment.
pub fn may_be_transparent(rules: &[Token]) -> bool {
    let fragments = |kind| (0..rules.len()).filter(move |&index| rules.reads(index, &[":", kind]));
    let is_list = |colon: usize| {
        rules.reads(colon.wrapping_sub(4), &["$", "(", "$"]) && rules.reads(colon + 2, &[")", "*"])
    };
    let may_take_items = fragments("item").chain(fragments("tt")).any(is_list);
    may_take_items && fragments("item").all(is_list) && !macros::reads_docs(rules)
}

pub struct TrialExpansion<'t> {
    pub rules: &'t MacroRules,
    pub name: Symbol,
    /// The crate of the call.
    pub krate: &'t Crate,
    pub budget: &'t Budget,
}

impl TrialExpansion<'_> {
    /// `arguments` must be tokens of a file.
    pub fn run(&self, arguments: &[Token]) -> Option<Transparent> {
        let written = Span { end: arguments.last()?.span().end, ..arguments.first()?.span() };
        let mut found = Transparent::default();
        self.expand(&macros::without(arguments, &[]), written, Cfg::True, 0, &mut found)?;
        sort::by_key(&mut found.items, |(tokens, _)| tokens.start);
        if found.items.is_empty()
            || found.items.windows(2).any(|pair| pair[0].0.end > pair[1].0.start)
        {
            return None;
        }
        // The call must still match with its items cut, which one of `($a:item $b:item)` would not.
        let cut: Vec<Range<usize>> = found.items.iter().map(|(tokens, _)| tokens.clone()).collect();
        let mut emptied = Transparent::default();
        self.expand(&macros::without(arguments, &cut), written, Cfg::True, 0, &mut emptied)?;
        emptied.items.is_empty().then_some(found)
    }

    fn expand(
        &self,
        arguments: &[Token],
        written: Span,
        cfg: Cfg,
        depth: usize,
        found: &mut Transparent,
    ) -> Option<()> {
        let expansion =
            self.rules.expand(arguments, self.budget).filter(|_| depth < DEPTH_LIMIT)?;
        for item in outline::items(&expansion) {
            let tokens = &expansion[item.tokens.clone()];
            let name = item.name - item.tokens.start;
            let is_recursion =
                item.kind == ItemKind::MacroCall && !written.contains(tokens[name].span());
            let start = if is_recursion { name } else { copied_from(tokens, written) };
            let added = Attributes::read(&tokens[..start], self.krate);
            if !added.metas.is_empty()
                || attributes::skip_outer(&tokens[..start], 0) < start
                || item.kind == ItemKind::Unknown
            {
                return None;
            }
            let cfg = Cfg::all([cfg.clone(), added.cfg]);
            if is_recursion {
                let (path, open) =
                    outline::call_at(tokens, name).filter(|(path, _)| path.last() == self.name)?;
                found.recursions.push(path);
                self.expand(&tokens[tokens.inside(open)], written, cfg, depth + 1, found)?;
            } else {
                let first = tokens.get(start)?.span().start - written.start;
                found.items.push((first..first + tokens.len() - start, cfg));
            }
        }
        Some(())
    }
}

/// The index from which `tokens` are one unbroken run of the arguments.
fn copied_from(tokens: &[Token], written: Span) -> usize {
    let end = tokens[tokens.len() - 1].span().end;
    let is_in_run = |&index: &usize| {
        let span = tokens[index].span();
        written.contains(span) && span.start + (tokens.len() - index) == end
    };
    (0..tokens.len()).rev().take_while(is_in_run).last().unwrap_or(tokens.len())
}
