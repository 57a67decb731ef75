//! Finds the borrows in a `let` whose temporaries only a newer compiler keeps alive.
//!
//! ```text
//! let a = if c { &f() } else { &g() };    since 1.79
//! let b = Some(&f());                     since 1.89
//! ```
//!
//! Both were always right if the value is a constant or is not used again, so the compiler has the
//! last word, in `probes`.

use std::ops::Range;

use syn::{Expr, Stmt};

use super::SyntaxFinder;
use crate::syntax::parse;

pub struct Borrow {
    pub bytes: Range<usize>,
    pub since: u32,
}

impl SyntaxFinder<'_> {
    /// Follows what the Reference calls extending expressions. `since` is the release that made
    /// `expr` one, unless it always was.
    pub(super) fn extending(&mut self, expr: &Expr, since: Option<u32>) {
        match expr {
            Expr::Reference(borrow) => {
                if let Some(since) = since.filter(|_| is_temporary(&borrow.expr)) {
                    self.note_borrow(borrow, since);
                }
                self.extending(&borrow.expr, since);
            }
            Expr::Paren(it) => self.extending(&it.expr, since),
            Expr::Cast(it) => self.extending(&it.expr, since),
            Expr::Array(it) => it.elems.iter().for_each(|it| self.extending(it, since)),
            Expr::Tuple(it) => it.elems.iter().for_each(|it| self.extending(it, since)),
            Expr::Struct(it) => it.fields.iter().for_each(|it| self.extending(&it.expr, since)),
            Expr::Block(it) => self.extending_block(&it.block, since),
            Expr::Unsafe(it) => self.extending_block(&it.block, since),
            Expr::If(it) => {
                let since = since.max(Some(79));
                self.extending_block(&it.then_branch, since);
                it.else_branch.iter().for_each(|(_, it)| self.extending(it, since));
            }
            Expr::Match(it) => {
                it.arms.iter().for_each(|arm| self.extending(&arm.body, since.max(Some(79))));
            }
            // Where a function is no constructor, the compiler finds the borrow as good as before.
            Expr::Call(it) if is_capitalised(&it.func) => {
                it.args.iter().for_each(|it| self.extending(it, Some(89)));
            }
            Expr::Macro(it) if it.mac.path.is_ident("format_args") => {
                let text = self.tokens.get(parse::arguments_of(&it.mac) + 1);
                if text.is_some_and(|text| text.text.contains('{')) {
                    self.add(&it.mac.path, "`format_args!` kept in a variable", 89);
                }
            }
            _ => {}
        }
    }

    fn extending_block(&mut self, block: &syn::Block, since: Option<u32>) {
        if let Some(Stmt::Expr(value, None)) = block.stmts.last() {
            self.extending(value, since);
        }
    }

    fn note_borrow(&mut self, borrow: &syn::ExprReference, since: u32) {
        let tokens = parse::range_of(borrow);
        let bytes = self.bytes(tokens.start).start..self.bytes(tokens.end.saturating_sub(1)).end;
        self.found.borrows.push(Borrow { bytes, since });
    }
}

/// Whether a borrow of it may be of a temporary, and not of a place that was there before.
fn is_temporary(expr: &Expr) -> bool {
    match expr {
        Expr::Field(it) => is_temporary(&it.base),
        Expr::Index(it) => is_temporary(&it.expr),
        Expr::Paren(it) => is_temporary(&it.expr),
        Expr::Unary(it) => !matches!(it.op, syn::UnOp::Deref(_)),
        Expr::Path(_) => is_capitalised(expr),
        _ => true,
    }
}

fn is_capitalised(expr: &Expr) -> bool {
    let Expr::Path(path) = expr else { return false };
    path.path.segments.last().is_some_and(|it| it.ident.to_string().starts_with(char::is_uppercase))
}
