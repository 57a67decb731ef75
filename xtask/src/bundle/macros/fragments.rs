//! Finds where a fragment such as `$x:expr` ends.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{Expr, Pat, Type};

use super::{Dialect, plain, token_trees};
use crate::bundle::budget::Budget;
use crate::syntax::{Path, Token, TokenClass, Tokens, outline, parse};

/// What syn's parsing of one token costs, against matching or copying it.
const PARSING_COST: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fragment {
    Block,
    Expr,
    /// An expression that does not start with `_` or `const`.
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tt,
    Ty,
    Vis,
}

impl Fragment {
    pub fn named(name: &str, dialect: Dialect) -> Option<Self> {
        Some(match name {
            "block" => Fragment::Block,
            "expr" if dialect.is_2024 => Fragment::Expr,
            "expr" | "expr_2021" => Fragment::Expr2021,
            "ident" => Fragment::Ident,
            "item" => Fragment::Item,
            "lifetime" => Fragment::Lifetime,
            "literal" => Fragment::Literal,
            "meta" => Fragment::Meta,
            "pat" if dialect.is_2021 => Fragment::Pat,
            "pat" | "pat_param" => Fragment::PatParam,
            "path" => Fragment::Path,
            "stmt" => Fragment::Stmt,
            "tt" => Fragment::Tt,
            "ty" => Fragment::Ty,
            "vis" => Fragment::Vis,
            _ => return None,
        })
    }

    /// The invisible bracket around a capture, which keeps later rules from looking inside.
    pub fn bracket(self) -> Option<&'static str> {
        match self {
            Fragment::Expr | Fragment::Expr2021 => Some("$expr"),
            Fragment::Literal => Some("$literal"),
            Fragment::Meta => Some("$meta"),
            Fragment::Pat | Fragment::PatParam => Some("$pat"),
            Fragment::Path => Some("$path"),
            Fragment::Ty => Some("$ty"),
            _ => None,
        }
    }

    /// How many tokens at the start of `input` make one such fragment.
    pub fn length(self, input: &[Token], budget: &Budget) -> Option<usize> {
        let first = input.first()?;
        let text = first.text.as_str();
        let is_other = |kinds: &[&str]| first.is_invisible() && !kinds.contains(&text);
        match self {
            Fragment::Tt => Some(token_trees::length(input)),
            Fragment::Ident => (first.class == TokenClass::Word && text != "_").then_some(1),
            Fragment::Lifetime => (first.class == TokenClass::Lifetime).then_some(1),
            Fragment::Block => (text == "{").then(|| input.after(0)),
            Fragment::Vis => Some(outline::visibility_at(input, 0).1),
            Fragment::Item => Some(outline::item_at(input, 0)?.tokens.end),
            Fragment::Literal => literal_length(input),
            Fragment::Meta if !is_other(&["$meta", "$path", "$ty"]) => meta_length(input, budget),
            Fragment::Meta => None,
            Fragment::Expr2021 if matches!(text, "_" | "const") => None,
            Fragment::Expr | Fragment::Expr2021
                if text == "let" || is_other(&["$expr", "$literal", "$path"]) =>
            {
                None
            }
            Fragment::Ty if is_other(&["$ty", "$path"]) => None,
            _ => self.plain_length(input).or_else(|| self.parsed_length(input, budget)),
        }
    }

    /// Most fragments are plain enough to need no parser.
    fn plain_length(self, input: &[Token]) -> Option<usize> {
        let end = match self {
            Fragment::Ty => plain::type_end(input, 0)?,
            Fragment::Expr | Fragment::Expr2021 => plain::expression_end(input)?,
            Fragment::Stmt => return None,
            _ if input.is_name(0) && input.at(0) != "_" || Some(input.at(0)) == self.bracket() => {
                input.after(0)
            }
            _ => return None,
        };
        let ends_type = self == Fragment::Ty && matches!(input.at(end), ">" | "=" | "{");
        (ends_type || matches!(input.at(end), "" | "," | ";" | "=>") || input.is_name(end))
            .then_some(end)
    }

    /// Most fragments end at the first comma, and trying that first keeps long lists linear.
    fn parsed_length(self, input: &[Token], budget: &Budget) -> Option<usize> {
        let until = |stops: &[&str]| {
            let mut index = 0;
            while index < input.len() && !stops.contains(&input.at(index)) {
                index = input.after(index);
            }
            index
        };
        let short = until(&[",", ";", "=>"]);
        self.parse(&input[..short], budget).or_else(|| {
            let long = Some(until(&[";", "=>"])).filter(|&long| long > short)?;
            self.parse(&input[..long], budget)
        })
    }

    fn parse(self, input: &[Token], budget: &Budget) -> Option<usize> {
        if !budget.spend(PARSING_COST * input.len()) {
            return None;
        }
        if self == Fragment::Stmt
            && let Some(item) =
                outline::item_at(input, 0).filter(|item| item.kind != outline::ItemKind::MacroCall)
        {
            return Some(item.tokens.end);
        }
        let parser = |stream: ParseStream| {
            self.skip(stream)?;
            let end = if stream.is_empty() { input.len() } else { parse::index_of(stream.span()) };
            stream.parse::<TokenStream>().map(|_| end)
        };
        // syn may stop inside an invisible group, where no fragment can end.
        parse::parse(input, parser).ok().filter(|&end| input.enclosing(end).is_none())
    }

    fn skip(self, input: ParseStream) -> syn::Result<()> {
        match self {
            Fragment::Ty => input.parse::<Type>().map(drop),
            Fragment::Path => input.parse::<syn::TypePath>().map(drop),
            Fragment::Pat => Pat::parse_multi_with_leading_vert(input).map(drop),
            Fragment::PatParam => Pat::parse_single(input).map(drop),
            Fragment::Stmt if input.parse::<Option<syn::Token![let]>>()?.is_some() => {
                Fragment::Pat.skip(input)?;
                if input.parse::<Option<syn::Token![:]>>()?.is_some() {
                    Fragment::Ty.skip(input)?;
                }
                if input.parse::<Option<syn::Token![=]>>()?.is_some() {
                    Fragment::Expr.skip(input)?;
                }
                Ok(())
            }
            Fragment::Stmt => Expr::parse_with_earlier_boundary_rule(input).map(drop),
            _ => input.parse::<Expr>().map(drop),
        }
    }
}

