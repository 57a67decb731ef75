//! Walks expressions, and works out their types on the way.

use syn::visit::{self, Visit};
use syn::{Expr, Lit};

use super::macro_calls::{self, ExpansionKind};
use super::value_paths::ValuePath;
use super::walker::Walker;
use super::{calls, operators, patterns, statements, trait_uses};
use crate::bundle::resolve::Namespace;
use crate::bundle::types::methods::deref_steps;
use crate::bundle::types::{self, StdKind, Type, reachable, std_types};
use crate::syntax::{Symbol, Tokens, parse};

pub fn walk(walker: &mut Walker, expr: &Expr) -> Type {
    walk_expecting(walker, expr, &Type::Unknown)
}

/// `expected` is the type that its place calls for, which tells what `all.collect()` or
/// `Zero::zero()` makes.
pub fn walk_expecting(walker: &mut Walker, expr: &Expr, expected: &Type) -> Type {
    walker.depth += 1;
    let of = match expr {
        Expr::Path(path) => ValuePath::resolve(walker, path).finish(walker, None, &Type::Unknown),
        Expr::Call(call) => calls::function(walker, call, expected),
        Expr::MethodCall(call) => calls::method(walker, call, expected),
        Expr::Macro(call) => {
            walker.scoped(|walker| macro_calls::walk(walker, &call.mac, ExpansionKind::Statements))
        }
        // `&x` may be coerced to a `&dyn Trait`, which says nothing of `x`.
        Expr::Reference(borrow) if expected.may_be_param() => walk(walker, &borrow.expr),
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. }) => {
            walk_expecting(walker, expr, expected)
        }
        Expr::Unary(_) | Expr::Binary(_) | Expr::Index(_) | Expr::Try(_) => {
            operators::walk(walker, expr)
        }
        Expr::If(_) | Expr::Match(_) | Expr::ForLoop(_) | Expr::While(_) | Expr::Let(_) => {
            control_flow(walker, expr, expected)
        }
        _ => value(walker, expr, expected),
    };
    walker.depth -= 1;
    of
}

/// The expression inside the invisible brackets of a macro's fragment.
pub fn ungrouped(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}

/// `parameter` stands for each that has no stated type.
pub fn closure(walker: &mut Walker, closure: &syn::ExprClosure, parameter: &Type) -> Type {
    walker.scoped(|walker| {
        closure.inputs.iter().for_each(|input| patterns::walk(walker, input, parameter.clone()));
        let stated = match &closure.output {
            syn::ReturnType::Type(_, of) => Some(walker.walk_type(of)),
            syn::ReturnType::Default => None,
        };
        let outer = std::mem::replace(&mut walker.returned, stated.clone().unwrap_or_default());
        let outer_returns = std::mem::replace(&mut walker.returns, Type::Never);
        let last = walk(walker, &closure.body);
        let body = std::mem::replace(&mut walker.returns, outer_returns).join(last);
        walker.returned = outer;
        Type::closure(&stated.unwrap_or(body).or_unknown())
    })
}

fn control_flow(walker: &mut Walker, expr: &Expr, expected: &Type) -> Type {
    match expr {
        Expr::Let(test) => {
            let of = walk(walker, &test.expr);
            patterns::walk(walker, &test.pat, of);
            Type::PLAIN
        }
        Expr::If(choice) => {
            let first = walker.scoped(|walker| {
                walk(walker, &choice.cond);
                statements::block(walker, &choice.then_branch, expected)
            });
            choice.else_branch.as_ref().map_or(Type::UNIT, |(_, other)| {
                walk_expecting(walker, other, expected).join(first)
            })
        }
        Expr::Match(choice) => {
            let (of, mut result) = (walk(walker, &choice.expr), Type::Never);
            for arm in &choice.arms {
                if !walker.is_disabled(&arm.attrs, arm) {
                    result = result.join(walker.scoped(|walker| {
                        let (pattern, guard) = parse::pattern_and_guard(arm);
                        patterns::walk(walker, pattern, of.clone());
                        guard.iter().for_each(|guard| walker.visit_expr(guard));
                        walk_expecting(walker, &arm.body, expected)
                    }));
                }
            }
            result
        }
        Expr::ForLoop(each) => {
            let all = walk(walker, &each.expr);
            let item = match &all {
                Type::Std(StdKind::Slice | StdKind::Range, element) => Type::Var(0).given(element),
                other => reachable(walker.recorder.sema, [other]),
            };
            trait_uses::of_std(&mut walker.recorder, "IntoIterator", vec![all]);
            walker.scoped(|walker| {
                patterns::walk(walker, &each.pat, item);
                walker.visit_block(&each.body);
            });
            Type::UNIT
        }
        _ => {
            walker.scoped(|walker| visit::visit_expr(walker, expr));
            Type::UNIT
        }
    }
}

