//! Warns where editions drop a value at different times, and a bundled `Drop` could tell.

use proc_macro2::Span;
use rustc_hash::FxHashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ImplItem, Item, Stmt, Type};

use super::Marker;
use super::heads::Head;
use crate::bundle::tree::{NodeId, Route, Syntax};

impl Marker<'_, '_> {
    pub(super) fn drop_warnings(&self) -> Vec<String> {
        let tree = &*self.tree;
        let mut live: Vec<NodeId> = self.marks.live.keys().copied().collect();
        live.sort_unstable();
        let is_drop = |header: &syn::ItemImpl| {
            header.trait_.iter().any(|(_, path, _)| Route::of(path).last() == "Drop")
        };
        let mut makers = FxHashSet::default();
        for id in live
            .iter()
            .filter(|&&id| matches!(tree.item(id), Some(Item::Impl(header)) if is_drop(header)))
        {
            if let Head::Bundled(types) = &self.heads[id] {
                makers.extend(types.iter().map(|&id| tree[id].name.clone()));
            }
        }
        let functions = live.iter().filter_map(|&id| match tree[id].syntax.as_deref()? {
            Syntax::Item(Item::Fn(function)) => Some((id, &function.sig, &*function.block)),
            Syntax::ImplItem(ImplItem::Fn(method)) => Some((id, &method.sig, &method.block)),
            _ => None,
        });
        for (_, signature, _) in functions.clone() {
            if let syn::ReturnType::Type(_, made) = &signature.output
                && matches!(&**made, Type::Path(made) if makers.contains(Route::of(&made.path).last()))
            {
                makers.insert(signature.ident.to_string());
            }
        }
        let warning = |(id, _, body): (NodeId, _, _)| {
            let (own, target) =
                (tree.krate(tree[id].position.scope).edition.0, tree.sources.edition.0);
            let [closures, temporaries] =
                [2021, 2024].map(|edition| (own >= edition) != (target >= edition));
            let mut search =
                Drops { makers: &makers, temporaries, closures, holders: Vec::new(), found: None };
            if !makers.is_empty() && (closures || temporaries) {
                search.visit_block(body);
            }
            Some(format!(
                "{}: this is edition {own}, and the bundle's edition {target} drops a value here at \
                 another time; bind it with `let`, and drop it where you mean to",
                tree.sources.spot(search.found?)?.place()
            ))
        };
        functions.filter_map(warning).collect()
    }
}

/// Looks for a temporary in an `if let` or at a block's end, and a closure that takes one field
/// of a variable.
struct Drops<'m> {
    /// The names of the types that have a `Drop`, and of the functions that return one.
    makers: &'m FxHashSet<String>,
    temporaries: bool,
    closures: bool,
    /// The variables that were given such a value.
    holders: Vec<&'m syn::Ident>,
    found: Option<Span>,
}

impl Drops<'_> {
    fn makes(&self, expr: &Expr) -> bool {
        let names = |path: &syn::Path| {
            path.segments.iter().any(|part| self.makers.contains(&part.ident.to_string()))
        };
        match expr {
            Expr::Call(call) => self.makes(&call.func),
            Expr::MethodCall(call) => self.makers.contains(&call.method.to_string()),
            Expr::Path(path) => names(&path.path),
            Expr::Struct(literal) => {
                names(&literal.path) || literal.fields.iter().any(|field| self.makes(&field.expr))
            }
            Expr::Tuple(tuple) => tuple.elems.iter().any(|part| self.makes(part)),
            Expr::Paren(inner) => self.makes(&inner.expr),
            _ => false,
        }
    }

    fn has_temporary(&self, expr: &Expr) -> bool {
        let uses = |part: &Expr| self.makes(part) || self.has_temporary(part);
        match expr {
            Expr::MethodCall(call) => {
                uses(&call.receiver) || call.args.iter().any(|part| self.has_temporary(part))
            }
            Expr::Call(call) => call.args.iter().any(|part| self.has_temporary(part)),
            Expr::Field(field) => uses(&field.base),
            Expr::Reference(reference) => uses(&reference.expr),
            Expr::Unary(operation) => uses(&operation.expr),
            Expr::Binary(operation) => {
                self.has_temporary(&operation.left) || self.has_temporary(&operation.right)
            }
            Expr::Match(choice) => uses(&choice.expr),
            Expr::Let(test) => uses(&test.expr),
            _ => false,
        }
    }
}

impl<'m> Visit<'m> for Drops<'m> {
    fn visit_expr_if(&mut self, choice: &'m syn::ExprIf) {
        let is_test = matches!(*choice.cond, Expr::Let(_)) && choice.else_branch.is_some();
        if self.temporaries && is_test && self.has_temporary(&choice.cond) {
            self.found = Some(choice.if_token.span);
        }
        visit::visit_expr_if(self, choice);
    }

    fn visit_block(&mut self, block: &'m syn::Block) {
        let known = self.holders.len();
        visit::visit_block(self, block);
        if let Some(Stmt::Expr(last, None)) = block.stmts.last()
            && self.temporaries
            && self.holders.len() > known
            && self.has_temporary(last)
        {
            self.found = Some(last.span());
        }
        self.holders.truncate(known);
    }

    fn visit_local(&mut self, local: &'m syn::Local) {
        visit::visit_local(self, local);
        if let (syn::Pat::Ident(name), Some(init)) = (&local.pat, &local.init)
            && self.makes(&init.expr)
        {
            self.holders.push(&name.ident);
        }
    }

    fn visit_expr_closure(&mut self, closure: &'m syn::ExprClosure) {
        struct Fields<'h>(&'h [&'h syn::Ident], bool);
        impl Visit<'_> for Fields<'_> {
            fn visit_expr_field(&mut self, field: &syn::ExprField) {
                self.1 |= matches!(&*field.base, Expr::Path(base) if self.0.iter().any(|name| base.path.is_ident(*name)));
                visit::visit_expr_field(self, field);
            }
        }
        let mut fields = Fields(&self.holders, false);
        fields.visit_expr(&closure.body);
        if self.closures && fields.1 {
            self.found = Some(closure.or1_token.span);
        }
        visit::visit_expr_closure(self, closure);
    }
}
