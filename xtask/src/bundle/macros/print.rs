//! Writes an expansion as source text.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::bundle::cargo::CrateId;

/// `spell` gives the path of the crate that a `$crate` meant. One that gives `crate` becomes
/// `$crate` again inside a macro that the expansion defines.
pub fn printed(stream: TokenStream, spell: &impl Fn(CrateId) -> String) -> String {
    print(stream, spell, false)
}

fn print(stream: TokenStream, spell: &impl Fn(CrateId) -> String, in_rules: bool) -> String {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let piece = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            let is_rules = matches!(tokens.get(index.wrapping_sub(3)), Some(TokenTree::Ident(word)) if word == "macro_rules");
            let inner = print(group.stream(), spell, in_rules || is_rules);
            let is_operand = || {
                let is_expression =
                    group.span().source_text().is_some_and(|kind| kind.starts_with("expr"));
                is_expression && group.stream().into_iter().count() > 1
            };
            match group.delimiter() {
                Delimiter::Brace => format!("{{ {inner}}} "),
                Delimiter::Bracket => format!("[{inner}] "),
                Delimiter::None if !is_operand() => inner,
                Delimiter::Parenthesis | Delimiter::None => format!("({inner}) "),
            }
        }
        TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint => punct.to_string(),
        other => match super::marked_crate(&other.to_string()).map(spell) {
            Some(path) if in_rules && path == "crate" => "$crate ".to_owned(),
            Some(path) => path + " ",
            None => format!("{other} "),
        },
    };
    tokens.iter().enumerate().map(piece).collect()
}
