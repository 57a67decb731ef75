//! Replaces invisible groups by parentheses where they decide something, and drops the others.
//!
//! ```text
//! $size * 2   // With `a + b` for `$size`, this is `(a + b) * 2`.
//! ```

use syn::parse::Parse;
use syn::{BinOp, Expr};

use super::origins::{Origin, Origins};
use super::spacing::ends_operand;
use super::splice::CALL_BRACKET;
use crate::bundle::{macros, std_library};
use crate::syntax::{Span, Token, TokenClass, Tokens, parse};

/// How many token trees on each side of a region are looked at.
const CONTEXT_LENGTH: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Jump,
    Assign,
    Range,
    Or,
    And,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Postfix,
}

/// `tokens` replace `region`. The error is the end of a sentence about a procedural macro.
pub fn made_visible(
    origins: &mut Origins,
    tokens: &[Token],
    region: Span,
) -> Result<Vec<Token>, String> {
    if !tokens.iter().any(Token::is_invisible) {
        return Ok(tokens.to_vec());
    }
    // What stands around the region matters as much as what is in it.
    let file = &origins.sources[region.file];
    let (mut start, mut end) = (region.start, region.end);
    for _ in 0..CONTEXT_LENGTH {
        if start > 0 && !file.is(start - 1, TokenClass::Open) {
            start = file.partner(start - 1);
        }
        if end < file.len() && !file.is(end, TokenClass::Close) {
            end = file.after(end);
        }
    }
    let (before, after) = (&file[start..region.start], &file[region.end..end]);
    let all = macros::paired(before.iter().chain(tokens).chain(after).copied());

    let (mut out, mut has_parentheses) = (Vec::new(), Vec::new());
    for index in before.len()..before.len() + tokens.len() {
        let token = all[index];
        if !token.is_invisible() {
            out.push(token);
            continue;
        }
        if token.class == TokenClass::Open {
            has_parentheses.push(needs_parentheses(origins, &all, index)?);
        }
        let (is_shown, text) = match token.class {
            TokenClass::Open => (has_parentheses.last().copied(), "("),
            _ => (has_parentheses.pop(), ")"),
        };
        if is_shown == Some(true) {
            out.push(origins.token(token.class, text, Origin::default()));
        }
    }
    Ok(macros::paired(out.into_iter()))
}

fn needs_parentheses(origins: &Origins, tokens: &[Token], open: usize) -> Result<bool, String> {
    let (kind, inner) = (tokens.at(open), &tokens[tokens.inside(open)]);
    let trees: Vec<&str> = top_level(inner).collect();
    if trees.len() <= 1 && trees != ["{"] || matches!(kind, "$meta" | "$path") {
        // One token tree needs no parentheses. If it is a group itself, it gets its own turn.
        return Ok(false);
    }
    let mut calls =
        tokens.all_enclosing(open).filter(|&open| tokens.call_at(open.wrapping_sub(2)).is_some());
    match calls.next().map(|open| tokens.at(open - 2)) {
        Some("stringify") => return Ok(false),
        Some(name) if !std_library::is_macro(name) => return Ok(kind == "$expr" && trees.len() > 1),
        _ => {}
    }
    let (left, right) = (visible_before(tokens, open), visible_from(tokens, tokens.after(open)));
    let (before, after) = (tokens.before(left), tokens.at(right));
    let is_expression = matches!(kind, "$expr" | "$literal" | CALL_BRACKET);
    let Some(expr) = is_expression.then(|| parse::parse(inner, Expr::parse).ok()).flatten() else {
        let is_compound = trees.iter().any(|&tree| matches!(tree, "+" | "|" | "..=" | ".."));
        let is_bound = matches!(before, "&" | "mut" | "const" | "@")
            || tokens.is(left.wrapping_sub(1), TokenClass::Lifetime);
        return Ok(is_compound && is_bound || before == "as" && after == "<");
    };

    let own = precedence(&expr);
    let is_torn = on_the_left(tokens, left).is_some_and(|weakest| own < weakest)
        || on_the_right(tokens, right).is_some_and(|weakest| own < weakest);
    if is_torn && origins.of(&tokens[open]).call.is_some() {
        // The compiler forgets such a group if the macro has taken it apart, which cannot be seen.
        let text: Vec<&str> =
            inner.iter().filter(|it| !it.is_invisible()).map(|it| it.text.as_str()).collect();
        return Err(format!(
            "is given `{}` as one fragment of a `macro_rules!`, and the compiler may or may not keep it \
             together; put parentheses around the fragment in the rules",
            crate::base::text::clipped(&text.join(" "), 60)
        ));
    }
    let is_delimited = matches!(after, "" | ")" | "]" | "}" | "," | ";")
        && !matches!(before, "if" | "while" | "match" | "in");
    let is_misread = trees.contains(&"{") && !is_delimited
        || matches!(expr, Expr::Field(_)) && after == "("
        || trees.contains(&"as") && after == "<"
        || trees.len() > 1
            && matches!(before, "" | "{" | "}" | ";")
            && starts_with_block(inner, &expr);
    Ok(is_torn || is_misread)
}

