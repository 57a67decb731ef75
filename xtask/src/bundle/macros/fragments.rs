//! Finds where a fragment such as `$x:expr` ends.

use std::cell::Cell;

use proc_macro2::{Delimiter, Span, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Item, Lit, Meta, Pat, Token, Type, Visibility};

use super::tokens::{self, Tree};

/// One attempt to match a rule.
pub struct Reading {
    pub wide_expr: bool,
    /// A type ended in the middle of a `>>`.
    pub split_a_token: Cell<bool>,
}

/// How many trees at the start of `input` make one fragment of this kind.
pub fn length(kind: &str, input: &[Tree], reading: &Reading) -> Option<usize> {
    let first = input.first()?;
    let sealed_as = match first {
        Tree::Group(group) if group.delimiter == Delimiter::None => group.span.source_text(),
        _ => None,
    };
    let sealed_as = sealed_as.as_deref().map(|kind| kind.trim_end_matches("_2021"));
    let is_new_expr = first.is("_") || first.is("const");
    match kind {
        "tt" => return Some(1),
        "ident" => return first.ident().filter(|_| !first.is("_")).map(|_| 1),
        "lifetime" => {
            return (first.text().starts_with('\'') && !first.text().ends_with('\'')).then_some(1);
        }
        "block" => return first.inside(Delimiter::Brace).map(|_| 1),
        "expr" if is_new_expr && !reading.wide_expr => return None,
        "expr_2021" if is_new_expr => return None,
        "expr" | "expr_2021" if first.is("let") => return None,
        "expr" | "expr_2021" if !matches!(sealed_as, None | Some("expr" | "literal" | "path")) => {
            return None;
        }
        "ty" if !matches!(sealed_as, None | Some("ty" | "path")) => return None,
        _ => {}
    }
    // Most fragments end at the first comma, and trying that first keeps long lists linear.
    let until = |stops: &[&str]| input.iter().position(|tree| stops.contains(&tree.text()));
    if kind == "item" {
        return parsed(kind, reading, &input[..until(&[";"]).map_or(input.len(), |end| end + 1)]);
    }
    let short = until(&[",", ";", "=>"]).unwrap_or(input.len());
    parsed(kind, reading, &input[..short]).or_else(|| {
        let long = until(&[";", "=>"]).unwrap_or(input.len());
        parsed(kind, reading, &input[..long]).filter(|_| long > short)
    })
}

fn parsed(kind: &str, reading: &Reading, input: &[Tree]) -> Option<usize> {
    let parser = |stream: ParseStream| {
        skip(kind, stream)?;
        stream.parse::<TokenStream>()
    };
    let mut left = parser.parse2(tokens::stream(input)).ok()?.into_iter().count();
    let mut length = input.len();
    while left > 0 {
        length = length.checked_sub(1)?;
        let parts = match &input[length] {
            Tree::Atom(atom) => atom.parts.len(),
            Tree::Group(_) => 1,
        };
        reading.split_a_token.set(reading.split_a_token.get() || parts > left);
        left = left.checked_sub(parts)?;
    }
    Some(length)
}

fn skip(kind: &str, input: ParseStream) -> syn::Result<()> {
    match kind {
        "ty" => input.parse::<Type>().map(drop),
        "path" => input.parse::<syn::TypePath>().map(drop),
        "pat" => Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => Pat::parse_single(input).map(drop),
        "item" => input.parse::<Item>().map(drop),
        "meta" => input.parse::<Meta>().map(drop),
        "vis" => input.parse::<Visibility>().map(drop),
        "literal" => input.parse::<Lit>().map(drop),
        "stmt" if input.parse::<Option<Token![let]>>()?.is_some() => {
            skip("pat", input)?;
            if input.parse::<Option<Token![:]>>()?.is_some() {
                skip("ty", input)?;
            }
            input.parse::<Option<Token![=]>>()?.map_or(Ok(()), |_| skip("expr", input))
        }
        "stmt" if input.fork().parse::<Item>().is_ok() => skip("item", input),
        "stmt" => Expr::parse_with_earlier_boundary_rule(input).map(drop),
        _ => input.parse::<Expr>().map(drop),
    }
}

/// Wraps a capture in an invisible group where the compiler does: later rules cannot look inside.
pub fn sealed(kind: &str, taken: &[Tree], span: Span) -> Vec<Tree> {
    let is_sealed = matches!(taken, [only] if only.inside(Delimiter::None).is_some());
    if is_sealed || matches!(kind, "tt" | "ident" | "lifetime" | "block" | "item" | "stmt" | "vis")
    {
        return taken.to_vec();
    }
    vec![Tree::group(Delimiter::None, taken.to_vec(), span)]
}
