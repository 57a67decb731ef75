//! From 2024, a returned `impl Trait` holds every lifetime in scope, and not only those that it
//! names. `use<…>` says which:
//!
//! ```text
//! fn indices<T>(items: &[T]) -> impl Iterator<Item = usize>            // 2021
//! fn indices<T>(items: &[T]) -> impl use<T> + Iterator<Item = usize>   // The same in 2024.
//! ```

use syn::visit::{self, Visit};
use syn::{Signature, Type, TypeParamBound};

use super::{Migration, crosses};
use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::references::generic_names;
use crate::bundle::semantics::Semantics;
use crate::bundle::syntax::{Tokens, parse};

/// States what each `impl Trait` holds that the function `id` returns. What this leaves, such as a
/// function in a macro's rules, can only fail to compile, and then the compiler is asked.
pub fn migrate(sema: &Semantics, id: DefId, migration: &mut Migration) {
    let (map, tokens) = (sema.map, &sema.map[sema.map[id].code]);
    let own = map[map.crate_of(id)].edition;
    let may_have_one = matches!(map[id].kind, DefKind::Function | DefKind::Member(_))
        && crosses(map, own, 2024)
        && !map.is_expansion(map[id].code)
        && tokens.iter().any(|token| token.text == "impl");
    let Some((signature, _)) = may_have_one.then(|| sema.ast.function(id)).flatten() else {
        return;
    };
    let Some(function) = Function::of(sema, id, signature) else { return };
    let mut output = Mentions::default();
    output.visit_return_type(&signature.output);
    for opaque in output.opaque {
        let bound = if own.0 >= 2024 {
            function.bound_that_holds_all(opaque)
        } else {
            function.bound_that_holds_the_named(opaque)
        };
        let Some(bound) = bound else { continue };
        let range = parse::range_of(opaque);
        let (keyword, next) = (tokens[range.start].span(), tokens[range.end].span());
        // `&impl A + B` is ambiguous, and has to be `&(impl A + B)`.
        let before = tokens.before(range.start);
        let is_behind_pointer = matches!(before, "&" | "mut" | "const") || before.starts_with('\'');
        if is_behind_pointer {
            migration.replacements.push((keyword, format!("(impl {bound} +")));
            migration.prefixes.push((next, ")".to_owned()));
        } else {
            migration.replacements.push((keyword, format!("impl {bound} +")));
        }
    }
}

/// What a function's `impl Trait` could hold.
struct Function {
    /// Those in scope. `'_` stands for any that the arguments leave out.
    lifetimes: Vec<String>,
    elided: usize,
    has_borrowed_self: bool,
    /// Its type and constant parameters. `None` if an `impl Trait` argument is one with no name.
    parameters: Option<Vec<String>>,
}

impl Function {
    /// `None` in a trait, and in an impl of one. There it has always held them all.
    fn of(sema: &Semantics, id: DefId, signature: &Signature) -> Option<Self> {
        let owner = sema.map.owner(id);
        let header = match owner {
            Some(owner) => Some(sema.ast.impl_header(owner).filter(|it| it.trait_.is_none())?),
            None => None,
        };
        let mut inputs = Mentions::default();
        signature.inputs.iter().for_each(|input| inputs.visit_fn_arg(input));
        let generics = header.map(|it| &it.generics).into_iter().chain([&signature.generics]);
        let mut lifetimes: Vec<String> =
            generics.flat_map(|all| all.lifetimes()).map(|own| own.lifetime.to_string()).collect();
        let elided = inputs.lifetimes.iter().filter(|name| *name == "'_").count();
        lifetimes.extend((elided > 0).then(|| "'_".to_owned()));
        let names = owner.into_iter().chain([id]).flat_map(|id| generic_names(sema.map, id));
        Some(Function {
            lifetimes,
            elided,
            has_borrowed_self: signature.receiver().is_some_and(|own| own.reference.is_some()),
            parameters: inputs.opaque.is_empty().then(|| names.map(|it| it.to_string()).collect()),
        })
    }

    /// The lifetimes that it holds before 2024. `None` if it holds the same in both editions.
    fn named_by(&self, opaque: &syn::TypeImplTrait) -> Option<Vec<String>> {
        let mut named = Mentions::default();
        opaque.bounds.iter().for_each(|bound| named.visit_type_param_bound(bound));
        let is_stated =
            opaque.bounds.iter().any(|bound| matches!(bound, TypeParamBound::PreciseCapture(_)));
        let mut held = self.lifetimes.clone();
        held.retain(|name| named.lifetimes.contains(name) || named.has_self && name != "'_");
        // `fn f(cells: Iter) -> impl Trait + '_` names a lifetime that no argument shows.
        let is_hidden = named.lifetimes.iter().any(|name| name == "'_") && self.elided == 0;
        let holds_all_anyway = held.len() == self.lifetimes.len() && self.elided <= 1;
        (!is_stated && !is_hidden && !holds_all_anyway).then_some(held)
    }

    fn bound_that_holds_the_named(&self, opaque: &syn::TypeImplTrait) -> Option<String> {
        let held = [self.named_by(opaque)?, self.parameters.clone()?].concat();
        Some(format!("use<{}>", held.join(", ")))
    }

    fn bound_that_holds_all(&self, opaque: &syn::TypeImplTrait) -> Option<String> {
        self.named_by(opaque)?;
        // Only one elided lifetime has a name.
        let can_elide = self.elided == 1 || self.has_borrowed_self;
        let mut held = self.lifetimes.clone();
        held.retain(|name| name != "'_" || can_elide);
        match (&held[..], self.parameters.as_deref()) {
            // Unlike `use<…>`, this suits a compiler before 1.82.
            ([only], None | Some([])) => Some(only.clone()),
            (_, parameters) => {
                Some(format!("use<{}>", [&held[..], parameters?].concat().join(", ")))
            }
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
