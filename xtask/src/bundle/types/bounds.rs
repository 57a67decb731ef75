//! Reads bounds: which impls they ask for, and which types they fix.

use std::ops::Range;

use syn::{GenericArgument, Item, PathArguments, TraitItem, TypeParamBound, WherePredicate};

use super::{Generics, Lower, Semantics, Type, std_traits};
use crate::bundle::ast::Syntax;
use crate::bundle::def_map::{DefId, DefKind, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::syntax::{Path, Symbol, parse};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TraitId {
    Bundled(DefId),
    /// By its name, without its module.
    Std(&'static str),
}

/// Some code needs an impl of a trait. `big + 1` needs `Add` of `[Big, Integer]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TraitUse {
    pub of: TraitId,
    /// `Self`, and then the trait's arguments. Those that are left out at the end may be any.
    pub types: Vec<Type>,
    /// The name of the method, if the compiler finds the impl by trying one receiver after another.
    pub method: Option<Symbol>,
}

pub struct Supertrait {
    /// In terms of the trait's own parameters.
    pub uses: Vec<TraitUse>,
    /// If the trait could do without it: which trait it is, and its tokens.
    pub optional: Option<(TraitId, Range<usize>)>,
}

impl TraitId {
    /// The traits that `path` may name. Any name outside the bundle is taken for one of std's.
    pub fn named(sema: &Semantics, path: &Path, at: Position) -> Vec<TraitId> {
        let mut ends = sema.resolver.resolve(path, Namespace::Type, at).ends;
        ends.retain(|&(res, _)| res != Res::Unknown);
        if ends.is_empty() {
            return vec![TraitId::Std(path.last().as_str())];
        }
        let whole = ends.into_iter().filter(|&(_, length)| length == path.segments.len());
        let traits = whole.filter_map(|(res, _)| match res {
            Res::Def(id) if matches!(sema.map[id].kind, DefKind::Trait) => {
                Some(TraitId::Bundled(id))
            }
            Res::Std(path) => Some(TraitId::Std(std_library::last_segment(path.as_str()))),
            _ => None,
        });
        traits.collect()
    }

    /// The trait whose impl a bound on this one asks for, if such impls may be cut.
    pub fn asked_for(self) -> Option<TraitId> {
        match self {
            TraitId::Bundled(_) => Some(self),
            TraitId::Std(name) => std_traits::asked_for_by(name).map(TraitId::Std),
        }
    }
}

impl TraitUse {
    pub fn new(of: TraitId, types: Vec<Type>) -> Self {
        TraitUse { of, types, method: None }
    }

    /// A use of every impl of the trait.
    pub fn any(of: TraitId) -> Self {
        TraitUse::new(of, Vec::new())
    }

    pub fn substitute(&self, value: &dyn Fn(usize) -> Type) -> Self {
        TraitUse::new(self.of, self.types.iter().map(|of| of.substitute(value)).collect())
    }
}

/// The traits that `path` may name, each with `Self` and its arguments.
pub fn trait_ref(lower: Lower, self_type: &Type, path: &syn::Path) -> Vec<TraitUse> {
    let written = path.segments.last().map_or(Vec::new(), |last| lower.arguments(&last.arguments));
    let with_arguments = |of| {
        let mut types = vec![self_type.clone()];
        types.extend_from_slice(&written);
        match of {
            TraitId::Bundled(id) => types = lower.completed(id, Some(types)),
            TraitId::Std(name) if written.is_empty() && std_traits::has_right_operand(name) => {
                types.push(self_type.clone())
            }
            TraitId::Std(_) => {}
        }
        TraitUse::new(of, types)
    };
    let traits = TraitId::named(lower.sema, &parse::path_of(lower.tokens, path), lower.position);
    traits.into_iter().map(with_arguments).collect()
}

fn asked_for(lower: Lower, bounded: &Type, bound: &TypeParamBound) -> Vec<TraitUse> {
    let TypeParamBound::Trait(bound) = bound else { return Vec::new() };
    let uses = trait_ref(lower, bounded, &bound.path).into_iter();
    uses.filter_map(|found| Some(TraitUse { of: found.of.asked_for()?, ..found })).collect()
}

/// The impls that must exist for an item with these generics to apply.
pub fn required_by(lower: Lower, generics: &syn::Generics) -> Vec<TraitUse> {
    let mut uses = Vec::new();
    for parameter in generics.type_params() {
        let name = parse::name_of(lower.tokens, &parameter.ident);
        let index = lower.generics.names.iter().rposition(|&own| own == name);
        let bounded = index.map_or(Type::Unknown, Type::Var);
        uses.extend(parameter.bounds.iter().flat_map(|bound| asked_for(lower, &bounded, bound)));
    }
    for predicate in predicates(generics) {
        let bounded = lower.of(&predicate.bounded_ty);
        uses.extend(predicate.bounds.iter().flat_map(|bound| asked_for(lower, &bounded, bound)));
    }
    uses
}

/// One entry for each bound after the name of the trait `id`.
pub fn supertraits(sema: &Semantics, id: DefId) -> Vec<Supertrait> {
    let Some(Item::Trait(item)) = sema.ast.item(id) else { return Vec::new() };
    let generics = Generics::of(sema.map, id);
    let lower = Lower::new(sema, &generics, id);
    let name_of = |bound: &TypeParamBound| {
        let TypeParamBound::Trait(bound) = bound else { return None };
        let path = parse::path_of(lower.tokens, &bound.path);
        match TraitId::named(sema, &path, lower.position)[..] {
            [only] => Some(only),
            _ => None,
        }
    };
    let names: Vec<Option<TraitId>> = item.supertraits.iter().map(name_of).collect();
    let stays_sized = names.iter().any(|name| matches!(name, Some(TraitId::Std("Sized" | "Copy"))));
    let can_go = |of: &TraitId| match of {
        TraitId::Std(name) => {
            std_traits::named(name).is_some() && (stays_sized || !std_traits::implies_sized(name))
        }
        TraitId::Bundled(_) => stays_sized,
    };
    let supertrait = |(bound, name): (&TypeParamBound, Option<TraitId>)| Supertrait {
        uses: asked_for(lower, &Type::Var(0), bound),
        optional: name.filter(can_go).map(|name| (name, parse::range_of(bound))),
    };
    item.supertraits.iter().zip(names).map(supertrait).collect()
}

/// What stands for the parameters of `id` in its body. An operation on a [`Type::Param`] gives no
/// bundled type, so they are unknown where a bound fixes one:
///
/// ```text
/// fn total<I: Iterator<Item = Big>>(mut all: I) { all.next(); }
/// ```
pub fn parameter_type(lower: Lower, id: DefId, own: Option<&syn::Generics>) -> Type {
    let of_owner = lower.sema.map.owner(id).map(|owner| fixed_by_item(lower.sema, owner));
    let of_own = own.map(|generics| fixed_by_generics(lower, generics));
    let fixed = Type::among(of_owner.iter().chain(&of_own));
    if fixed.adts().is_some_and(|adts| adts.is_empty()) { Type::Param } else { Type::Unknown }
}

/// All that the associated types of something with these bounds are known to be made of.
pub fn fixed_by<'b>(lower: Lower, bounds: impl IntoIterator<Item = &'b TypeParamBound>) -> Type {
    let mut fixed = Vec::new();
    for bound in bounds {
        let TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound else { continue };
        for of in TraitId::named(lower.sema, &parse::path_of(lower.tokens, path), lower.position) {
            let TraitId::Bundled(id) = of else { continue };
            let written = path.segments.iter().flat_map(|last| lower.arguments(&last.arguments));
            let given = Type::among(&written.chain([Type::Param]).collect::<Vec<_>>());
            fixed.push(fixed_by_item(lower.sema, id).substitute(&|_| given.clone()));
        }
        match path.segments.last().map(|last| &last.arguments) {
            Some(PathArguments::Parenthesized(call)) => fixed.push(lower.returned(&call.output)),
            Some(PathArguments::AngleBracketed(list)) => {
                fixed.extend(list.args.iter().filter_map(|argument| match argument {
                    // With `T: Deref<Target = U>`, a `T` has all the methods of `U` too.
                    GenericArgument::AssocType(own) if own.ident == "Target" => Some(Type::Unknown),
                    GenericArgument::AssocType(own) => Some(lower.of(&own.ty)),
                    GenericArgument::Constraint(own) => Some(fixed_by(lower, &own.bounds)),
                    _ => None,
                }))
            }
            _ => {}
        }
    }
    Type::among(&fixed)
}

