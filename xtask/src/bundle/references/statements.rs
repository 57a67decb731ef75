//! Walks blocks and statements, and tells variables their types.

use syn::visit::Visit;
use syn::{Block, Expr, Stmt};

use super::macro_calls::{self, ExpansionKind};
use super::walker::Walker;
use super::{expressions, patterns};
use crate::bundle::types::{StdKind, Type};
use crate::syntax::parse;

pub fn block(walker: &mut Walker, block: &Block, expected: &Type) -> Type {
    let open = walker.code.start + parse::index_of(block.brace_token.span.open());
    walker.scoped(|walker| {
        if let Some(&scope) = walker.map.blocks.get(&(walker.code.buffer, open)) {
            walker.recorder.position.scope = scope;
        }
        list(walker, &block.stmts, expected)
    })
}

/// Gives the type of the last statement. The variables stay in scope.
pub fn list(walker: &mut Walker, statements: &[Stmt], expected: &Type) -> Type {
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
                    let of = expressions::walk_expecting(walker, &init.expr, &stated);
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
                expressions::walk_expecting(walker, expr, expected)
            }
            Stmt::Expr(expr, semicolon) => match expressions::walk(walker, expr) {
                of if semicolon.is_none() || of == Type::Never => of,
                _ => Type::UNIT,
            },
            // Where the call ends an expansion, the compiler may ignore its semicolon.
            Stmt::Macro(call) => {
                match macro_calls::walk(walker, &call.mac, ExpansionKind::Statements) {
                    of if call.semi_token.is_none() || of == Type::Never => of,
                    of => of.join(Type::UNIT),
                }
            }
            // An item in a block is a definition of its own, and is walked if it is live.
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

/// Tells the variables in `a = …` or `(a, b) = …` what they get.
pub fn assign(walker: &mut Walker, place: &Expr, of: Type) {
    match (place, &of) {
        (Expr::Path(variable), _) => {
            let path = parse::path_of(walker.tokens(), &variable.path);
            if let Some(name) = path.bare()
                && walker.variable(name, path.span).is_some_and(|variable| variable.is_certain)
            {
                walker.locals.assign(name, of);
            }
        }
        (Expr::Tuple(places), Type::Std(StdKind::Tuple, parts))
            if places.elems.len() == parts.len() =>
        {
            for (place, part) in places.elems.iter().zip(parts) {
                assign(walker, place, part.clone());
            }
        }
        _ => {}
    }
}
