//! Finds the newer syntax that takes a parser to tell from the old.

mod const_arguments;
mod macros;
mod temporaries;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Pat};

use super::{Finding, LAST_KNOWN};
use crate::syntax::{Lexed, Token, Tokens, parse};
use const_arguments::ConstParameters;
pub use temporaries::Borrow;

#[derive(Default)]
pub struct NewerSyntax {
    pub findings: Vec<Finding>,
    /// Those that may need a newer rule to keep their temporary alive.
    pub borrows: Vec<Borrow>,
}

/// Fails with the offset at which syn gave up. It has to run on a large stack.
pub fn read(code: &Lexed) -> Result<NewerSyntax, usize> {
    let file = parse::parse(code, <syn::File as syn::parse::Parse>::parse)
        .map_err(|error| code.bytes(parse::index_of_error(code, &error)).start)?;
    let (parameters, mut syntax) = (&ConstParameters::of(&file), NewerSyntax::default());
    let found = &mut syntax;
    SyntaxFinder { code, tokens: code, parameters, found, is_unsafe: false, is_in_macro: false }
        .visit_file(&file);
    Ok(syntax)
}

struct SyntaxFinder<'f> {
    code: &'f Lexed,
    /// What was parsed: all of `code`, or a part of a macro.
    tokens: &'f [Token],
    parameters: &'f ConstParameters,
    found: &'f mut NewerSyntax,
    is_unsafe: bool,
    /// What was parsed may then be a fragment, or only look like Rust.
    is_in_macro: bool,
}

impl SyntaxFinder<'_> {
    /// The index in the bundle of the parsed token at `index`.
    fn origin(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(0, |token| token.span().start)
    }

    fn bytes(&self, index: usize) -> std::ops::Range<usize> {
        self.code.bytes(self.origin(index))
    }

    fn add(&mut self, node: &impl Spanned, what: &str, since: u32) {
        let at = self.bytes(parse::index_of(node.span())).start;
        self.found.findings.push(Finding::new(at, what, since));
    }

    /// syn also reads what was unstable in the last release that ladle knows.
    fn add_later(&mut self, node: &impl Spanned, what: &str) {
        if !self.is_in_macro {
            self.add(node, what, LAST_KNOWN + 1);
        }
    }

    fn condition(&mut self, condition: &Expr) {
        if let (Expr::Binary(_), Some(binding)) = (condition, binding_in(condition)) {
            self.add(&binding.let_token, "`let` beside `&&` in a condition", 88);
        }
    }

    fn guard(&mut self, guard: &Expr) {
        if let Some(binding) = binding_in(guard) {
            self.add(&binding.let_token, "an `if let` guard", 95);
        }
    }

    /// `Ok(value)` alone covers a `Result<T, Infallible>`.
    fn exhaustive<'p>(&mut self, mut patterns: impl Iterator<Item = &'p Pat> + Clone) {
        let Some(first) = patterns.clone().next().filter(|_| !self.is_in_macro) else { return };
        let variant = |pattern: &Pat| match pattern {
            Pat::TupleStruct(it) => it.path.get_ident().map(ToString::to_string),
            Pat::Ident(it) => Some(it.ident.to_string()),
            _ => None,
        };
        let only = variant(first).filter(|name| matches!(&name[..], "Ok" | "Err" | "None"));
        if only.is_some() && patterns.all(|pattern| variant(pattern) == only) {
            self.add(first, "leaving out a variant that cannot exist", 82);
        }
    }

    /// The place of a `&raw` or an `addr_of!`.
    fn address(&mut self, place: &Expr) {
        let code = self.code;
        let name = |ident: &syn::Ident| self.tokens.at(parse::index_of(ident.span()));
        let mut indices = 0..code.tokens.len();
        let (what, since) = match place {
            _ if self.is_unsafe => return,
            Expr::Unary(_) => ("the address of a dereference outside `unsafe`", 84),
            Expr::Path(it) => {
                let Some(name) = it.path.get_ident().map(name) else { return };
                if !indices.any(|index| code.reads(index, &["static", "mut", name])) {
                    return;
                }
                ("the address of a `static mut` outside `unsafe`", 82)
            }
            Expr::Field(syn::ExprField { member: syn::Member::Named(field), .. }) => {
                let unions = indices.filter(|&it| code.at(it) == "union" && code.at(it + 2) == "{");
                if !unions.flat_map(|it| code.inside(it + 2)).any(|it| code.at(it) == name(field)) {
                    return;
                }
                ("the address of a union's field outside `unsafe`", 92)
            }
            _ => return,
        };
        self.add(place, what, since);
    }

    fn function(&mut self, attributes: &[syn::Attribute], signature: &syn::Signature) {
        let enables = attributes.iter().find(|it| it.path().is_ident("target_feature"));
        if let Some(attribute) = enables
            && !is_unsafe(signature)
        {
            self.add(attribute, "`#[target_feature]` on a safe function", 86);
        }
        if let Some(variadic) = &signature.variadic {
            self.add_later(variadic, "defining a function with `...`");
        }
    }

    fn in_scope(&mut self, is_unsafe: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_unsafe, is_unsafe);
        visit(self);
        self.is_unsafe = outer;
    }
}

fn is_unsafe(signature: &syn::Signature) -> bool {
    matches!(signature.safety, syn::Safety::Unsafe(_))
}

