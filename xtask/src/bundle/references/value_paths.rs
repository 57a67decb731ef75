//! Walks a path in an expression: what it may mean, which impls it needs, and what it gives.

use syn::ExprPath;

use super::projections;
use super::trait_uses::MemberAccess;
use super::walker::Walker;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::bundle::types::Semantics;
use crate::bundle::types::methods::Candidates;
use crate::bundle::types::{Call, TraitId, Type, reachable, std_traits, values};
use crate::syntax::{Path, Symbol, parse};

/// A path that has been resolved. What it gives still depends on the arguments of its call.
pub struct ValuePath {
    name: Symbol,
    turbofish: Vec<Type>,
    meaning: Meaning,
}

enum Meaning {
    /// Functions, constants or constructors, or else a variable of this type.
    Values(Vec<Res>, Option<Type>),
    /// `Type::name`, with each type that `cfg` may choose.
    OfType(Vec<Type>),
    /// `Trait::name`, or with a type, `<Type as Trait>::name`.
    OfTrait(Vec<TraitId>, Option<Type>),
}

impl ValuePath {
    /// Also records the items and the member that it names.
    pub fn resolve(walker: &mut Walker, syntax: &ExprPath) -> Self {
        let path = parse::path_of(walker.tokens(), &syntax.path);
        let meaning = meaning(walker, syntax, &path);
        let turbofish = match &syntax.path.segments[path.segments.len() - 1].arguments {
            syn::PathArguments::AngleBracketed(list) => walker.types_of_list(list),
            _ => Vec::new(),
        };
        ValuePath { name: path.last(), turbofish, meaning }
    }

    /// The types that a call of it wants of its arguments, as far as they are known.
    pub fn parameters(&self, walker: &Walker) -> Vec<Type> {
        let (sema, place) = (walker.recorder.sema, walker.recorder.place());
        match &self.meaning {
            Meaning::Values(results, None) if results.len() == 1 => {
                values::parameters(sema, results[0])
            }
            Meaning::OfType(types) => {
                Candidates::new(sema, place, types, self.name, false).parameters(sema)
            }
            _ => Vec::new(),
        }
    }

    /// Records the impls that it needs, and gives its type, or with `arguments`, that of its call.
    pub fn finish(self, walker: &mut Walker, arguments: Option<&[Type]>, expected: &Type) -> Type {
        let (sema, name) = (walker.recorder.sema, self.name);
        let call = Call { arguments, turbofish: &self.turbofish };
        let member = MemberAccess { name, steps: &[], arguments, is_method: false, expected };
        match self.meaning {
            Meaning::Values(results, variable) => {
                for res in &results {
                    if let Res::Std(path) = res {
                        let name = Symbol::new(std_library::last_segment(path));
                        MemberAccess { name, ..member }
                            .of_std_function(&mut walker.recorder, Type::Unknown);
                    }
                }
                let called = |of| if arguments.is_some() { reachable(sema, [&of]) } else { of };
                let of_items = results.into_iter().map(|res| values::of(sema, res, call));
                Type::join_all(of_items.chain(variable.map(called)))
            }
            Meaning::OfType(types) => {
                let member = MemberAccess { steps: &types, ..member };
                let candidates =
                    Candidates::new(sema, walker.recorder.place(), &types, name, false);
                member.of_any_trait(&mut walker.recorder);
                if candidates.may_be_stds {
                    member.of_std_function(&mut walker.recorder, Type::Unknown);
                }
                match types.iter().any(|of| is_variant(sema, of, name)) {
                    true => Type::among(&types),
                    false => candidates.result(sema, call),
                }
            }
            Meaning::OfTrait(traits, stated) => {
                let of_trait = |of| of_trait(walker, of, stated.clone(), member, call);
                Type::join_all(traits.into_iter().map(of_trait))
            }
        }
    }
}

