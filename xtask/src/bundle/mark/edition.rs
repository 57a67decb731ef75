//! Mends the differences between editions that show only once names are resolved. Spelling is
//! mended earlier, in `source::spelling`.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ImplItem, Item, Type, TypeParamBound};

use super::{Change, Marker, headers, standard};
use crate::bundle::tree::{Kind, NodeId, Syntax, Target};

impl Marker<'_, '_> {
    /// Whether the token at `span` was written before `edition`, for a bundle that is not.
    fn enters(&self, edition: u16, span: Span) -> bool {
        let sources = self.tree.sources;
        let is_older = |krate: usize| sources.graph.crates[krate].edition.0 < edition;
        sources.edition.0 >= edition
            && sources.spot(span).is_some_and(|spot| is_older(spot.source.krate))
    }

    /// `Box<Trait>` becomes `Box<dyn Trait>`.
    pub(super) fn mend_bare_trait(&mut self, path: &syn::Path, targets: &[Target]) {
        let is_trait = match targets {
            [Target::Node(id)] => matches!(self.tree[*id].kind, Kind::Trait),
            [Target::Outside(path)] => standard::is_trait(path),
            [] => path.segments.len() == 1 && path.segments[0].ident == "Iterator",
            _ => false,
        };
        if is_trait {
            self.mend_dyn(path.span());
        }
    }

    pub(super) fn mend_bare_object(&mut self, object: &syn::TypeTraitObject) {
        if object.dyn_token.is_none() {
            self.mend_dyn(object.span());
        }
    }

    fn mend_dyn(&mut self, span: Span) {
        if self.enters(2021, span) {
            self.change(span, Change::Prefix("dyn ".into()));
        }
    }

    /// Before 2021, `[…].into_iter()` gave references.
    pub(super) fn mend_array_iteration(&mut self, call: &syn::ExprMethodCall) {
        let is_array = matches!(*call.receiver, Expr::Array(_) | Expr::Repeat(_));
        if is_array && call.method == "into_iter" && self.enters(2021, call.method.span()) {
            self.change(call.method.span(), Change::Replace("iter".into()));
        }
    }

    /// From 2024, a returned `impl Trait` holds every lifetime in scope, and not only those that
    /// it names. `use<…>` says which.
    pub(super) fn mend_captures(&mut self, id: NodeId) {
        let (own, target) =
            (self.tree.krate(self.tree[id].position.scope).edition.0, self.tree.sources.edition.0);
        let Some(syntax) =
            self.tree[id].syntax.clone().filter(|_| (own >= 2024) != (target >= 2024))
        else {
            return;
        };
        let (signature, outer) =
            match (&*syntax, self.tree.owner(id).and_then(|owner| self.tree.item(owner))) {
                (Syntax::Item(Item::Fn(function)), _) => (&function.sig, None),
                (Syntax::ImplItem(ImplItem::Fn(method)), Some(Item::Impl(header)))
                    if header.trait_.is_none() =>
                {
                    (&method.sig, Some(header.generics.clone()))
                }
                _ => return,
            };
        let (mut inputs, mut output) = (Mentions::default(), Mentions::default());
        output.visit_return_type(&signature.output);
        signature.inputs.iter().for_each(|input| inputs.visit_fn_arg(input));
        let generics = || outer.iter().chain([&signature.generics]);
        let mut in_scope: Vec<String> = generics()
            .flat_map(|all| all.lifetimes())
            .map(|own| own.lifetime.to_string())
            .collect();
        let elided = inputs.lifetimes.iter().filter(|name| *name == "'_").count();
        in_scope.extend((elided > 0).then(|| "'_".to_owned()));
        for opaque in output.opaque {
            let mut named = Mentions::default();
            opaque.bounds.iter().for_each(|bound| named.visit_type_param_bound(bound));
            let is_stated = opaque
                .bounds
                .iter()
                .any(|bound| matches!(bound, TypeParamBound::PreciseCapture(_)));
            let mut held = in_scope.clone();
            held.retain(|name| named.lifetimes.contains(name) || named.has_self && name != "'_");
            let is_hidden = named.lifetimes.iter().any(|name| name == "'_") && elided == 0;
            if is_stated
                || is_hidden
                || self.tree[id].position.depth > 0
                || held.len() == in_scope.len() && elided <= 1
            {
                continue;
            }
            // Only one elided lifetime has a name, and an `impl Trait` argument has none.
            let can_elide =
                elided == 1 || signature.receiver().is_some_and(|own| own.reference.is_some());
            if own >= 2024 {
                held = in_scope.iter().filter(|name| *name != "'_" || can_elide).cloned().collect();
            }
            let text = match (inputs.opaque.is_empty(), &held[..]) {
                (true, _) => {
                    held.extend(generics().flat_map(headers::parameters));
                    format!("impl use<{}> +", held.join(", "))
                }
                (false, [only]) if own >= 2024 => format!("impl {only} +"),
                (false, _) => continue,
            };
            self.change(opaque.impl_token.span, Change::Replace(text));
        }
    }
}

/// The lifetimes and `impl Trait`s in some types.
#[derive(Default)]
struct Mentions<'a> {
    lifetimes: Vec<String>,
    opaque: Vec<&'a syn::TypeImplTrait>,
    has_self: bool,
}

impl<'a> Visit<'a> for Mentions<'a> {
    fn visit_lifetime(&mut self, lifetime: &'a syn::Lifetime) {
        self.lifetimes.push(lifetime.to_string());
    }

    fn visit_receiver(&mut self, receiver: &'a syn::Receiver) {
        self.visit_type(&receiver.ty);
    }

    fn visit_type(&mut self, of: &'a Type) {
        match of {
            Type::Reference(reference) if reference.lifetime.is_none() => {
                self.lifetimes.push("'_".into())
            }
            Type::ImplTrait(opaque) => self.opaque.push(opaque),
            Type::Path(path) => self.has_self |= path.path.segments[0].ident == "Self",
            Type::BareFn(_) => return,
            _ => {}
        }
        visit::visit_type(self, of);
    }

    /// The elided lifetimes of `Fn(&T)` are its own.
    fn visit_parenthesized_generic_arguments(
        &mut self,
        arguments: &'a syn::ParenthesizedGenericArguments,
    ) {
        let mut inner = Mentions::default();
        visit::visit_parenthesized_generic_arguments(&mut inner, arguments);
        self.lifetimes.extend(inner.lifetimes.into_iter().filter(|name| name != "'_"));
    }
}
