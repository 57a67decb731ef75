//! Walks statements and expressions, and works out their types on the way.

use syn::visit::{self, Visit};
use syn::{Block, Expr, Lit, Stmt, UnOp};

use super::macro_calls::{self, Fragment};
use super::value_paths::ValuePath;
use super::walker::Walker;
use super::{calls, patterns, trait_uses};
use crate::bundle::resolve::Namespace;
use crate::bundle::syntax::{Symbol, Tokens, parse};
use crate::bundle::types::methods::deref_steps;
use crate::bundle::types::{self, Kind, TraitId, TraitUse, Type, operators, reachable, std_types};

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
            walker.scoped(|walker| macro_calls::walk(walker, &call.mac, Fragment::Statements))
        }
        // `&x` may be coerced to a `&dyn Trait`, which says nothing of `x`.
        Expr::Reference(borrow) if expected.may_be_param() => walk(walker, &borrow.expr),
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. }) => {
            walk_expecting(walker, expr, expected)
        }
        Expr::Unary(_) | Expr::Binary(_) | Expr::Index(_) | Expr::Try(_) => operator(walker, expr),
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

pub fn block(walker: &mut Walker, block: &Block, expected: &Type) -> Type {
    let open = walker.code.start + parse::index_of(block.brace_token.span.open());
    walker.scoped(|walker| {
        if let Some(&scope) = walker.map.blocks.get(&(walker.code.buffer, open)) {
            walker.recorder.position.scope = scope;
        }
        statements(walker, &block.stmts, expected)
    })
}

/// Gives the type of the last statement. The variables stay in scope.
pub fn statements(walker: &mut Walker, statements: &[Stmt], expected: &Type) -> Type {
    let mut last = Type::UNIT;
    for (index, statement) in statements.iter().enumerate() {
        let attributes = parse::attributes_of(statement);
        if walker.is_disabled(attributes, statement) {
            continue;
        }
        let known = walker.locals.count();
        let own = match statement {
            Stmt::Local(local) => {
                let of = local.init.as_ref().map_or(Type::Unknown, |init| {
                    let stated = match (&local.pat, &*init.expr) {
                        (syn::Pat::Type(stated), Expr::Call(_) | Expr::MethodCall(_)) => {
                            walker.type_of(&stated.ty)
                        }
                        _ => Type::Unknown,
                    };
                    let of = walk_expecting(walker, &init.expr, &stated);
                    init.diverge.iter().for_each(|(_, otherwise)| walker.visit_expr(otherwise));
                    of
                });
                patterns::walk(walker, &local.pat, of);
                if local.init.is_none() && !matches!(local.pat, syn::Pat::Type(_)) {
                    walker.locals.empty_from(known);
                }
                Type::UNIT
            }
            Stmt::Expr(expr, None) if index + 1 == statements.len() => {
                walk_expecting(walker, expr, expected)
            }
            Stmt::Expr(expr, semicolon) => match walk(walker, expr) {
                of if semicolon.is_none() || of == Type::Never => of,
                _ => Type::UNIT,
            },
            // Where the call ends an expansion, the compiler may ignore its semicolon.
            Stmt::Macro(call) => match macro_calls::walk(walker, &call.mac, Fragment::Statements) {
                of if call.semi_token.is_none() || of == Type::Never => of,
                of => of.join(Type::UNIT),
            },
            // It is a definition of its own.
            Stmt::Item(_) => continue,
        };
        // Under a `cfg`, the statement may not be there.
        if attributes.is_empty() {
            last = own;
        } else {
            walker.locals.doubt_from(known);
            last = last.join(own);
        }
    }
    last
}

/// A closure counts as made of what it returns. `parameter` stands for each that has no stated type.
pub fn closure(walker: &mut Walker, closure: &syn::ExprClosure, parameter: &Type) -> Type {
    walker.scoped(|walker| {
        closure.inputs.iter().for_each(|input| patterns::walk(walker, input, parameter.clone()));
        let stated = match &closure.output {
            syn::ReturnType::Type(_, of) => Some(walker.walk_type(of)),
            syn::ReturnType::Default => None,
        };
        let outer = std::mem::replace(&mut walker.returned, stated.clone().unwrap_or_default());
        let body = walk(walker, &closure.body);
        walker.returned = outer;
        stated.unwrap_or(body).or_unknown().loosened()
    })
}

