//! What the shape of an expression or a pattern tells of its temporaries, with no types.

use std::ops::Range;

use syn::{Expr, Item, Pat, Stmt, UnOp};

use crate::syntax::parse;

/// Whether the expression is a variable or a part of one, perhaps borrowed, and so makes no temporary.
pub fn is_place(expr: &Expr) -> bool {
    match expr {
        Expr::Path(path) => path.path.get_ident().is_some(),
        Expr::Lit(_) => true,
        Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Group(syn::ExprGroup { expr: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. })
        | Expr::Reference(syn::ExprReference { expr: inner, .. })
        | Expr::Unary(syn::ExprUnary { expr: inner, op: UnOp::Deref(_), .. }) => is_place(inner),
        Expr::Index(index) => is_place(&index.expr) && is_place(&index.index),
        _ => false,
    }
}

/// See [`super::candidates::Tail::operands`].
pub fn operands(tail: &Expr, statements: &[Stmt]) -> Option<Vec<Range<usize>>> {
    let (mut root, mut all, mut calls_a_method) = (tail, Vec::new(), false);
    loop {
        root = match root {
            Expr::MethodCall(call) if call.turbofish.is_none() => {
                calls_a_method = true;
                all.extend(call.args.iter().map(parse::range_of));
                &call.receiver
            }
            Expr::Index(index) => {
                all.push(parse::range_of(&index.index));
                &index.expr
            }
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Reference(syn::ExprReference { expr: inner, .. }) => inner,
            _ => break,
        };
    }
    // An import may bring a method's trait into scope.
    let may_repeat = |statement: &Stmt| match statement {
        Stmt::Item(Item::Const(_) | Item::Type(_)) => true,
        other => matches!(other, Stmt::Item(Item::Use(_))) && !calls_a_method,
    };
    let is_made = matches!(root, Expr::Call(_) | Expr::Macro(_) | Expr::Array(_) | Expr::Struct(_));
    all.push(parse::range_of(root));
    (is_made && !std::ptr::eq(root, tail) && statements.iter().all(may_repeat)).then_some(all)
}

pub fn may_make_temporary(expr: &Expr) -> bool {
    !is_place(expr) && !matches!(expr, Expr::Loop(_) | Expr::While(_) | Expr::Closure(_))
}

/// Whether the expression surely is no place. Braces would move the value out of one, and parentheses would not.
pub fn is_value(expr: &Expr) -> bool {
    let is_deref = matches!(expr, Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)));
    !is_deref
        && !matches!(
            expr,
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Paren(_) | Expr::Group(_)
        )
}

pub fn binds_whole(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => binds_whole(&typed.pat),
        other => matches!(other, Pat::Ident(_)),
    }
}
