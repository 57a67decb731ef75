//! Splits the call of a macro that works through a list, one entry per recursion, so that each
//! entry can be kept or dropped by itself.

use proc_macro2::TokenStream;

use super::fragments::Reading;
use super::matcher::{self, Capture, Pattern};
use super::template::Piece;
use super::{Rules, tokens};

impl Rules {
    /// The entries in `arguments`, if the rules are just `() => {}` and
    /// `(… $($rest:tt)*) => { … name!($($rest)*); }`.
    pub fn entries(&self, name: &str, arguments: TokenStream) -> Option<Vec<TokenStream>> {
        let is_end = |(patterns, template): &&(Vec<Pattern>, Vec<Piece>)| {
            patterns.is_empty() && template.is_empty()
        };
        let (ends, others): (Vec<_>, Vec<_>) = self.rules.iter().partition(is_end);
        let ([_], [(patterns, template)]) = (&ends[..], &others[..]) else { return None };
        // An entry that ends in a fragment could run on into the next.
        let [
            ..,
            Pattern::Token(_) | Pattern::Group(..),
            Pattern::Repeat { body, separator: None, operator: '*' },
        ] = &patterns[..]
        else {
            return None;
        };
        let [Pattern::Fragment { name: rest, kind, .. }] = &body[..] else { return None };
        if kind != "tt" || !passes_on(template, name, rest) {
            return None;
        }
        let (mut input, mut entries) = (tokens::trees(arguments)?, Vec::new());
        while !input.is_empty() {
            let reading =
                Reading { wide_expr: self.origin.wide_expr, split_a_token: Default::default() };
            let Some(mut captures) = matcher::matched(patterns, &input, &reading) else {
                let split = tokens::with_angles_split(&input);
                input = Some(split)
                    .filter(|split| split.len() > input.len() && reading.split_a_token.get())?;
                continue;
            };
            let (_, Capture::Repeated(left)) = captures.pop()? else { return None };
            let after = input.split_off(input.len() - left.len());
            entries.push(tokens::stream(&std::mem::replace(&mut input, after)));
        }
        Some(entries)
    }
}

/// Whether the template ends by calling `name` on `$rest`, and has no other use for it.
fn passes_on(template: &[Piece], name: &str, rest: &str) -> bool {
    let is = |piece: &Piece, text: &str| matches!(piece, Piece::Tree(tree) if tree.is(text));
    let template =
        template.split_last().filter(|(last, _)| is(last, ";")).map_or(template, |(_, all)| all);
    let [before @ .., callee, bang, Piece::Group(_, _, arguments)] = template else { return false };
    let is_all_of_it = matches!(&arguments[..], [Piece::Repeat(inner, None)] if inner.len() == 1 && uses(inner, rest));
    let stands_alone = before.last().is_some_and(|last| {
        is(last, ";") || matches!(last, Piece::Group(proc_macro2::Delimiter::Brace, ..))
    });
    is(callee, name) && is(bang, "!") && is_all_of_it && stands_alone && !uses(before, rest)
}

fn uses(pieces: &[Piece], variable: &str) -> bool {
    pieces.iter().any(|piece| match piece {
        Piece::Tree(_) => false,
        Piece::Variable([_, name]) => name.is(variable),
        Piece::Group(_, _, inner) | Piece::Repeat(inner, _) => uses(inner, variable),
    })
}
