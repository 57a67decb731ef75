//! Has syn parse some tokens, and leads from its syntax tree back to them.
//!
//! Token `n` is given a span that starts in column `n`, so a node's span is an index into the
//! tokens that were parsed.

use std::cell::RefCell;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Arm, Attribute, Expr, Item, Pat, Stmt, Type};

use super::{Path, Span, Symbol, Token, TokenClass, Tokens};

thread_local! {
    /// proc-macro2 makes spans only by lexing, so these come from a line of semicolons.
    static NUMBERED: RefCell<Vec<proc_macro2::Span>> = const { RefCell::new(Vec::new()) };
}

pub fn parse<P: Parser>(tokens: &[Token], parser: P) -> syn::Result<P::Output> {
    parse_without(tokens, &[], parser)
}

/// Parses as though the brackets that open at `skipped`, which is in order, were empty.
pub fn parse_without<P: Parser>(
    tokens: &[Token],
    skipped: &[usize],
    parser: P,
) -> syn::Result<P::Output> {
    let stream = NUMBERED.with_borrow_mut(|spans| {
        let needed = skipped
            .last()
            .filter(|&&open| tokens.after(open) == tokens.len())
            .map_or(tokens.len(), |open| open + 1);
        if spans.len() < needed {
            let line: TokenStream = ";".repeat(2 * needed + 256).parse().expect("it is valid");
            *spans = line.into_iter().map(|semicolon| semicolon.span()).collect();
        }
        stream(tokens, 0..tokens.len(), skipped, spans)
    });
    parser.parse2(stream)
}

/// The index of the token that a node starts with.
pub fn index_of(span: proc_macro2::Span) -> usize {
    span.start().column
}

/// The index of the token that an error is at. One that ran out of tokens is at the last.
pub fn index_of_error(tokens: &[Token], error: &syn::Error) -> usize {
    let span = error.span();
    if span.byte_range().is_empty() { tokens.len().saturating_sub(1) } else { index_of(span) }
}

/// The indices of all the tokens of a node. It takes time in the size of the node.
pub fn range_of(node: &impl Spanned) -> Range<usize> {
    let span = node.span();
    span.start().column..span.end().column
}

/// Where the node's first token was written.
pub fn span_of(tokens: &[Token], span: proc_macro2::Span) -> Span {
    tokens[index_of(span)].span()
}

pub fn name_of(tokens: &[Token], ident: &Ident) -> Symbol {
    tokens[index_of(ident.span())].text.unraw()
}

pub fn path_of(tokens: &[Token], path: &syn::Path) -> Path {
    // Unlike `iter`, `pairs` does not allocate.
    let mut indices =
        path.segments.pairs().map(|pair| index_of(pair.value().ident.span())).peekable();
    let first = indices.peek().copied().unwrap_or(0);
    let segments = indices.map(|index| tokens[index].text.unraw()).collect();
    Path { is_global: path.leading_colon.is_some(), segments, span: tokens[first].span() }
}

/// The index of the opening bracket of a macro call.
pub fn arguments_of(call: &syn::Macro) -> usize {
    index_of(call.delimiter.span().open())
}

/// The type inside the invisible brackets of a macro's fragment.
pub fn ungrouped(mut of: &Type) -> &Type {
    while let Type::Group(group) = of {
        of = &group.elem;
    }
    of
}

/// The pattern of an arm and its `if` guard, which syn reads as one pattern.
pub fn pattern_and_guard(arm: &Arm) -> (&Pat, Option<&Expr>) {
    match &arm.pat {
        Pat::Guard(guarded) => (&guarded.pat, Some(&guarded.guard)),
        pattern => (pattern, None),
    }
}

/// The attributes that a statement starts with.
pub fn attributes_of(statement: &Stmt) -> &[Attribute] {
    macro_rules! of {
        ($node:expr, $enum:ident: $($kind:ident)*) => {
            match $node {
                $($enum::$kind(node) => &node.attrs[..],)*
                _ => &[],
            }
        };
    }
    let mut expr = match statement {
        Stmt::Expr(expr, _) => expr,
        Stmt::Item(item) => {
            return of!(item, Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use);
        }
        other => return of!(other, Stmt: Local Macro),
    };
    // In `#[cfg(a)] x = y;`, syn gives the attribute to `x`.
    while let Expr::Assign(syn::ExprAssign { left, .. })
    | Expr::Binary(syn::ExprBinary { left, .. }) = expr
    {
        expr = left;
    }
    of!(expr, Expr: Block Break Call Continue Field ForLoop If Index Lit Loop Macro Match MethodCall Paren Path
        Return Struct Try Tuple Unary Unsafe While)
}

