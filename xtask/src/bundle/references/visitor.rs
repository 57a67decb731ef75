//! Takes the walker through items, signatures, types and bounds.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Pat};

use super::macro_calls::{self, ExpansionKind};
use super::walker::Walker;
use super::{SelfType, expressions, patterns, proc_macros, statements, trait_uses};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::DefKind;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::bundle::types::{Header, Type};
use crate::syntax::{Symbol, Tokens, parse};

impl<'a> Visit<'a> for Walker<'_> {
    fn visit_block(&mut self, block: &'a Block) {
        statements::block(self, block, &Type::Unknown);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        in_header(self, false, |walker| drop(expressions::walk(walker, expr)));
    }

    fn visit_pat(&mut self, pattern: &'a Pat) {
        patterns::walk(self, pattern, Type::Unknown);
    }

    fn visit_fn_arg(&mut self, argument: &'a syn::FnArg) {
        match argument {
            syn::FnArg::Receiver(own) => {
                let of = match &own.kind {
                    syn::ReceiverKind::Typed(_, of) => self.walk_type(of),
                    _ => self.seen_from_inside(self.lower().self_type()),
                };
                self.declare(Symbol::new("self"), of, false);
            }
            syn::FnArg::Typed(own) => {
                let (known, of) = (self.locals.count(), self.walk_type(&own.ty));
                patterns::walk(self, &own.pat, of);
                if !own.attrs.is_empty() {
                    self.locals.doubt_from(known);
                }
            }
        }
    }

    fn visit_signature(&mut self, signature: &'a syn::Signature) {
        // An error that `main` returns is printed.
        if signature.ident == "main" && matches!(signature.output, syn::ReturnType::Type(..)) {
            trait_uses::of_any_type(&mut self.recorder, &["Debug"]);
        }
        visit::visit_signature(self, signature);
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        walk_function(self, &function.attrs, &function.sig, &function.block, false);
    }

    fn visit_impl_item_fn(&mut self, method: &'a syn::ImplItemFn) {
        let header = self.map.owner(self.id).and_then(|id| Header::of(self.recorder.sema, id));
        let is_of_trait = header.is_some_and(|header| !header.is_inherent);
        walk_function(self, &method.attrs, &method.sig, &method.block, is_of_trait);
    }

    fn visit_trait_item_fn(&mut self, method: &'a syn::TraitItemFn) {
        match &method.default {
            Some(body) => walk_function(self, &method.attrs, &method.sig, body, false),
            None => visit::visit_trait_item_fn(self, method),
        }
    }

    fn visit_item_impl(&mut self, header: &'a syn::ItemImpl) {
        in_header(self, true, |walker| visit::visit_item_impl(walker, header));
    }

    fn visit_item_trait(&mut self, header: &'a syn::ItemTrait) {
        header.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_generics(&header.generics);
        for bound in &header.supertraits {
            in_header(self, true, |walker| walker.visit_type_param_bound(bound));
        }
    }

    fn visit_type(&mut self, of: &'a syn::Type) {
        in_header(self, false, |walker| match of {
            syn::Type::Path(path) => type_path(walker, path),
            syn::Type::TraitObject(object) => {
                if object.dyn_token.is_none() {
                    note_bare_trait(walker, object);
                }
                visit::visit_type_trait_object(walker, object);
            }
            syn::Type::Macro(call) => {
                drop(macro_calls::walk(walker, &call.mac, ExpansionKind::Type))
            }
            syn::Type::Verbatim(tokens) => walker.scan(tokens),
            _ => visit::visit_type(walker, of),
        });
    }

    fn visit_generic_argument(&mut self, argument: &'a syn::GenericArgument) {
        use syn::GenericArgument::{AssocConst, AssocType, Constraint, Type};
        in_header(self, false, |walker| visit::visit_generic_argument(walker, argument));
        match argument {
            // In `Array<SIZE>`, a constant is written just as a type is.
            Type(given) => {
                if let syn::Type::Path(syn::TypePath { qself: None, path, .. }) =
                    parse::ungrouped(given)
                {
                    let path = parse::path_of(self.tokens(), path);
                    self.recorder.path(&path, Namespace::Value, path.span);
                }
            }
            AssocType(syn::AssocType { ident, .. })
            | AssocConst(syn::AssocConst { ident, .. })
            | Constraint(syn::Constraint { ident, .. }) => {
                let name = parse::name_of(self.tokens(), ident);
                let span = self.span(ident.span());
                self.recorder.members(SelfType::Param, &[name], Namespace::Type, span);
            }
            _ => {}
        }
    }

    /// Reached only for traits: in bounds, and in the header of an impl.
    fn visit_path(&mut self, path: &'a syn::Path) {
        self.path(None, path, Namespace::Type);
        if !self.is_in_header {
            let written = parse::path_of(self.tokens(), path);
            trait_uses::named(&mut self.recorder, &written);
        }
    }

    fn visit_generics(&mut self, generics: &'a syn::Generics) {
        let names = generics
            .type_params()
            .map(|it| &it.ident)
            .chain(generics.const_params().map(|it| &it.ident));
        let tokens = self.tokens();
        self.recorder.generics.extend(names.map(|name| parse::name_of(tokens, name)));
        visit::visit_generics(self, generics);
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_field(&mut self, field: &'a syn::Field) {
        if !self.is_disabled(&field.attrs, field) {
            visit::visit_field(self, field);
        }
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        if !self.is_disabled(&variant.attrs, variant) {
            visit::visit_variant(self, variant);
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        macro_calls::walk(self, call, ExpansionKind::Statements);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        // In a macro's rules, `#[doc = title!()]` stays, and so needs its macro.
        if let syn::Meta::NameValue(pair) = &attribute.meta
            && (self.recorder.is_in_expansion || self.recorder.krate() == CrateId::SOLUTION)
        {
            self.visit_expr(&pair.value);
        }
        let (tokens, hash) = (self.tokens(), parse::index_of(attribute.pound_token.span));
        let end = tokens.after(parse::index_of(attribute.bracket_token.span.open()));
        proc_macros::attribute(&mut self.recorder, &tokens[hash..end]);
    }
}

fn in_header(walker: &mut Walker, is_in_header: bool, walk: impl FnOnce(&mut Walker)) {
    let outer = std::mem::replace(&mut walker.is_in_header, is_in_header);
    walk(walker);
    walker.is_in_header = outer;
}

/// The bounds of a function that `is_of_trait` ask for no more than the trait's declaration does.
fn walk_function(
    walker: &mut Walker,
    attributes: &[Attribute],
    signature: &syn::Signature,
    body: &Block,
    is_of_trait: bool,
) {
    attributes.iter().for_each(|attribute| walker.visit_attribute(attribute));
    in_header(walker, is_of_trait, |walker| walker.visit_signature(signature));
    let returned = walker.seen_from_inside(walker.lower().returned(&signature.output));
    walker.returned = returned.clone();
    statements::block(walker, body, &returned);
}

fn type_path(walker: &mut Walker, path: &syn::TypePath) {
    let results = walker.path(path.qself.as_ref(), &path.path, Namespace::Type);
    if path.qself.is_none() && is_trait(walker, &path.path, &results) {
        note_bare_trait(walker, path);
        let written = parse::path_of(walker.tokens(), &path.path);
        trait_uses::named(&mut walker.recorder, &written);
    }
}

fn is_trait(walker: &Walker, path: &syn::Path, results: &[Res]) -> bool {
    match results {
        [Res::Def(id)] => matches!(walker.map[*id].kind, DefKind::Trait),
        [Res::Std(path)] => std_library::is_trait(path),
        [] => path.segments.len() == 1 && path.segments[0].ident == "Iterator",
        _ => false,
    }
}

fn note_bare_trait(walker: &mut Walker, syntax: &impl Spanned) {
    let start = walker.span(syntax.span());
    walker.recorder.found.notes.bare_traits.push(start);
}