fn value(walker: &mut Walker, expr: &Expr, expected: &Type) -> Type {
    let sema = walker.recorder.sema;
    match expr {
        Expr::Lit(literal) => of_literal(walker, &literal.lit),
        Expr::Block(syn::ExprBlock { block: inner, label: None, .. })
        | Expr::Unsafe(syn::ExprUnsafe { block: inner, .. })
        | Expr::Const(syn::ExprConst { block: inner, .. }) => {
            statements::block(walker, inner, expected)
        }
        Expr::Closure(own) => closure(walker, own, &Type::Unknown),
        Expr::Field(access) => {
            // In `pair.0.1`, both numbers are one token.
            let (base, name) = (walk(walker, &access.base), walker.field_name(&access.member));
            let of_field = |of: Type, name| types::field(sema, &deref_steps(sema, &of), name);
            match name.split_once('.') {
                None => of_field(base, name),
                Some(_) => name.split_terminator('.').map(Symbol::new).fold(base, of_field),
            }
        }
        Expr::Assign(assignment) => {
            let place = walk(walker, &assignment.left);
            let of = walk_expecting(walker, &assignment.right, &place);
            statements::assign(walker, &assignment.left, of);
            Type::UNIT
        }
        Expr::Cast(cast) => {
            walk(walker, &cast.expr);
            walker.walk_type(&cast.ty)
        }
        Expr::Struct(literal) => {
            walker.path(literal.qself.as_ref(), &literal.path, Namespace::Type);
            let named = match walker.type_of_path(&literal.path, literal.path.segments.len()) {
                named @ Type::Adt(..) if literal.qself.is_none() => named,
                _ => Type::Unknown,
            };
            for field in &literal.fields {
                if !walker.is_disabled(&field.attrs, field) {
                    let declared = types::field(
                        sema,
                        std::slice::from_ref(&named),
                        walker.field_name(&field.member),
                    );
                    walk_expecting(walker, &field.expr, &declared);
                }
            }
            literal.rest.iter().for_each(|rest| drop(walk_expecting(walker, rest, &named)));
            named
        }
        Expr::Tuple(tuple) => {
            let is_settled = !walker.has_attribute_inside(tuple.paren_token.span.open());
            let wanted = match expected {
                Type::Std(StdKind::Tuple, parts) if is_settled => &parts[..],
                _ => &[],
            };
            let of_part = |(index, part)| {
                walk_expecting(walker, part, &Type::Var(index).given(wanted)).or_unknown()
            };
            let parts = tuple.elems.iter().enumerate().map(of_part).collect();
            if is_settled { Type::std(StdKind::Tuple, parts) } else { Type::among(&parts) }
        }
        Expr::Array(array) => {
            let element = Type::join_all(array.elems.iter().map(|element| walk(walker, element)));
            Type::std(StdKind::Slice, vec![element.or_unknown()])
        }
        Expr::Repeat(array) => {
            let element = walk(walker, &array.expr).or_unknown();
            walk(walker, &array.len);
            Type::std(StdKind::Slice, vec![element])
        }
        Expr::Range(range) => {
            let ends: Vec<Type> =
                range.start.iter().chain(&range.end).map(|end| walk(walker, end)).collect();
            // Both ends have one type, so either may tell it.
            let integer = ends
                .iter()
                .filter(|end| matches!(end, Type::Integer(_)))
                .max_by_key(|end| **end != Type::INTEGER);
            let of = match integer {
                Some(integer) => integer.clone(),
                None if ends.is_empty() => Type::INTEGER,
                None => Type::join_all(ends).or_unknown(),
            };
            Type::std(StdKind::Range, vec![of])
        }
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
            let of = walk_expecting(walker, value, &walker.returned.clone());
            walker.returns = std::mem::take(&mut walker.returns).join(of);
            Type::Never
        }
        Expr::Async(_) | Expr::TryBlock(_) => {
            let outer = std::mem::take(&mut walker.returned);
            visit::visit_expr(walker, expr);
            walker.returned = outer;
            Type::Unknown
        }
        Expr::Verbatim(tokens) => {
            walker.scan(tokens);
            Type::Unknown
        }
        _ => {
            visit::visit_expr(walker, expr);
            match expr {
                Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => Type::Never,
                _ => Type::Unknown,
            }
        }
    }
}

/// syn is given stand-ins for literals, so this reads the token.
fn of_literal(walker: &Walker, literal: &Lit) -> Type {
    let (tokens, index) = (walker.tokens(), parse::index_of(literal.span()));
    let text = tokens.at(index + usize::from(tokens.at(index) == "-"));
    match text.as_bytes() {
        [b'0'..=b'9', ..] => std_types::of_number(text),
        [b'b', b'\'', ..] => Type::INTEGER,
        [b'b', ..] => Type::Std(StdKind::Slice, vec![Type::INTEGER]),
        [b'c', ..] => Type::FOREIGN,
        _ => Type::PLAIN,
    }
}
