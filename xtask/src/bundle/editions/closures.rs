//! Tells whether a closure owns all of a variable in one edition, and only a part in another.

use syn::visit::{self, Visit};
use syn::{Expr, Pat};

use crate::bundle::syntax::std_macros::arguments;

/// As `move || job.1.len()` and `|| drop(job.1)` do of `job`.
pub fn takes_part_of(closure: &syn::ExprClosure, variable: &str) -> bool {
    let mut uses = Uses { name: variable, ..Uses::default() };
    uses.moves_part = uses.is_part(&closure.body);
    uses.visit_expr(&closure.body);
    !uses.whole && (uses.moves_part || uses.part && closure.capture.is_some())
}

/// How a closure uses one variable.
#[derive(Default)]
struct Uses<'n> {
    name: &'n str,
    whole: bool,
    part: bool,
    moves_part: bool,
}

impl Uses<'_> {
    fn is_whole(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Path(path) if path.path.is_ident(self.name))
    }

    fn is_part(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Field(field) if self.is_whole(&field.base) || self.is_part(&field.base))
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Expr::Call(call) = expr {
            self.moves_part |= call.args.iter().any(|argument| self.is_part(argument));
        }
        self.whole |= self.is_whole(expr);
        if self.is_part(expr) {
            self.part = true;
        } else {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let Some(value) = local.init.as_ref().map(|init| &*init.expr) else { return };
        self.moves_part |= self.is_part(value);
        match &local.pat {
            // `let _ = job;` and `let (a, _) = job;` do not use all of `job`.
            Pat::Wild(_) if self.is_whole(value) => self.part = true,
            Pat::Tuple(_) | Pat::Struct(_) if self.is_whole(value) => self.moves_part = true,
            _ => visit::visit_local(self, local),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
    }
}
