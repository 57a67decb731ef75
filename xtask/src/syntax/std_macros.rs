//! Parses the arguments of std's macros.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{Expr, Macro, Pat, Token};

/// The arguments of a call such as `println!` or `matches!`. None, unless they are expressions.
pub fn arguments(call: &Macro) -> Vec<Expr> {
    let matched = || call.parse_body_with(matches_arguments).map(|(value, ..)| vec![value]);
    call.parse_body_with(expressions).or_else(|_| matched()).unwrap_or_default()
}

/// Expressions between commas, or around the `;` of `vec!`.
pub fn expressions(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut list = Vec::new();
    while !input.is_empty() {
        list.push(input.parse()?);
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(list)
}

/// The value, the pattern and the guard of a `matches!`.
pub fn matches_arguments(input: ParseStream) -> syn::Result<(Expr, Pat, Option<Expr>)> {
    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<TokenStream>()?;
    Ok((value, pattern, guard))
}
