//! Mends the differences between editions that show only once names are resolved. Spelling is
//! mended earlier, in `source::spelling`.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ImplItem, Item, Type, TypeParamBound};

use super::{Change, Form, Marker, Meaning, Need, headers, standard};
use crate::bundle::source::Spot;
use crate::bundle::tree::{Kind, NodeId, ScopeId, Syntax, Target};

impl Marker<'_, '_> {
    /// Whether the token at `span` was written before `edition`, for a bundle that is not.
    fn enters(&self, edition: u16, span: Span) -> bool {
        let sources = self.tree.sources;
        let is_older = |krate: usize| sources.graph.crates[krate].edition.0 < edition;
        sources.edition.0 >= edition
            && sources.spot(span).is_some_and(|spot| is_older(spot.source.krate))
    }

    /// Imports the trait that has this name or this member, if the bundle's prelude lacks it.
    pub(super) fn mend_prelude(&mut self, name: &str, scope: ScopeId) {
        let (own, target) = (self.tree.krate(scope).edition.0, self.tree.sources.edition.0);
        let (since, path) = match name {
            _ if own <= target => return,
            "TryFrom" | "try_from" => (2021, "std::convert::TryFrom"),
            "TryInto" | "try_into" => (2021, "std::convert::TryInto"),
            "FromIterator" | "from_iter" => (2021, "std::iter::FromIterator"),
            "Future" | "poll" => (2024, "std::future::Future"),
            "IntoFuture" | "into_future" => (2024, "std::future::IntoFuture"),
            _ => return,
        };
        if (target + 1..=own).contains(&since) {
            let name = if name.starts_with(char::is_uppercase) { name } else { "_" }.to_owned();
            let (meaning, span) = (Meaning::Prelude(path), Span::call_site());
            self.marks.needs.push(Need { scope, name, meaning, span, form: Form::Plain });
        }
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
        if !is_array || call.method != "into_iter" {
            return;
        }
        let sources = self.tree.sources;
        let is_newer = |spot: Spot| sources.graph.crates[spot.source.krate].edition.0 >= 2021;
        if self.enters(2021, call.method.span()) {
            self.change(call.method.span(), Change::Replace("iter".into()));
        } else if sources.edition.0 < 2021
            && sources.spot(call.method.span()).is_some_and(is_newer)
            && let Some(opening) = call.dot_token.span.join(call.paren_token.span.open())
        {
            self.change(call.receiver.span(), Change::Prefix("IntoIterator::into_iter(".into()));
            self.change(opening, Change::Replace(String::new()));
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