fn meaning(walker: &mut Walker, syntax: &ExprPath, path: &Path) -> Meaning {
    let mut of_variable = None;
    if let Some(name) = path.bare().filter(|_| syntax.qself.is_none()) {
        match walker.variable(name, path.span) {
            Some(variable) if variable.is_certain => {
                return Meaning::Values(Vec::new(), Some(variable.of));
            }
            Some(variable) => of_variable = Some(variable.of),
            // A constant parameter hides an item of its name.
            None => of_variable = walker.is_generic(name).then_some(Type::Unknown),
        }
    }
    let mut results = walker.path(syntax.qself.as_ref(), &syntax.path, Namespace::Value);
    let may_be_unread = results.contains(&Res::Unknown);
    results.retain(|&res| res != Res::Unknown);
    let length = path.segments.len() - 1;
    // `u32::max` is a member, and `cmp::max` is not.
    let may_be_member = match (&results[..], length) {
        _ if syntax.qself.is_some() => true,
        (_, 0) => false,
        ([], _) => true,
        _ => {
            results.iter().any(|res| matches!(res, Res::Std(_)))
                && std_library::may_be_type(&path.segments[length - 1])
        }
    };
    if !may_be_member {
        if path.last() == "Self" {
            of_variable = Some(walker.type_of_path(&syntax.path, 1).loosened());
        } else if results.is_empty()
            && of_variable.as_ref().is_none_or(|of| may_be_unread && *of == Type::Unknown)
        {
            results.push(Res::Std(path.last()));
        }
        return Meaning::Values(results, of_variable);
    }
    if let Some((_, owner)) = projections::owner(walker, syntax.qself.as_ref(), &syntax.path) {
        return Meaning::OfType(vec![owner]);
    }
    let owner = path.prefix(length);
    match (&syntax.qself, traits_named(walker, &owner)) {
        // `cfg` chooses between an item and something of std's.
        _ if results.iter().any(|res| res.def().is_some()) => Meaning::OfType(vec![Type::Unknown]),
        (Some(qself), _)
            if length == 0
                && path.last() == "default"
                && matches!(*qself.ty, syn::Type::Infer(_)) =>
        {
            Meaning::OfTrait(vec![TraitId::Std("Default")], None)
        }
        (Some(qself), _) if qself.position != length => Meaning::OfType(vec![Type::Unknown]),
        (Some(qself), traits) if traits.is_empty() => {
            let types = vec![walker.type_of(&qself.ty)];
            Meaning::OfType(unless_borrowed(types, || walker.lower().may_be_reference(&qself.ty)))
        }
        (None, traits) if traits.is_empty() => {
            let types = walker.types_of_path(&syntax.path, length);
            Meaning::OfType(unless_borrowed(types, || walker.lower().may_name_reference(&owner)))
        }
        (qself, traits) => {
            Meaning::OfTrait(traits, qself.as_ref().map(|own| walker.type_of(&own.ty)))
        }
    }
}

/// `<&u64>::pow` is a trait's function, where `u64::pow` is the number's own. So a number behind a
/// reference counts as just some type of std's.
fn unless_borrowed(types: Vec<Type>, may_be_reference: impl Fn() -> bool) -> Vec<Type> {
    let loosened = |of| match of {
        Type::Integer(_) | Type::Float(_) if may_be_reference() => Type::FOREIGN,
        other => other,
    };
    types.into_iter().map(loosened).collect()
}

/// The traits that `path` names, if it surely names no type.
fn traits_named(walker: &Walker, path: &Path) -> Vec<TraitId> {
    if path.segments.is_empty() || path.first() == "Self" || walker.is_generic(path.first()) {
        return Vec::new();
    }
    let mut traits = TraitId::named(walker.recorder.sema, path, walker.recorder.position);
    traits.retain(|&of| match of {
        TraitId::Std(name) => {
            std_traits::asked_for_by(name).is_some() || name.ends_with("Iterator")
        }
        TraitId::Bundled(_) => true,
    });
    traits
}

/// `Self::Leaf` and `Alias::Leaf` are variants, although they are resolved as members are.
fn is_variant(sema: &Semantics, of: &Type, name: Symbol) -> bool {
    of.adts().into_iter().flatten().any(|adt| sema.map.has_variant(adt, name))
}

fn of_trait(
    walker: &mut Walker,
    of: TraitId,
    stated: Option<Type>,
    member: MemberAccess,
    call: Call,
) -> Type {
    let (sema, name) = (walker.recorder.sema, member.name);
    let steps = [match (stated, call.arguments) {
        (Some(stated), _) => stated,
        (None, Some([first, ..])) if values::takes_self(sema, of, name) => first.clone(),
        (None, _) => values::self_for_result(sema, of, name, member.expected),
    }];
    let member = MemberAccess { steps: &steps, ..member };
    if let Some(asked) = of.asked_for() {
        member.of_trait(&mut walker.recorder, asked);
    }
    // `Ord::cmp` needs nothing but itself, unlike the `cmp` of iterators.
    if matches!(of, TraitId::Std(name) if !matches!(name, "PartialEq" | "PartialOrd" | "Ord")) {
        member.of_std_function(&mut walker.recorder, Type::Unknown);
    }
    Candidates::of_trait(sema, of, &steps, name).result(sema, call)
}
