//! Token trees as `macro_rules!` counts them, and the groups that an expansion adds.

use std::borrow::Cow;
use std::ops::Range;

use crate::syntax::{Symbol, Token, TokenClass, Tokens};

/// How many tokens the tree at the start of `tokens` has: a group, or an operator such as `<<=`.
pub fn length(tokens: &[Token]) -> usize {
    match tokens {
        [] => 0,
        [first, second, third, ..] if first.is_joint && second.is_joint => {
            let is_shift = first.text == second.text && matches!(tokens.at(0), "<" | ">");
            if is_shift && third.text == "=" { 3 } else { 2 }
        }
        [first, _, ..] if first.is_joint => 2,
        _ => tokens.after(0),
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kleene {
    ZeroOrMore,
    OneOrMore,
    ZeroOrOne,
}

/// Splits the `,*` that follows `$(…)` into the separator, the operator and what comes after.
pub fn repetition(tokens: &[Token]) -> Option<(&[Token], Kleene, &[Token])> {
    let operator = |tokens: &[Token]| match tokens.at(0) {
        _ if length(tokens) > 1 => None,
        "*" => Some(Kleene::ZeroOrMore),
        "+" => Some(Kleene::OneOrMore),
        "?" => Some(Kleene::ZeroOrOne),
        _ => None,
    };
    let (separator, rest) =
        tokens.split_at(if operator(tokens).is_some() { 0 } else { length(tokens) });
    Some((separator, operator(rest)?, &rest[1..]))
}

/// Adds `close`, and pairs it with the bracket at `open`.
pub fn close_group(out: &mut Vec<Token>, open: usize, close: Token) {
    let distance = (out.len() - open) as i32;
    out[open].to_partner = distance;
    let mut close = close;
    close.to_partner = -distance;
    out.push(close);
}

/// The same tokens, with each `/// …` as the `#[doc = "…"]` that a macro sees.
pub fn with_doc_attributes(tokens: &[Token]) -> Cow<'_, [Token]> {
    if tokens.iter().all(|token| token.docs == 0) {
        return Cow::Borrowed(tokens);
    }
    use TokenClass::*;
    let attribute =
        [(Punct, "#"), (Open, "["), (Word, "doc"), (Punct, "="), (Literal, "\"\""), (Close, "]")]
            .map(|(class, text)| (class, Symbol::new(text)));
    let with_docs = |token: Token| {
        let one = attribute.map(|(class, text)| Token::new(class, text, token.span()));
        std::iter::repeat_n(one, token.docs.into()).flatten().chain([token])
    };
    Cow::Owned(paired(tokens.iter().copied().flat_map(with_docs)))
}

/// The tokens less their doc comments and the runs in `cut`, which are whole trees and in order.
pub fn without(tokens: &[Token], cut: &[Range<usize>]) -> Vec<Token> {
    let starts = cut.iter().map(|run| run.start).chain([tokens.len()]);
    let kept = [0].into_iter().chain(cut.iter().map(|run| run.end)).zip(starts);
    paired(kept.flat_map(|(start, end)| &tokens[start..end]).copied())
}

/// The tokens with their brackets paired anew, and with no doc comments.
pub fn paired(tokens: impl Iterator<Item = Token>) -> Vec<Token> {
    let (mut out, mut open) = (Vec::new(), Vec::new());
    for mut token in tokens {
        token.docs = 0;
        if token.class == TokenClass::Close {
            close_group(&mut out, open.pop().expect("the brackets match"), token);
        } else {
            open.extend((token.class == TokenClass::Open).then_some(out.len()));
            out.push(token);
        }
    }
    out
}
