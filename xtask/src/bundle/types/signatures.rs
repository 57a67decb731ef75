//! What a function, a constant or an associated type is declared to be, and what a call of it
//! gives.

use std::rc::Rc;

use syn::parse::Parse;

use super::{Bindings, Generics, Lower, Semantics, Type, lower, reachable};
use crate::bundle::ast::Syntax;
use crate::bundle::def_map::{DefId, DefKind};
use crate::syntax::{Symbol, Token, Tokens, parse};

/// All in it is in terms of the parameters that [`Generics`] lists.
pub struct FnSignature {
    /// `None` for what is no function. A `self` is the first.
    pub inputs: Option<Vec<Type>>,
    pub output: Type,
    /// The indices of its own parameters, which follow those of its impl or trait.
    own: std::ops::Range<usize>,
}

/// What is known at one call.
#[derive(Clone, Copy, Default)]
pub struct Call<'c> {
    /// The types of the arguments. `None` for a path that is not called where it stands.
    pub arguments: Option<&'c [Type]>,
    /// What is written in `::<…>` after the function's name.
    pub turbofish: &'c [Type],
}

impl FnSignature {
    pub fn of(sema: &Semantics, id: DefId) -> Option<Rc<FnSignature>> {
        sema.types.signatures.get(id, || read(sema, id).map(Rc::new))
    }

    /// The type of the call. `known` has what the receiver or the path says of the parameters, and
    /// the first `skipped` inputs are not among the arguments.
    pub fn result(
        &self,
        sema: &Semantics,
        mut known: Bindings,
        skipped: usize,
        call: Call,
    ) -> Type {
        self.own.clone().zip(call.turbofish).for_each(|(index, of)| known.bind(index, of.clone()));
        let (Some(inputs), Some(arguments)) = (&self.inputs, call.arguments) else {
            let value = known.apply(&self.output);
            let is_plain = self.inputs.is_none() && call.arguments.is_none();
            return if is_plain { value } else { reachable(sema, [&value]) };
        };
        let pairs = || inputs.iter().skip(skipped).zip(arguments);
        let inferred = |index: usize| {
            // A method's arguments are coerced to what the receiver has, known or not.
            if skipped > 0 && !self.own.contains(&index) {
                return Type::Unknown;
            }
            let of_argument = |(input, argument)| inferred_from(sema, index, input, argument);
            Type::join_all(pairs().map(of_argument)).or_unknown()
        };
        self.output
            .substitute(&|index| known.get(index).cloned().unwrap_or_else(|| inferred(index)))
    }
}

/// What one argument says of the parameter `index`. An argument may be coerced to fit, and so no
/// one of them has the last word.
fn inferred_from(sema: &Semantics, index: usize, input: &Type, argument: &Type) -> Type {
    if !input.mentions(index) {
        return Type::Never;
    }
    let mut found = Bindings::default();
    let fits = match argument {
        Type::Among(_) => input.matches(&reachable(sema, [argument]), &mut found),
        _ => input.matches(argument, &mut found),
    };
    found.get(index).filter(|_| fits).cloned().unwrap_or_default()
}

/// What the impl `owner` gives as its associated type `name`.
pub fn associated_type(sema: &Semantics, owner: DefId, name: Symbol) -> Type {
    let members = sema.map.members(owner).into_iter().filter(|&id| sema.map[id].name == name);
    let types = members.filter(|&id| sema.is_associated_type(id)).map(|id| declared_type(sema, id));
    Type::join_all(types).or_unknown()
}

/// For a constant, a static or an associated type.
pub fn declared_type(sema: &Semantics, id: DefId) -> Type {
    FnSignature::of(sema, id).map_or(Type::Unknown, |signature| signature.output.clone())
}

/// `Self` in the member `id`.
pub fn self_type_of(sema: &Semantics, id: DefId) -> Type {
    match sema.map.owner(id) {
        Some(owner) if matches!(sema.map[owner].kind, DefKind::Impl) => lower::target(sema, owner),
        _ => Type::Var(0),
    }
}

fn read(sema: &Semantics, id: DefId) -> Option<FnSignature> {
    let generics = Generics::of(sema.map, id);
    let lower = Lower::new(sema, &generics, id);
    let count = generics.names.len();
    if lower.tokens.before(sema.map[id].name_index) != "fn" {
        return Some(FnSignature {
            inputs: None,
            output: value_type(lower, id)?,
            own: count..count,
        });
    }
    let parsed;
    let syntax = match sema.ast.stored_or_short(id).and_then(Syntax::signature) {
        Some(stored) => stored,
        None => {
            parsed = parse_signature(lower.tokens)?;
            &parsed
        }
    };
    let input = |input: &syn::FnArg| match input {
        syn::FnArg::Receiver(own) => match &own.kind {
            syn::ReceiverKind::Typed(_, of) => Some(lower.of(of)),
            _ => Some(lower.self_type()),
        },
        // A `cfg` may remove a parameter, and then the positions of the others are unknown.
        syn::FnArg::Typed(own) => own.attrs.is_empty().then(|| lower.of(&own.ty)),
    };
    let own = syntax.generics.type_params().count() + syntax.generics.const_params().count();
    Some(FnSignature {
        inputs: Some(syntax.inputs.iter().map(input).collect::<Option<_>>()?),
        output: syntax.asyncness.map_or_else(|| lower.returned(&syntax.output), |_| Type::Unknown),
        own: count.saturating_sub(own)..count,
    })
}

/// Leaves out the body, since the function may not be live.
fn parse_signature(tokens: &[Token]) -> Option<syn::Signature> {
    let last = tokens.len() - 1;
    let body = (tokens.at(last) == "}").then(|| tokens.partner(last));
    let parser = |input: syn::parse::ParseStream| {
        syn::Attribute::parse_outer(input)?;
        syn::Visibility::parse(input)?;
        let signature = syn::Signature::parse(input)?;
        proc_macro2::TokenStream::parse(input).map(|_| signature)
    };
    parse::parse_without(tokens, body.as_slice(), parser).ok()
}

fn value_type(lower: Lower, id: DefId) -> Option<Type> {
    use syn::{ForeignItem, ImplItem, Item, TraitItem};
    let map = lower.sema.map;
    Some(match lower.sema.ast.of(id)? {
        // In `thread_local!`, a static has another type than the one that is written.
        Syntax::Item(Item::Static(own)) if map.is_expansion(map[id].code) => {
            lower.of(&own.ty).loosened()
        }
        Syntax::Item(Item::Static(own)) => lower.of(&own.ty),
        Syntax::Item(Item::Const(own)) => lower.of(&own.ty),
        Syntax::ImplItem(ImplItem::Const(own)) => lower.of(&own.ty),
        Syntax::ImplItem(ImplItem::Type(own)) => lower.of(&own.ty),
        Syntax::TraitItem(TraitItem::Const(own)) => lower.of(&own.ty),
        Syntax::ForeignItem(ForeignItem::Static(own)) => lower.of(&own.ty),
        _ => return None,
    })
}
