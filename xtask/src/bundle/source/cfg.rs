//! Settles `cfg` predicates as far as Cargo would, and leaves the rest for the site.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, LitStr, Meta, Token, ext::IdentExt};

use super::lexer::{Class, Lexed};
use crate::bundle::cargo::Crate;

#[derive(Debug, Clone, PartialEq)]
pub enum Truth {
    Known(bool),
    /// What remains of the predicate, for the site's compiler to decide.
    Open(String),
}

impl Truth {
    /// As a predicate that every compiler reads.
    pub fn written(&self) -> &str {
        match self {
            Truth::Known(true) => "all()",
            Truth::Known(false) => "any()",
            Truth::Open(rest) => rest,
        }
    }

    /// The `#[cfg]` that says this, and a space, unless it always holds.
    pub fn attribute(&self) -> Option<String> {
        (*self != Truth::Known(true)).then(|| format!("#[cfg({})] ", self.written()))
    }

    pub fn negated(self) -> Self {
        match self {
            Truth::Known(value) => Truth::Known(!value),
            Truth::Open(rest) => Truth::Open(format!("not({rest})")),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Truth>) -> Self {
        Self::joined("all", true, parts)
    }

    fn joined(name: &str, neutral: bool, parts: impl IntoIterator<Item = Truth>) -> Self {
        let mut open = Vec::new();
        for part in parts {
            match part {
                Truth::Known(value) if value == neutral => {}
                Truth::Known(_) => return part,
                Truth::Open(rest) => open.push(rest),
            }
        }
        match open.len() {
            0 => Truth::Known(neutral),
            1 => Truth::Open(open.remove(0)),
            _ => Truth::Open(format!("{name}({})", open.join(", "))),
        }
    }
}

/// The tokens that name an option in a predicate: `unix` and `feature` in
/// `#[cfg(all(unix, feature = "a"))]`.
pub fn options(code: &Lexed) -> impl Iterator<Item = usize> {
    let predicate = |index: usize| {
        let open = match code.at(index) {
            "cfg" => code.call_at(index).unwrap_or(index + 1),
            "cfg_attr" => index + 1,
            _ => return None,
        };
        let is_attribute = open == index + 1 && matches!(code.before(index), "[" | "," | "(");
        let is_predicate = code.is(open, Class::Open) && (is_attribute || open == index + 2);
        is_predicate.then(|| code.arguments(open).into_iter().next()).flatten()
    };
    let is_option = |&index: &usize| {
        code.is(index, Class::Word) && code.at(index + 1) != "(" && code.before(index) != "$"
    };
    (0..code.tokens.len()).filter_map(predicate).flatten().filter(is_option)
}

/// The truth of a predicate in `krate`. `None` if it is not one, as with a macro's `$condition`.
pub fn evaluate(tokens: TokenStream, krate: &Crate) -> Option<Truth> {
    let parser = |input: ParseStream| list(input, krate);
    <[Truth; 1]>::try_from(parser.parse2(tokens).ok()?).ok().map(|[truth]| truth)
}

fn list(input: ParseStream, krate: &Crate) -> syn::Result<Vec<Truth>> {
    let mut parts = Vec::new();
    while !input.is_empty() {
        parts.push(predicate(input, krate)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(parts)
}

fn predicate(input: ParseStream, krate: &Crate) -> syn::Result<Truth> {
    let name = Ident::parse_any(input)?.to_string();
    if input.peek(syn::token::Paren) {
        let inner;
        syn::parenthesized!(inner in input);
        let parts = list(&inner, krate)?;
        return match name.as_str() {
            "all" => Ok(Truth::all(parts)),
            "any" => Ok(Truth::joined("any", false, parts)),
            "not" => Ok(Truth::all(parts).negated()),
            _ => Err(input.error("unknown predicate")),
        };
    }
    let value = match input.parse::<Option<Token![=]>>()? {
        Some(_) => Some(input.parse::<LitStr>()?.value()),
        None => None,
    };
    Ok(option(&name, value, krate))
}

/// Whether a known site passes `--cfg name`, so that even a published crate may be meant to see it.
pub fn is_of_a_site(name: &str) -> bool {
    matches!(name, "ONLINE_JUDGE" | "atcoder")
}

fn option(name: &str, value: Option<String>, krate: &Crate) -> Truth {
    let written = value.as_ref().map_or(name.to_owned(), |value| format!("{name} = {value:?}"));
    let is_same = |set: &String| set.replace(' ', "") == written.replace(' ', "");
    let of_the_site = name.starts_with("target_")
        || matches!(name, "unix" | "windows" | "panic" | "debug_assertions")
        || is_of_a_site(name);
    match name {
        "feature" => Truth::Known(value.is_some_and(|value| krate.features.contains(&value))),
        "true" => Truth::Known(true),
        "false" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" => Truth::Known(false),
        _ if krate.cfgs.iter().any(is_same) => Truth::Known(true),
        // A published crate's own switches are set by its build script or by nobody.
        _ if krate.third_party && !of_the_site => Truth::Known(false),
        _ => Truth::Open(written),
    }
}

/// The attributes of one item, with `cfg` settled and `cfg_attr` unwrapped.
pub struct Attributes {
    /// Whether the item exists.
    pub truth: Truth,
    /// Each attribute that may apply, with the condition under which it does.
    pub metas: Vec<(Truth, Meta)>,
}

impl Attributes {
    pub fn of(attributes: &[Attribute], krate: &Crate) -> Self {
        let mut settled = Attributes { truth: Truth::Known(true), metas: Vec::new() };
        for attribute in attributes {
            settled.add(Truth::Known(true), attribute.meta.clone(), krate);
        }
        settled
    }

    pub fn is_off(&self) -> bool {
        self.truth == Truth::Known(false)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &(Truth, Meta)> {
        self.metas.iter().filter(move |(_, meta)| meta.path().is_ident(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    fn add(&mut self, applies: Truth, meta: Meta, krate: &Crate) {
        let truth_of = |tokens: TokenStream| {
            evaluate(tokens.clone(), krate).unwrap_or_else(|| Truth::Open(tokens.to_string()))
        };
        let required = match &meta {
            Meta::Path(path) if path.is_ident("test") || path.is_ident("bench") => {
                Truth::Known(false)
            }
            Meta::List(list) if list.path.is_ident("cfg") => truth_of(list.tokens.clone()),
            Meta::List(list) if list.path.is_ident("cfg_attr") || list.path.is_ident("unsafe") => {
                let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
                let mut parts = parts.into_iter().flatten();
                let condition = if list.path.is_ident("unsafe") { None } else { parts.next() };
                let condition = condition.map(|meta| truth_of(meta.into_token_stream()));
                let applies = Truth::all([applies].into_iter().chain(condition));
                if applies != Truth::Known(false) {
                    parts.for_each(|meta| self.add(applies.clone(), meta, krate));
                }
                return;
            }
            _ => return self.metas.push((applies, meta)),
        };
        let holds = Truth::joined("any", false, [applies.negated(), required]);
        self.truth = Truth::all([self.truth.clone(), holds]);
    }
}