/// A `let` that is the condition, or one of its operands of `&&`.
fn binding_in(condition: &Expr) -> Option<&syn::ExprLet> {
    match condition {
        Expr::Let(binding) => Some(binding),
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            binding_in(&both.left).or_else(|| binding_in(&both.right))
        }
        _ => None,
    }
}

impl Visit<'_> for SyntaxFinder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Const(block) => self.add(&block.const_token, "a `const { … }` block", 79),
            Expr::If(it) => self.condition(&it.cond),
            Expr::While(it) => self.condition(&it.cond),
            Expr::Match(it) => {
                self.exhaustive(it.arms.iter().map(|arm| parse::pattern_and_guard(arm).0))
            }
            Expr::Unsafe(_) => return self.in_scope(true, |this| visit::visit_expr(this, expr)),
            Expr::RawAddr(it) => self.address(&it.expr),
            Expr::TryBlock(it) => self.add_later(&it.try_token, "a `try` block"),
            Expr::Yield(it) => self.add_later(&it.yield_token, "`yield`"),
            Expr::Closure(it) if it.lifetimes.is_some() || it.constness.is_some() => {
                self.add_later(it, "this kind of closure");
            }
            Expr::Verbatim(tokens) if !tokens.is_empty() => self.add_later(tokens, "this syntax"),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        if let (_, Some(guard)) = parse::pattern_and_guard(arm) {
            self.guard(guard);
        }
        visit::visit_arm(self, arm);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(value) = &local.init {
            if value.diverge.is_none() {
                let pattern =
                    if let Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
                self.exhaustive([pattern].into_iter());
            }
            self.extending(&value.expr, None);
        }
        visit::visit_local(self, local);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Range(syn::PatRange {
                limits: syn::RangeLimits::HalfOpen(dots),
                end: Some(_),
                ..
            }) => {
                self.add(dots, "a pattern `a..b`", 80);
            }
            Pat::Verbatim(tokens) => self.add_later(tokens, "this pattern"),
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_angle_bracketed_generic_arguments(
        &mut self,
        list: &syn::AngleBracketedGenericArguments,
    ) {
        let mut bounded = Vec::new();
        for argument in &list.args {
            let name = match argument {
                syn::GenericArgument::Constraint(bound) => {
                    self.add(&bound.ident, "a bound on an associated type, in `<…>`,", 79);
                    &bound.ident
                }
                syn::GenericArgument::AssocType(binding) => &binding.ident,
                _ => continue,
            };
            if bounded.contains(&name) {
                self.add(name, "a second bound on one associated type", 92);
            }
            bounded.push(name);
        }
        visit::visit_angle_bracketed_generic_arguments(self, list);
    }

    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        if let syn::PathArguments::AngleBracketed(arguments) = &segment.arguments {
            self.inferred_constants(&segment.ident, arguments);
        }
        visit::visit_path_segment(self, segment);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        call.turbofish.iter().for_each(|it| self.inferred_constants(&call.method, it));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(it) => {
                self.function(&it.attrs, &it.sig);

                return self.in_scope(is_unsafe(&it.sig), |this| visit::visit_item(this, item));
            }
            syn::Item::Const(it) => self.extending(&it.expr, None),
            syn::Item::Static(it) => self.extending(&it.expr, None),
            syn::Item::TraitAlias(it) => self.add_later(&it.ident, "an alias of a trait"),
            syn::Item::Impl(it) => {
                if let Some(not) = &it.modifiers.polarity {
                    self.add_later(not, "a negative impl");
                }
            }
            syn::Item::Type(it) if matches!(*it.ty, syn::Type::ImplTrait(_)) => {
                self.add_later(&it.ty, "`impl` in a type alias");
            }
            syn::Item::Verbatim(tokens) => self.add_later(tokens, "this item"),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        match item {
            syn::ImplItem::Fn(it) => {
                self.function(&it.attrs, &it.sig);

                return self
                    .in_scope(is_unsafe(&it.sig), |this| visit::visit_impl_item(this, item));
            }
            syn::ImplItem::Type(it) if matches!(it.ty, syn::Type::ImplTrait(_)) => {
                self.add_later(&it.ty, "`impl` in an associated type");
            }
            syn::ImplItem::Verbatim(tokens) => self.add_later(tokens, "this item"),
            _ => {}
        }
        visit::visit_impl_item(self, item);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if let Some((equals, _)) = &field.default {
            self.add_later(equals, "this syntax");
        }
        visit::visit_field(self, field);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        let mut result = parse::range_of(&function.sig.output);
        if result.any(|index| self.tokens.reads(index, &["use", "<"])) {
            self.add(&function.sig.output, "a `use<…>` bound in a trait", 87);
        }

        self.in_scope(is_unsafe(&function.sig), |this| visit::visit_trait_item_fn(this, function));
    }

    fn visit_return_type(&mut self, result: &syn::ReturnType) {
        if !matches!(result, syn::ReturnType::Type(_, of) if matches!(**of, syn::Type::Never(_))) {
            visit::visit_return_type(self, result);
        }
    }

    fn visit_type_never(&mut self, never: &syn::TypeNever) {
        self.add_later(never, "the type `!`");
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let outer = std::mem::replace(&mut self.is_in_macro, true);
        self.macro_call(call);
        self.is_in_macro = outer;
    }
}