/// `1`, `-1`, `true`, or an earlier capture that holds one.
fn literal_length(input: &[Token]) -> Option<usize> {
    if input.first()?.is_invisible() {
        let inner = &input[input.inside(0)];
        return (literal_length(inner)? == inner.len()).then(|| input.after(0));
    }
    match input.at(0) {
        "-" => Some(1 + literal_length(&input[1..])?),
        text => (input.is(0, TokenClass::Literal) || matches!(text, "true" | "false")).then_some(1),
    }
}

/// `inline`, `derive(Clone)`, `doc = "…"` or `unsafe(no_mangle)`.
fn meta_length(input: &[Token], budget: &Budget) -> Option<usize> {
    let end = match input.at(0) {
        "$meta" => return Some(input.after(0)),
        "unsafe" => 1,
        _ if input[0].is_invisible() => input.after(0),
        _ => Path::read(input, 0)?.1,
    };
    match input.at(end) {
        "(" | "[" | "{" => Some(input.after(end)),
        "=" => Some(end + 1 + Fragment::Expr.length(&input[end + 1..], budget)?),
        _ => Some(end).filter(|&end| input.enclosing(end).is_none()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::Lexed;

    const WORDS: [&str; 28] = [
        "a", "B", "_", "1", "'a", "mut", "as", "::", "<", ">", ",", "&", "*", "-", "+", "==", "!",
        ".", "?", "=", ";", "()", "[a]", "{}", "a", "B<a>", "|a|", "|&a|",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        /// Where syn refuses the tokens, so does the compiler, and any answer will do.
        #[test]
        fn a_plain_fragment_ends_where_syn_says(words in prop::collection::vec(prop::sample::select(&WORDS[..]), 1..7)) {
            let tokens = Lexed::new(words.join(" ")).unwrap();
            for fragment in [Fragment::Ty, Fragment::Expr] {
                let lengths = (fragment.plain_length(&tokens), fragment.parse(&tokens, &Budget::new(1000)));
                if let (Some(plain), Some(parsed)) = lengths {
                    prop_assert_eq!(plain, parsed, "{:?}", fragment);
                }
            }
        }
    }
}
