//! Fits what a call became into the place of the call.

use syn::{Block, Stmt};

use super::origins::{Origin, Origins};
use crate::bundle::cargo::Crate;
use crate::bundle::macros;
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::cfg::Cfg;
use crate::syntax::{Token, TokenClass, Tokens, outline, parse};

/// The invisible bracket around what a call in an expression, a type or a pattern became.
pub const CALL_BRACKET: &str = "$call";

#[derive(Clone, Copy, PartialEq)]
pub enum SplicePoint {
    Item,
    /// With the text of the token after the call, which is empty at the end of a macro's output.
    Statement(&'static str),
    Fragment,
}

impl SplicePoint {
    /// For a call at the start of a statement, which ends before `end`. In `m!(x).f()` it is no
    /// statement by itself.
    pub fn of_statement(tokens: &[Token], end: usize) -> Self {
        match (tokens.before(end), tokens.at(end)) {
            (_, next @ (";" | "}" | "")) => SplicePoint::Statement(next),
            ("}", next) if !matches!(next, "." | "?" | "=>") => SplicePoint::Statement(next),
            _ => SplicePoint::Fragment,
        }
    }

    /// Whether the call's replacement stands for the `;` after it too.
    pub fn takes_semicolon(self) -> bool {
        self == SplicePoint::Statement(";")
    }
}

/// What takes the place of `call`, which starts with its attributes.
pub fn fitted(
    origins: &mut Origins,
    krate: &Crate,
    call: &[Token],
    mut output: Vec<Token>,
    place: SplicePoint,
) -> Vec<Token> {
    let leading = &call[..attributes::skip_outer(call, 0)];
    let applies = Attributes::read(leading, krate).cfg;
    match place {
        SplicePoint::Item => items_under(origins, &applies, &output),
        SplicePoint::Fragment => {
            output.pop_if(|last| last.text == ";");
            let [open, close] = [TokenClass::Open, TokenClass::Close]
                .map(|class| origins.token(class, CALL_BRACKET, Origin::default()));
            macros::paired(leading.iter().copied().chain([open]).chain(output).chain([close]))
        }
        SplicePoint::Statement(next) => {
            let statements = parse::parse(&output, Block::parse_within).unwrap_or_default();
            let needs_semicolon = match statements.last() {
                Some(
                    Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }),
                ) => next == ";" || !matches!(next, "}" | "") && output.before(output.len()) != "}",
                _ => false,
            };
            let mut out = match applies.attribute() {
                Some(condition) => statements_under(origins, &condition, &output, &statements),
                None => output,
            };
            out.extend(origins.generated(if needs_semicolon { ";" } else { "" }));
            out
        }
    }
}

/// The items, each with this `cfg`.
pub fn items_under(origins: &mut Origins, applies: &Cfg, items: &[Token]) -> Vec<Token> {
    let Some(condition) = applies.attribute() else { return items.to_vec() };
    let mut out = Vec::new();
    for item in outline::items(items) {
        out.extend(origins.generated(&condition));
        out.extend(&items[item.tokens]);
    }
    out
}

fn statements_under(
    origins: &mut Origins,
    condition: &str,
    tokens: &[Token],
    statements: &[Stmt],
) -> Vec<Token> {
    let mut out = Vec::new();
    for statement in statements {
        out.extend(origins.generated(condition));
        // An attribute cannot stand before `a = b;`.
        let braces = origins.generated(if matches!(statement, Stmt::Expr(..)) { "{}" } else { "" });
        out.extend(
            braces
                .first()
                .into_iter()
                .chain(&tokens[parse::range_of(statement)])
                .chain(braces.last()),
        );
    }
    macros::paired(out.into_iter())
}