fn operator(walker: &mut Walker, expr: &Expr) -> Type {
    let sema = walker.recorder.sema;
    let apply = |walker: &mut Walker, name, operands: Vec<Type>| {
        let result = operators::result(sema, name, &operands).or_unknown();
        trait_uses::of_std(&mut walker.recorder, name, operands);
        result
    };
    match expr {
        Expr::Unary(unary) => {
            let operand = walk(walker, &unary.expr);
            match (&unary.op, &operand) {
                (UnOp::Neg(_), _) => apply(walker, "Neg", vec![operand]),
                (UnOp::Not(_), _) => apply(walker, "Not", vec![operand]),
                // It may be a reference to the pointer.
                (_, Type::Std(Kind::Pointer, _)) => operand.loosened(),
                _ => Type::join_all(deref_steps(sema, &operand)),
            }
        }
        Expr::Binary(binary) => {
            let (left, right) = (walk(walker, &binary.left), walk(walker, &binary.right));
            let Some(name) = operators::trait_of(&binary.op) else { return Type::PLAIN };
            let right = trait_uses::right_operand(&walker.recorder, &right);
            apply(walker, name, vec![left, right])
        }
        Expr::Index(indexed) => {
            let (base, index) = (walk(walker, &indexed.expr), walk(walker, &indexed.index));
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
            let (value, error) = match walk(walker, &attempt.expr) {
                Type::Std(Kind::Option, inner) => return Type::Var(0).given(&inner),
                Type::Std(Kind::Result, inner) => {
                    (Type::Var(0).given(&inner), Type::Var(1).given(&inner))
                }
                other => (other.loosened(), other.loosened()),
            };
            let target = match &walker.returned {
                Type::Std(Kind::Option, _) => return value,
                Type::Std(Kind::Result, inner) => Type::Var(1).given(inner),
                _ => Type::Unknown,
            };
            trait_uses::of_std(&mut walker.recorder, "From", vec![target, error]);
            value
        }
        _ => Type::Unknown,
    }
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
                block(walker, &choice.then_branch, expected)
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
                        patterns::walk(walker, &arm.pat, of.clone());
                        arm.guard.iter().for_each(|(_, guard)| walker.visit_expr(guard));
                        walk_expecting(walker, &arm.body, expected)
                    }));
                }
            }
            result
        }
        Expr::ForLoop(each) => {
            let all = walk(walker, &each.expr);
            let item = match &all {
                Type::Std(Kind::Slice | Kind::Range, element) => Type::Var(0).given(element),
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
        | Expr::Const(syn::ExprConst { block: inner, .. }) => block(walker, inner, expected),
        Expr::Closure(own) => closure(walker, own, &Type::Unknown),
        Expr::Field(access) => {
            let steps = deref_steps(sema, &walk(walker, &access.base));
            types::field(sema, &steps, walker.field_name(&access.member))
        }
        Expr::Assign(assignment) => {
            let place = walk(walker, &assignment.left);
            let of = walk_expecting(walker, &assignment.right, &place);
            assign(walker, &assignment.left, of);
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
                Type::Std(Kind::Tuple, parts) if is_settled => &parts[..],
                _ => &[],
            };
            let of_part = |(index, part)| {
                walk_expecting(walker, part, &Type::Var(index).given(wanted)).or_unknown()
            };
            let parts = tuple.elems.iter().enumerate().map(of_part).collect();
            if is_settled { Type::std(Kind::Tuple, parts) } else { Type::among(&parts) }
        }
        Expr::Array(array) => {
            let element = Type::join_all(array.elems.iter().map(|element| walk(walker, element)));
            Type::std(Kind::Slice, vec![element.or_unknown()])
        }
        Expr::Repeat(array) => {
            let element = walk(walker, &array.expr).or_unknown();
            walk(walker, &array.len);
            Type::std(Kind::Slice, vec![element])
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
            Type::std(Kind::Range, vec![of])
        }
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
            walk_expecting(walker, value, &walker.returned.clone());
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

/// Tells the variables in `a = …` or `(a, b) = …` what they get.
fn assign(walker: &mut Walker, place: &Expr, of: Type) {
    match (place, &of) {
        (Expr::Path(variable), _) => {
            let path = parse::path_of(walker.tokens(), &variable.path);
            if let Some(name) = path.bare().filter(|_| !walker.is_from_a_macro(path.span)) {
                walker.charge_for_locals();
                walker.locals.assign(name, of);
            }
        }
        (Expr::Tuple(places), Type::Std(Kind::Tuple, parts))
            if places.elems.len() == parts.len() =>
        {
            for (place, part) in places.elems.iter().zip(parts) {
                assign(walker, place, part.clone());
            }
        }
        _ => {}
    }
}

/// syn is given stand-ins for literals, so this reads the token.
fn of_literal(walker: &Walker, literal: &Lit) -> Type {
    let (tokens, index) = (walker.tokens(), parse::index_of(literal.span()));
    let text = tokens.at(index + usize::from(tokens.at(index) == "-"));
    match text.as_bytes() {
        [b'0'..=b'9', ..] => std_types::of_number(text),
        [b'b', b'\'', ..] => Type::INTEGER,
        [b'b', ..] => Type::Std(Kind::Slice, vec![Type::INTEGER]),
        [b'c', ..] => Type::FOREIGN,
        _ => Type::PLAIN,
    }
}
