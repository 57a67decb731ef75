//! The type of a path that names a function, a constant, a static or a constructor.

use super::Semantics;
use super::signatures::FnSignature;
use super::{Bindings, Call, Generics, ImplIndex, StdKind, TraitId, Type, std_results, std_traits};
use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::resolve::Res;
use crate::syntax::Symbol;

/// The type of `res`, or of its call.
pub fn of(sema: &Semantics, res: Res, call: Call) -> Type {
    match res {
        Res::Variant(adt) => constructed(sema, adt, call),
        Res::Def(id) if matches!(sema.map[id].kind, DefKind::Adt(_)) => constructed(sema, id, call),
        Res::Def(id) => match FnSignature::of(sema, id) {
            Some(signature) => signature.result(sema, Bindings::default(), 0, call),
            None => Type::Unknown,
        },
        Res::Std(path) => std_results::of_function(sema, &path, call),
        _ => Type::Unknown,
    }
}

/// The types that a call of `res` wants of its arguments, as far as they are known.
pub fn parameters(sema: &Semantics, res: Res) -> Vec<Type> {
    let function = res.def().filter(|&id| matches!(sema.map[id].kind, DefKind::Function));
    let signature = function.and_then(|id| FnSignature::of(sema, id));
    let inputs = signature.iter().flat_map(|own| own.inputs.iter().flatten());
    inputs.map(|input| input.given(&[])).collect()
}

/// Whether the first argument of `Trait::name(…)` is a `Self`, or a reference to one.
pub fn takes_self(sema: &Semantics, of: TraitId, name: Symbol) -> bool {
    let TraitId::Bundled(owner) = of else { return std_traits::takes_self(&name) };
    is_declared_with(sema, owner, name, |own| {
        own.inputs.iter().flatten().next() == Some(&Type::Var(0))
    })
}

/// What `Self` has to be for `Trait::name(…)` to give the `expected` type.
pub fn self_for_result(sema: &Semantics, of: TraitId, name: Symbol, expected: &Type) -> Type {
    let TraitId::Bundled(owner) = of else {
        let makes_self = matches!(name.as_str(), "default" | "from" | "from_iter");
        return if makes_self { expected.clone() } else { Type::Unknown };
    };
    let optional = Type::Std(StdKind::Option, vec![Type::Var(0)]);
    match expected {
        _ if is_declared_with(sema, owner, name, |own| own.output == Type::Var(0)) => {
            expected.clone()
        }
        Type::Std(StdKind::Option, inner)
            if is_declared_with(sema, owner, name, |own| own.output == optional) =>
        {
            Type::Var(0).given(inner)
        }
        _ => Type::Unknown,
    }
}

fn is_declared_with(
    sema: &Semantics,
    owner: DefId,
    name: Symbol,
    test: impl Fn(&FnSignature) -> bool,
) -> bool {
    let own = ImplIndex::of(sema).members_of([TraitId::Bundled(owner)], name);
    !own.is_empty() && own.iter().all(|&id| FnSignature::of(sema, id).is_some_and(|own| test(&own)))
}

/// A constructor that is not called is a function, unless it is a value already.
fn constructed(sema: &Semantics, adt: DefId, call: Call) -> Type {
    let value = Type::Adt(adt, vec![Type::Unknown; Generics::of(sema.map, adt).names.len()]);
    let is_unit = matches!(&sema.map[adt].kind, DefKind::Adt(own) if own.is_marker);
    if is_unit || call.arguments.is_some() { value } else { value.loosened() }
}
