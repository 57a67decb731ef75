//! Splits the call of a macro that works through a list, one entry per recursion, so that each
//! entry can be kept or dropped by itself. Such a macro has just these two rules:
//!
//! ```text
//! () => {};
//! ($name:ident = $value:expr; $($rest:tt)*) => { const $name: u32 = $value; list!($($rest)*); };
//! ```

use std::ops::Range;

use super::Rule;
use super::fragments::Fragment;
use super::matcher::{self, Pattern, Repeat};
use super::template::Piece;
use super::token_trees::Kleene;
use crate::bundle::budget::Budget;
use crate::bundle::syntax::Token;

pub(super) fn entries(
    rules: &[Rule],
    name: &str,
    arguments: &[Token],
    budget: &Budget,
) -> Option<Vec<Range<usize>>> {
    let is_end = |rule: &Rule| rule.patterns.is_empty() && rule.template.is_empty();
    let rule = match rules {
        [end, rule] | [rule, end] if is_end(end) => rule,
        _ => return None,
    };
    let (Pattern::Repeat(rest), entry) = rule.patterns.split_last()? else { return None };
    // An entry that ends in a fragment could run on into the next.
    if !takes_anything(rest) || !matches!(entry.last()?, Pattern::Tokens(_) | Pattern::Group(..)) {
        return None;
    }
    let (mut entries, mut start) = (Vec::new(), 0);
    while start < arguments.len() {
        let mut captures = Vec::new();
        let left = matcher::match_prefix(entry, &arguments[start..], budget, &mut captures)?;
        // The rest is the variable after those of the entry.
        if start == 0 && !passes_on(&rule.template, name, captures.len()) {
            return None;
        }
        entries.push(start..arguments.len() - left.len());
        start = arguments.len() - left.len();
    }
    Some(entries)
}

/// Whether it is `$($rest:tt)*`.
fn takes_anything(repeat: &Repeat) -> bool {
    matches!(repeat.body[..], [Pattern::Fragment(Fragment::Tt)])
        && repeat.separator.is_empty()
        && repeat.operator == Kleene::ZeroOrMore
}

/// Whether the template ends by calling `name` on the variable `rest`, and has no other use for it.
fn passes_on(template: &[Piece], name: &str, rest: usize) -> bool {
    let is = |piece: &Piece, text: &str| match piece {
        Piece::Token(token) | Piece::Group { open: token, .. } => token.text == text,
        _ => false,
    };
    let template = match template {
        [all @ .., last] if is(last, ";") => all,
        all => all,
    };
    let [before @ .., callee, bang, Piece::Group { inner, .. }] = template else { return false };
    let [Piece::Repeat { body, separator }] = &inner[..] else { return false };
    let is_all_of_it = separator.is_empty() && body.len() == 1 && uses(body, rest);
    let stands_alone = before.last().is_some_and(|last| is(last, ";") || is(last, "{"));
    is(callee, name) && is(bang, "!") && is_all_of_it && stands_alone && !uses(before, rest)
}

fn uses(pieces: &[Piece], variable: usize) -> bool {
    pieces.iter().any(|piece| match piece {
        Piece::Token(_) => false,
        Piece::Variable(number, _) => *number == variable,
        Piece::Group { inner, .. } | Piece::Repeat { body: inner, .. } => uses(inner, variable),
    })
}
