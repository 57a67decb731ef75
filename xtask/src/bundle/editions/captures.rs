//! From 2024, a returned `impl Trait` holds every lifetime in scope, and not only those that it
//! names. `use<…>` says which:
//!
//! ```text
//! fn indices<T>(items: &[T]) -> impl Iterator<Item = usize>            // 2021
//! fn indices<T>(items: &[T]) -> impl use<T> + Iterator<Item = usize>   // The same in 2024.
//! ```

use syn::visit::{self, Visit};
use syn::{Type, TypeParamBound};

use crate::bundle::def_map::DefId;
use crate::bundle::references::generic_names;
use crate::bundle::semantics::Semantics;
use crate::bundle::syntax::{Span, parse};

/// The `impl`s in the return type of the function `id` that have to change, and what they become.
pub fn stated(sema: &Semantics, id: DefId) -> Vec<(Span, String)> {
    let (map, owner) = (sema.map, sema.map.owner(id));
    let own = map[map.crate_of(id)].edition;
    let header = owner
        .and_then(|owner| sema.ast.impl_header(owner))
        .filter(|header| header.trait_.is_none());
    // In a trait, and in an impl of one, it has always held them all.
    let is_affected = super::crosses(map, own, 2024)
        && owner.is_some() == header.is_some()
        && !map.is_expansion(map[id].code);
    let Some((signature, _)) = (is_affected
        && map[map[id].code].iter().any(|token| token.text == "impl"))
    .then(|| sema.ast.function(id))
    .flatten() else {
        return Vec::new();
    };

    let (mut inputs, mut output) = (Mentions::default(), Mentions::default());
    output.visit_return_type(&signature.output);
    signature.inputs.iter().for_each(|input| inputs.visit_fn_arg(input));
    let generics = header.map(|header| &header.generics).into_iter().chain([&signature.generics]);
    let mut in_scope: Vec<String> =
        generics.flat_map(|all| all.lifetimes()).map(|own| own.lifetime.to_string()).collect();
    let elided = inputs.lifetimes.iter().filter(|name| *name == "'_").count();
    in_scope.extend((elided > 0).then(|| "'_".to_owned()));

    let mut changes = Vec::new();
    for opaque in output.opaque {
        let mut named = Mentions::default();
        opaque.bounds.iter().for_each(|bound| named.visit_type_param_bound(bound));
        let is_stated =
            opaque.bounds.iter().any(|bound| matches!(bound, TypeParamBound::PreciseCapture(_)));
        let mut held = in_scope.clone();
        held.retain(|name| named.lifetimes.contains(name) || named.has_self && name != "'_");
        // `fn f(cells: Iter) -> impl Trait + '_` names a lifetime that no argument shows.
        let is_hidden = named.lifetimes.iter().any(|name| name == "'_") && elided == 0;
        let holds_all_anyway = held.len() == in_scope.len() && elided <= 1;
        if is_stated || is_hidden || holds_all_anyway {
            continue;
        }
        // Only one elided lifetime has a name, and an `impl Trait` argument has none.
        let can_elide =
            elided == 1 || signature.receiver().is_some_and(|own| own.reference.is_some());
        if own.0 >= 2024 {
            held = in_scope.iter().filter(|name| *name != "'_" || can_elide).cloned().collect();
        }
        let text = match (inputs.opaque.is_empty(), &held[..]) {
            (true, _) => {
                let parameters =
                    owner.into_iter().chain([id]).flat_map(|id| generic_names(map, id));
                held.extend(parameters.map(|name| name.to_string()));
                format!("impl use<{}> +", held.join(", "))
            }
            (false, [only]) if own.0 >= 2024 => format!("impl {only} +"),
            (false, _) => continue,
        };
        changes.push((parse::span_of(&map[map[id].code], opaque.impl_token.span), text));
    }
    changes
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
