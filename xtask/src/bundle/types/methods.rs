//! Finds all that `value.name(…)` or `Type::name` may mean, and what it then gives.

use super::Semantics;
use super::scopes::{self, UseSite};
use super::signatures::{FnSignature, associated_type, self_type_of};
use super::{
    AdtFacts, Bindings, Call, Header, ImplIndex, StdKind, TraitId, Type, reachable, std_results,
    std_traits, std_types,
};
use crate::bundle::def_map::{DefId, DefKind};
use crate::syntax::{Symbol, Tokens};

/// How many `Deref`s are followed. The rest of a longer chain is unknown.
const DEREF_LIMIT: usize = 8;

/// `receiver`, and all that it may dereference to.
pub fn deref_steps(sema: &Semantics, receiver: &Type) -> Vec<Type> {
    let mut steps = vec![receiver.clone().or_unknown()];
    loop {
        let last = steps.len() - 1;
        let target = match &steps[last] {
            Type::Among(_) => {
                steps[last] = reachable(sema, [&steps[last]]);
                return steps;
            }
            _ if last == DEREF_LIMIT => Type::Unknown,
            step @ &Type::Adt(adt, _) => deref_target(sema, adt, step),
            Type::Std(StdKind::Box, inner) => inner.first().cloned().unwrap_or_default(),
            step @ Type::Std(StdKind::Other, _) => step.loosened(),
            _ => Type::Never,
        };
        if target == Type::Never || last > DEREF_LIMIT {
            return steps;
        }
        steps.push(target);
    }
}

fn deref_target(sema: &Semantics, adt: DefId, step: &Type) -> Type {
    let of_impl = |&id: &DefId| {
        let (header, mut bindings) = (Header::of(sema, id)?, Bindings::default());
        let applies = header.self_type.matches(step, &mut bindings);
        applies.then(|| bindings.apply(&associated_type(sema, id, Symbol::new("Target"))))
    };
    Type::join_all(AdtFacts::of(sema, adt).deref_impls.iter().filter_map(of_impl))
}

/// The members that a name may mean. Which of them the compiler prefers is not worked out.
pub struct Candidates<'c> {
    /// The receiver and what it dereferences to, or the types that a path may start with.
    steps: &'c [Type],
    name: Symbol,
    is_method: bool,
    /// Each with the index of the step that is its `Self`.
    bundled: Vec<(DefId, usize)>,
    pub may_be_stds: bool,
}

impl<'c> Candidates<'c> {
    pub fn new(
        sema: &Semantics,
        place: UseSite,
        steps: &'c [Type],
        name: Symbol,
        is_method: bool,
    ) -> Self {
        let (index, mut bundled) = (ImplIndex::of(sema), Vec::new());
        let fits =
            |&id: &DefId| !is_method || matches!(sema.map[id].kind, DefKind::Member(Some(_)));
        for (depth, step) in steps.iter().enumerate() {
            let adts = step.adts();
            let named = match *step {
                Type::Adt(adt, _) => index.trait_members_for(sema, adt, name),
                _ => index.trait_members(name).to_vec(),
            };
            let of_traits = named.into_iter().filter(|&id| {
                may_implement(sema, place, id, step) && !is_shadowed(sema, id, steps, is_method)
            });
            let inherent = index
                .impl_members(name, adts.as_deref())
                .into_iter()
                .filter(|&id| is_inherent_in(sema, id, step));
            bundled.extend(inherent.chain(of_traits).filter(fits).map(|id| (id, depth)));
        }
        let may_be_stds = steps.iter().any(|step| match step {
            &Type::Adt(adt, _) => AdtFacts::of(sema, adt).may_have_std_method(&name),
            Type::Param => bundled.is_empty() || std_traits::is_method_of_a_trait(&name),
            _ => true,
        });
        Candidates { steps, name, is_method, bundled, may_be_stds }
    }

    /// For `Trait::name`, where `steps` has what is known of `Self`.
    pub fn of_trait(sema: &Semantics, of: TraitId, steps: &'c [Type], name: Symbol) -> Self {
        let own = ImplIndex::of(sema).members_of([of], name);
        let bundled = own.into_iter().map(|member| (member, 0)).collect();
        Candidates {
            steps,
            name,
            is_method: false,
            bundled,
            may_be_stds: matches!(of, TraitId::Std(_)),
        }
    }

    pub fn are_all_stds(&self) -> bool {
        self.bundled.is_empty() && self.may_be_stds
    }

