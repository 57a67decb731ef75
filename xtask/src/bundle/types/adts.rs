//! What a bundled struct, enum or union has: fields, impls, and the types that those lead to.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use syn::Item;

use super::Semantics;
use super::signatures::declared_type;
use super::ty::Part;
use super::{Generics, Header, ImplIndex, Lower, StdKind, TraitId, Type, std_traits};
use crate::bundle::def_map::DefId;
use crate::syntax::attributes::Attributes;
use crate::syntax::{Symbol, parse};

#[derive(Default)]
pub struct AdtFacts {
    pub inherent_impls: FxHashSet<DefId>,
    pub traits: FxHashSet<TraitId>,
    pub deref_impls: Vec<DefId>,
    /// Every word in its `derive` attributes.
    pub derives: Vec<&'static str>,
}

pub struct Field {
    /// Empty in a struct or a union.
    variant: Symbol,
    /// Its name, or its number as text.
    name: Symbol,
    of: Type,
}

impl AdtFacts {
    pub fn of(sema: &Semantics, adt: DefId) -> Rc<AdtFacts> {
        sema.types.adts.get(adt, || {
            let map = sema.map;
            let attributes = Attributes::read(&map[map[adt].code], &map[map.crate_of(adt)]);
            let words = attributes.named("derive").flat_map(|(_, meta)| *meta);
            let derives = words.map(|word| word.text.as_str()).collect();
            let mut facts = AdtFacts { derives, ..AdtFacts::default() };
            for id in ImplIndex::of(sema).impls_for(sema, adt) {
                let Some(header) = Header::of(sema, id) else { continue };
                facts.inherent_impls.extend(header.is_inherent.then_some(id));
                for implemented in &header.implements {
                    facts.traits.insert(implemented.of);
                    facts
                        .deref_impls
                        .extend((implemented.of == TraitId::Std("Deref")).then_some(id));
                }
            }
            Rc::new(facts)
        })
    }

    /// Whether one of std's traits may give the type a method of this name.
    pub fn may_have_std_method(&self, name: &str) -> bool {
        let gives = |of: &TraitId| match of {
            TraitId::Std(of) => std_traits::may_give_method(of, name),
            TraitId::Bundled(_) => false,
        };
        std_traits::is_method_of_any_type(name) || self.traits.iter().any(gives)
    }

    /// The types of all the fields of `adt`, in terms of its parameters.
    pub fn field_types(sema: &Semantics, adt: DefId) -> Vec<Type> {
        fields(sema, adt).iter().map(|field| field.of.clone()).collect()
    }
}

/// The type of `value.name`, where `steps` are all that the value dereferences to.
pub fn field(sema: &Semantics, steps: &[Type], name: Symbol) -> Type {
    let of_step = |step: &Type| {
        let own = step.adts().into_iter().flatten();
        let bundled = own.map(|adt| variant_field(sema, step, adt, Symbol::default(), name));
        Type::join_all(bundled).join(match step {
            Type::Adt(..) | Type::Param | Type::Std(StdKind::Box, _) => Type::Never,
            Type::Std(StdKind::Tuple, parts) => name
                .parse()
                .ok()
                .and_then(|index: usize| parts.get(index).cloned())
                .unwrap_or_default(),
            other => other.loosened(),
        })
    };
    Type::join_all(steps.iter().map(of_step)).or_unknown()
}

/// The type of a field of `value`, which is an `adt`. [`Type::Never`] if it has no such field.
pub fn variant_field(
    sema: &Semantics,
    value: &Type,
    adt: DefId,
    variant: Symbol,
    name: Symbol,
) -> Type {
    let all = fields(sema, adt);
    let named = all.iter().filter(|field| field.variant == variant && field.name == name);
    Type::join_all(named.map(|field| match value {
        Type::Adt(id, arguments) if *id == adt => field.of.given(arguments),
        Type::Among(_) => field.of.substitute(&|_| value.clone()),
        _ => field.of.given(&[]),
    }))
}

fn fields(sema: &Semantics, adt: DefId) -> Rc<[Field]> {
    sema.types.fields.get(adt, || {
        let generics = Generics::of(sema.map, adt);
        let lower = Lower::new(sema, &generics, adt);
        let mut all = Vec::new();
        let mut add = |variant: Symbol, declared: Vec<&syn::Field>| {
            // A `cfg` may remove a numbered field, and move the others up.
            let may_move = declared.iter().any(|field| {
                field.ident.is_none() && field.attrs.iter().any(|own| own.path().is_ident("cfg"))
            });
            for (index, field) in declared.iter().enumerate() {
                let name = match &field.ident {
                    Some(name) => parse::name_of(lower.tokens, name),
                    None => Symbol::new(&index.to_string()),
                };
                let of = if may_move { Type::Unknown } else { lower.of(&field.ty) };
                all.push(Field { variant, name, of });
            }
        };
        match sema.ast.item(adt) {
            Some(Item::Struct(item)) => add(Symbol::default(), item.fields.iter().collect()),
            Some(Item::Union(item)) => add(Symbol::default(), item.fields.named.iter().collect()),
            Some(Item::Enum(item)) => item.variants.iter().for_each(|variant| {
                add(parse::name_of(lower.tokens, &variant.ident), variant.fields.iter().collect())
            }),
            _ => all.push(Field {
                variant: Symbol::default(),
                name: Symbol::default(),
                of: Type::Unknown,
            }),
        }
        all.into()
    })
}

/// All that std's code could make of values of these types: their parts, and whatever those
/// dereference to or iterate over.
pub fn reachable<'t>(sema: &Semantics, types: impl IntoIterator<Item = &'t Type>) -> Type {
    let Type::Among(mut parts) = Type::among(types) else { return Type::Unknown };
    let mut index = 0;
    while let Some(&part) = parts.get(index) {
        index += 1;
        let Some(adt) = part.adt() else { continue };
        let Type::Among(more) = yields(sema, adt) else { return Type::Unknown };
        let new: Vec<Part> = more.into_iter().filter(|part| !parts.contains(part)).collect();
        parts.extend(new);
    }
    parts.sort_unstable();
    Type::Among(parts)
}

/// The associated types that std's functions may take from the impls for `adt`.
fn yields(sema: &Semantics, adt: DefId) -> Type {
    sema.types.yields.get(adt, || {
        let is_projected = |of: TraitId| match of {
            TraitId::Std(name) => name == "IntoIterator" || std_traits::named(name).is_none(),
            TraitId::Bundled(_) => false,
        };
        let mut found = Vec::new();
        for id in ImplIndex::of(sema).impls_for(sema, adt) {
            let Some(header) = Header::of(sema, id) else { return Type::Unknown };
            if !header.implements.iter().any(|implemented| is_projected(implemented.of)) {
                continue;
            }
            // The arguments of the type are among the parts already.
            let argument = |index| match header.self_type.mentions(index) {
                true => Type::FOREIGN,
                false => Type::Unknown,
            };
            for member in sema.map.members(id) {
                if sema.is_associated_type(member) || sema.map[member].is_opaque() {
                    found.push(declared_type(sema, member).substitute(&argument));
                }
            }
        }
        Type::among(&found)
    })
}