/// At the start of a statement, `{ a } - 1` would be two statements.
fn starts_with_block(tokens: &[Token], expr: &Expr) -> bool {
    precedence(expr) < Precedence::Postfix
        && matches!(tokens.at(0), "{" | "if" | "match" | "unsafe" | "loop")
}

fn top_level(tokens: &[Token]) -> impl Iterator<Item = &'static str> {
    tokens.tree_starts(0..tokens.len()).map(|index| tokens.at(index))
}

fn visible_before(tokens: &[Token], mut index: usize) -> usize {
    while index > 0
        && tokens[index - 1].is_invisible()
        && tokens.is(index - 1, TokenClass::Open)
        && tokens.partner(index - 1) == tokens.after(index)
    {
        index -= 1;
    }
    index
}

fn visible_from(tokens: &[Token], mut index: usize) -> usize {
    let mut open = tokens.partner(index - 1);
    while tokens.get(index).is_some_and(Token::is_invisible) && tokens.partner(index) + 1 == open {
        (open, index) = (open - 1, index + 1);
    }
    index
}

/// The weakest expression that stays whole after the operator that ends before `end`.
fn on_the_left(tokens: &[Token], end: usize) -> Option<Precedence> {
    let mut start = end.checked_sub(1)?;
    while start > 0 && tokens[start - 1].is_joint {
        start -= 1;
    }
    let operator: String = (start..end).map(|index| tokens.at(index)).collect();
    let is_binary = start > 0 && ends_operand(tokens, start - 1);
    match operator.as_str() {
        "mut" | "@" => Some(Precedence::Prefix),
        "-" | "*" | "&" | "&&" | "!" if !is_binary => Some(Precedence::Prefix),
        "||" if !is_binary => None,
        "|" if !is_binary || ends_parameters(tokens, start) => None,
        other => binary(other).filter(|&level| level != Precedence::Assign).map(stronger),
    }
}

/// Whether the `|` at `bar` is the second of a closure.
fn ends_parameters(tokens: &[Token], bar: usize) -> bool {
    let earlier = std::iter::successors(Some(bar), |&index| {
        Some(tokens.partner(index.checked_sub(1)?).min(index - 1))
    });
    let first = earlier.skip(1).find(|&index| matches!(tokens.at(index), "|" | ";"));
    first.is_some_and(|first| {
        tokens.at(first) == "|" && !ends_operand(tokens, first.wrapping_sub(1))
    })
}

/// The weakest expression that stays whole before the operator at `start`.
fn on_the_right(tokens: &[Token], start: usize) -> Option<Precedence> {
    let joint = tokens.get(start..)?.iter().take_while(|token| token.is_joint).count();
    let operator: String = (start..=start + joint).map(|index| tokens.at(index)).collect();
    match operator.as_str() {
        "." | "?" | "(" | "[" => Some(Precedence::Postfix),
        "as" => Some(Precedence::Cast),
        other => binary(other).map(|level| match level {
            Precedence::Assign | Precedence::Range | Precedence::Compare => stronger(level),
            _ => level,
        }),
    }
}

fn stronger(level: Precedence) -> Precedence {
    use Precedence::*;
    let levels =
        [Assign, Range, Or, And, Compare, BitOr, BitXor, BitAnd, Shift, Sum, Product, Cast];
    levels.into_iter().find(|&other| other > level).unwrap_or(Prefix)
}

fn binary(operator: &str) -> Option<Precedence> {
    Some(match operator {
        "*" | "/" | "%" => Precedence::Product,
        "+" | "-" => Precedence::Sum,
        "<<" | ">>" => Precedence::Shift,
        "&" => Precedence::BitAnd,
        "^" => Precedence::BitXor,
        "|" => Precedence::BitOr,
        "==" | "!=" | "<" | ">" | "<=" | ">=" => Precedence::Compare,
        "&&" => Precedence::And,
        "||" => Precedence::Or,
        ".." | "..=" => Precedence::Range,
        _ if operator.ends_with('=') => Precedence::Assign,
        _ => return None,
    })
}

fn precedence(expr: &Expr) -> Precedence {
    match expr {
        Expr::Group(group) => precedence(&group.expr),
        Expr::Binary(operation) => match operation.op {
            BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_) => Precedence::Product,
            BinOp::Add(_) | BinOp::Sub(_) => Precedence::Sum,
            BinOp::Shl(_) | BinOp::Shr(_) => Precedence::Shift,
            BinOp::BitAnd(_) => Precedence::BitAnd,
            BinOp::BitXor(_) => Precedence::BitXor,
            BinOp::BitOr(_) => Precedence::BitOr,
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Le(_)
            | BinOp::Gt(_)
            | BinOp::Ge(_) => Precedence::Compare,
            BinOp::And(_) => Precedence::And,
            BinOp::Or(_) => Precedence::Or,
            _ => Precedence::Assign,
        },
        Expr::Assign(_) => Precedence::Assign,
        Expr::Range(_) => Precedence::Range,
        Expr::Cast(_) => Precedence::Cast,
        Expr::Unary(_) | Expr::Reference(_) | Expr::RawAddr(_) => Precedence::Prefix,
        Expr::Closure(_) | Expr::Return(_) | Expr::Break(_) | Expr::Yield(_) | Expr::Let(_) => {
            Precedence::Jump
        }
        _ => Precedence::Postfix,
    }
}