    /// The types that a call wants of its arguments, if there is just one candidate.
    pub fn parameters(&self, sema: &Semantics) -> Vec<Type> {
        let (&[(member, step)], false) = (&self.bundled[..], self.may_be_stds) else {
            return Vec::new();
        };
        let mut known = Bindings::default();
        self_type_of(sema, member).matches(&self.steps[step], &mut known);
        let signature = FnSignature::of(sema, member);
        let inputs = signature.iter().flat_map(|own| own.inputs.iter().flatten());
        inputs.skip(usize::from(self.is_method)).map(|input| known.apply(input)).collect()
    }

    pub fn result(&self, sema: &Semantics, call: Call) -> Type {
        let of_member = |&(member, step): &(DefId, usize)| {
            let Some(signature) = FnSignature::of(sema, member) else { return Type::Unknown };
            let mut known = Bindings::default();
            if !self_type_of(sema, member).matches(&self.steps[step], &mut known) {
                return Type::Never;
            }
            signature.result(sema, known, usize::from(self.is_method), call)
        };
        let of_std = self.may_be_stds.then(|| match self.is_method {
            true => std_results::of_method(sema, self.steps, self.name, call),
            false => Type::join_all(
                self.steps.iter().map(|owner| std_results::of_member(sema, owner, self.name, call)),
            ),
        });
        match of_std {
            // This spares reading the signatures of all members of this name.
            Some(Type::Unknown) => Type::Unknown,
            _ => Type::join_all(self.bundled.iter().map(of_member).chain(of_std)).or_unknown(),
        }
    }
}

/// Whether a number's own method wins over the trait's `member` whichever traits are in scope, as
/// in `u64::pow(a, b)` and `(x as f64).ceil()`. A call need not, if the trait's is for a reference.
pub fn is_shadowed(sema: &Semantics, member: DefId, steps: &[Type], is_method: bool) -> bool {
    let def = &sema.map[member];
    let has_own = match steps {
        [Type::Float(Some(_))] => {
            std_types::is_float_method(&def.name) || std_types::is_float_test(&def.name)
        }
        [Type::Integer(Some(_))] => std_types::is_integer_method(&def.name),
        _ => false,
    };
    let (tokens, first) = (&sema.map[def.code], def.name_index + 2);
    let receiver = first + usize::from(tokens.at(first) == "mut");
    let is_by_value = |of| {
        tokens.at(receiver) == "self"
            && tokens.at(receiver + 1) != ":"
            && !ImplIndex::of(sema).may_be_for_reference(sema, TraitId::Bundled(of))
    };
    has_own && (!is_method || sema.map.owner(member).is_some_and(is_by_value))
}

/// Whether `step` may have the trait's `member` at `place`.
fn may_implement(sema: &Semantics, place: UseSite, member: DefId, step: &Type) -> bool {
    let (index, Some(owner)) = (ImplIndex::of(sema), sema.map.owner(member)) else { return false };
    let of = TraitId::Bundled(owner);
    let has_impl = || {
        index.has_blanket_impl(sema, of)
            || !matches!(step, Type::Adt(..)) && index.has_foreign_impl(sema, of)
            || step
                .adts()
                .into_iter()
                .flatten()
                .any(|adt| AdtFacts::of(sema, adt).traits.contains(&of))
    };
    step.may_be_param()
        || has_impl() && scopes::traits_at(sema, place, sema.map[member].name).contains(&owner)
}

fn is_inherent_in(sema: &Semantics, member: DefId, step: &Type) -> bool {
    sema.map.owner(member).and_then(|id| Header::of(sema, id)).is_some_and(|header| {
        header.is_inherent && header.self_type.matches(step, &mut Bindings::default())
    })
}

/// Whether `adt.name(…)` could still compile, with another meaning, if one meaning were cut:
///
/// ```text
/// impl Outer { fn size(&self) -> u8 { 1 } }
/// impl Deref for Outer { type Target = Inner; … }   // `Inner` has a `size` too.
/// ```
///
/// Such a method is kept by its name alone, whatever the types of the receivers seem to be.
pub fn is_contested(sema: &Semantics, adt: DefId, name: Symbol) -> bool {
    let (facts, index) = (AdtFacts::of(sema, adt), ImplIndex::of(sema));
    let owners =
        |members: &[DefId]| members.iter().filter_map(|&id| sema.map.owner(id)).collect::<Vec<_>>();
    let has_inherent = owners(&index.impl_members(name, Some(&[adt])))
        .iter()
        .any(|id| facts.inherent_impls.contains(id));
    let mut count = usize::from(has_inherent) + usize::from(facts.may_have_std_method(&name));
    for of in owners(&index.trait_members_for(sema, adt, name)).into_iter().map(TraitId::Bundled) {
        count +=
            usize::from(facts.traits.contains(&of)) + usize::from(index.has_blanket_impl(sema, of));
    }
    !facts.deref_impls.is_empty() || count > 1
}