fn fixed_by_generics(lower: Lower, generics: &syn::Generics) -> Type {
    let of_parameters = generics.type_params().flat_map(|parameter| &parameter.bounds);
    fixed_by(lower, of_parameters.chain(predicates(generics).flat_map(|clause| &clause.bounds)))
}

/// For a trait or an impl.
fn fixed_by_item(sema: &Semantics, id: DefId) -> Type {
    sema.types.fixed_by_bounds.get(id, || {
        let generics = Generics::of(sema.map, id);
        let lower = Lower::new(sema, &generics, id);
        let item = match sema.ast.item(id) {
            Some(Item::Impl(header)) => return fixed_by_generics(lower, &header.generics),
            Some(Item::Trait(item)) => item,
            _ => return Type::Unknown,
        };
        let mut fixed =
            vec![fixed_by_generics(lower, &item.generics), fixed_by(lower, &item.supertraits)];
        for member in sema.map.members(id).into_iter().filter(|&id| sema.is_associated_type(id)) {
            if let Some(Syntax::TraitItem(TraitItem::Type(own))) = sema.ast.of(member) {
                fixed.push(fixed_by(Lower::new(sema, &generics, member), &own.bounds));
            }
        }
        Type::among(&fixed)
    })
}

fn predicates(generics: &syn::Generics) -> impl Iterator<Item = &syn::PredicateType> {
    let all = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    all.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) => Some(predicate),
        _ => None,
    })
}