/// What a string literal stands for.
pub fn string_value(token: &Token) -> Option<String> {
    let text = token.text.as_str();
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.to_owned()),
        _ if token.class == TokenClass::Literal && text.starts_with(['"', 'r']) => {
            syn::parse_str::<syn::LitStr>(text).ok().map(|literal| literal.value())
        }
        _ => None,
    }
}

fn stream(
    tokens: &[Token],
    range: Range<usize>,
    skipped: &[usize],
    spans: &[proc_macro2::Span],
) -> TokenStream {
    let mut trees: Vec<TokenTree> = Vec::with_capacity(range.len().min(24));
    let mut index = range.start;
    while index < range.end {
        let (token, mut span) = (&tokens[index], spans[index]);
        let mut tree: TokenTree = match token.class {
            TokenClass::Word => ident(&token.text, span).into(),
            TokenClass::Literal => literal(&token.text).into(),
            TokenClass::Lifetime => {
                trees.push(punct('\'', true, span).into());
                ident(&token.text[1..], span).into()
            }
            TokenClass::Punct => {
                let mut characters = token.text.chars();
                let last = characters.next_back().expect("no token is empty");
                trees.extend(characters.map(|first| TokenTree::from(punct(first, true, span))));
                // syn would refuse `x<-1`, which is left for rustc to explain.
                let is_arrow = last == '<' && tokens.at(index + 1) == "-";
                punct(last, token.is_joint && !is_arrow, span).into()
            }
            TokenClass::Open | TokenClass::Close => {
                let delimiter = match token.text.as_str() {
                    "(" => Delimiter::Parenthesis,
                    "[" => Delimiter::Bracket,
                    "{" => Delimiter::Brace,
                    _ => Delimiter::None,
                };
                let inner =
                    if skipped.binary_search(&index).is_ok() { 0..0 } else { tokens.inside(index) };
                let close = spans.get(tokens.partner(index));
                span = close.and_then(|&close| span.join(close)).unwrap_or(span);
                Group::new(delimiter, stream(tokens, inner, skipped, spans)).into()
            }
        };
        tree.set_span(span);
        trees.push(tree);
        index = tokens.after(index);
    }
    trees.into_iter().collect()
}

fn ident(text: &str, span: proc_macro2::Span) -> Ident {
    match text.strip_prefix("r#") {
        Some(raw) => Ident::new_raw(raw, span),
        // `$crate` parses as `crate` does.
        None => Ident::new(text.trim_start_matches('$'), span),
    }
}

fn punct(character: char, is_joint: bool, span: proc_macro2::Span) -> Punct {
    let mut punct = Punct::new(character, if is_joint { Spacing::Joint } else { Spacing::Alone });
    punct.set_span(span);
    punct
}

/// A stand-in that parses alike, since proc-macro2 keeps a copy of each text that it lexes. The
/// value is read from the token.
fn literal(text: &str) -> Literal {
    match text.as_bytes() {
        [b'"' | b'r', ..] => Literal::string(""),
        [b'c', ..] => Literal::c_string(c""),
        // In `pair.0. first()`, the lexer takes the second dot for part of the number.
        [.., b'.'] => "0.".parse().expect("it is valid"),
        _ => Literal::u32_unsuffixed(text.parse().unwrap_or(0)),
    }
}

#[cfg(test)]
mod tests {
    use syn::parse::Parse;

    use super::*;
    use crate::syntax::Lexed;

    #[test]
    fn a_comparison_that_looks_like_an_arrow_is_left_to_the_compiler() {
        let code = Lexed::new("x<-1".to_owned()).unwrap();
        assert!(matches!(parse(&code, Expr::parse), Ok(Expr::Binary(_))));
    }

    #[test]
    fn a_guard_is_no_part_of_its_pattern() {
        let code = Lexed::new("A | B if ready => 1".to_owned()).unwrap();
        let arm = parse(&code, Arm::parse).unwrap();
        let (pattern, guard) = pattern_and_guard(&arm);
        assert_eq!(code.slice(range_of(pattern)), "A | B");
        assert_eq!(code.slice(range_of(guard.unwrap())), "ready");
    }
}
