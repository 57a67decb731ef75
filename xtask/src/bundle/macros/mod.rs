//! Expands `macro_rules!` macros, to learn what a call defines and what it names.
//!
//! The bundle keeps calls as they were written. Where an expansion fails here, the caller falls
//! back on keeping whatever the macro's words could mean.

mod fragments;
mod lists;
mod matcher;
mod print;
mod template;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::Cell;

use proc_macro2::{Ident, TokenStream, TokenTree};

use super::cargo::CrateId;
use fragments::Reading;
use matcher::Pattern;
use template::Piece;
use tokens::Tree;

pub use print::printed;

/// How deep calls may nest. The compiler's default is 128.
const DEPTH_LIMIT: usize = 1024;
/// How many tokens the arguments of one call may have.
const CALL_LIMIT: usize = 50_000;
/// How many tokens all the expansions for one bundle may produce.
const TOKEN_LIMIT: usize = 3_000_000;
/// What `$crate` becomes, before the number of the crate.
const CRATE_MARK: &str = "__ladle_crate_";

/// What is left of [`TOKEN_LIMIT`].
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Budget(Cell::new(TOKEN_LIMIT))
    }
}

impl Budget {
    /// A call that nests too deep is most likely endless, and so are its siblings.
    pub fn enter(&self, depth: usize) -> Option<()> {
        self.spend(if depth < DEPTH_LIMIT { 0 } else { usize::MAX })
    }

    fn spend(&self, tokens: usize) -> Option<()> {
        let left = self.0.get().checked_sub(tokens);
        self.0.set(left.unwrap_or(0));
        left.map(drop)
    }
}

/// Where and how a macro was defined.
#[derive(Debug, Clone, Copy)]
pub struct Origin {
    pub krate: CrateId,
    /// `#[macro_export(local_inner_macros)]`: a bare call in it means `$crate::call!`.
    pub local_inner: bool,
    /// `expr` matches `_` and `const` blocks, as it does from edition 2024.
    pub wide_expr: bool,
}

pub struct Rules {
    rules: Vec<(Vec<Pattern>, Vec<Piece>)>,
    origin: Origin,
}

impl Rules {
    /// Reads the body of a `macro_rules!`.
    pub fn new(body: TokenStream, origin: Origin) -> Option<Self> {
        let trees = tokens::trees(body)?;
        let rules = trees.split(|tree| tree.is(";")).filter(|rule| !rule.is_empty());
        let rule = |rule: &[Tree]| match rule {
            [Tree::Group(patterns), arrow, Tree::Group(template)] if arrow.is("=>") => Some((
                matcher::patterns(&patterns.trees)?,
                template::pieces(&template.trees, origin)?,
            )),
            _ => None,
        };
        Some(Rules { rules: rules.map(rule).collect::<Option<_>>()?, origin })
    }

    pub fn expand(&self, arguments: TokenStream, budget: &Budget) -> Option<TokenStream> {
        budget.spend(1)?;
        let input = tokens::trees(arguments)
            .filter(|input| input.iter().map(Tree::size).sum::<usize>() <= CALL_LIMIT)?;
        let (captures, template) = self.rules.iter().find_map(|(patterns, template)| {
            let reading =
                Reading { wide_expr: self.origin.wide_expr, split_a_token: Cell::new(false) };
            let split = || reading.split_a_token.get().then(|| tokens::with_angles_split(&input));
            let captures = matcher::matched(patterns, &input, &reading);
            Some((captures.or_else(|| matcher::matched(patterns, &split()?, &reading))?, template))
        })?;
        template::filled(template, &captures, budget)
    }
}

/// The body of a macro, with each `$crate` made a name as it is in an expansion.
pub fn with_crate_marks(body: TokenStream, origin: Origin) -> TokenStream {
    let mut marked: Vec<TokenTree> = Vec::new();
    for token in body {
        let after_dollar =
            matches!(marked.last(), Some(TokenTree::Punct(last)) if last.as_char() == '$');
        match token {
            TokenTree::Ident(name) if after_dollar && name == "crate" => {
                marked.pop();
                marked.push(crate_mark(origin.krate, name.span()).into());
            }
            TokenTree::Group(group) => {
                let inner = with_crate_marks(group.stream(), origin);
                marked.push(tokens::grouped(group.delimiter(), inner, group.span()));
            }
            other => marked.push(other),
        }
    }
    marked.into_iter().collect()
}

/// Whether these rules match on `#[doc = …]`, or on an attribute that is not optional.
pub fn reads_docs(rules: TokenStream) -> bool {
    let text: String = rules.to_string().split_whitespace().collect();
    let is_required =
        |rest: &str| !rest.split_once(']').is_some_and(|(_, after)| after.starts_with(")*"));
    text.contains("#[doc=$")
        || text.split("#[$").skip(1).any(|rest| {
            rest.split(']').next().is_some_and(|inner| inner.contains(':')) && is_required(rest)
        })
}

/// The crate meant by a name that an expansion made from `$crate`.
pub fn marked_crate(name: &str) -> Option<CrateId> {
    name.strip_prefix(CRATE_MARK)?.parse().ok()
}

fn crate_mark(krate: CrateId, span: proc_macro2::Span) -> Ident {
    Ident::new(&format!("{CRATE_MARK}{krate}"), span)
}
