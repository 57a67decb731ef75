//! Walks operators, indexing and `?`: which impls they need, and what they give.

use syn::{Expr, UnOp};

use super::walker::Walker;
use super::{expressions, trait_uses};
use crate::bundle::types::methods::deref_steps;
use crate::bundle::types::{StdKind, TraitId, TraitUse, Type, operators};
use crate::syntax::Symbol;

pub fn walk(walker: &mut Walker, expr: &Expr) -> Type {
    let sema = walker.recorder.sema;
    let apply = |walker: &mut Walker, name, operands: Vec<Type>| {
        let result = operators::result(sema, name, &operands).or_unknown();
        trait_uses::of_std(&mut walker.recorder, name, operands);
        result
    };
    match expr {
        Expr::Unary(unary) => {
            let operand = expressions::walk(walker, &unary.expr);
            match (&unary.op, &operand) {
                (UnOp::Neg(_), _) => apply(walker, "Neg", vec![operand]),
                (UnOp::Not(_), _) => apply(walker, "Not", vec![operand]),
                // It may be a reference to the pointer.
                (_, Type::Std(StdKind::Pointer, _)) => operand.loosened(),
                _ => Type::join_all(deref_steps(sema, &operand)),
            }
        }
        Expr::Binary(binary) => {
            let (left, right) =
                (expressions::walk(walker, &binary.left), expressions::walk(walker, &binary.right));
            let Some(name) = operators::trait_of(&binary.op) else { return Type::PLAIN };
            let right = trait_uses::right_operand(&walker.recorder, &right);
            apply(walker, name, vec![left, right])
        }
        Expr::Index(indexed) => {
            let (base, index) = (
                expressions::walk(walker, &indexed.expr),
                expressions::walk(walker, &indexed.index),
            );
            let index = trait_uses::right_operand(&walker.recorder, &index);
            let of_step = |step: Type| {
                let operands = vec![step, index.clone()];
                for name in ["Index", "IndexMut"] {
                    let (of, method) = (TraitId::Std(name), Some(Symbol::new("[]")));
                    walker.recorder.found.traits.push(TraitUse {
                        of,
                        types: operands.clone(),
                        method,
                    });
                }
                operators::result(sema, "Index", &operands)
            };
            Type::join_all(deref_steps(sema, &base).into_iter().map(of_step)).or_unknown()
        }
        Expr::Try(attempt) => {
            let (value, error) = match expressions::walk(walker, &attempt.expr) {
                Type::Std(StdKind::Option, inner) => return Type::Var(0).given(&inner),
                Type::Std(StdKind::Result, inner) => {
                    (Type::Var(0).given(&inner), Type::Var(1).given(&inner))
                }
                other => (other.loosened(), other.loosened()),
            };
            let target = match &walker.returned {
                Type::Std(StdKind::Option, _) => return value,
                Type::Std(StdKind::Result, inner) => Type::Var(1).given(inner),
                _ => Type::Unknown,
            };
            trait_uses::of_std(&mut walker.recorder, "From", vec![target, error]);
            value
        }
        _ => Type::Unknown,
    }
}
