//! Matches the impls that could apply against what live code needs of each trait.
//!
//! `big + 1` needs `Add<Integer> for Big`. An impl that fits is used, and its own bounds are then
//! needed of the types that it was matched with.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts};
use crate::bundle::def_map::DefId;
use crate::bundle::types::Semantics;
use crate::bundle::types::methods::is_contested;
use crate::bundle::types::{
    AdtFacts, Bindings, Generics, Header, TraitId, TraitUse, Type, reachable, std_traits,
};

/// With more distinct uses than this, all impls of a trait are used. Matching takes time in uses
/// times impls, and bounds can lead to ever larger types.
const USE_LIMIT: usize = 256;

pub struct TraitUses<'s> {
    sema: &'s Semantics<'s>,
    traits: FxHashMap<TraitId, OfTrait>,
    /// The uses that have not been matched yet, each with the definition that it comes from.
    new: Vec<(TraitUse, Option<DefId>)>,
    /// For a trait and a bundled type: the uses that name the type, and the impls for it that none
    /// of them fits so far.
    by_type: FxHashMap<(TraitId, DefId), OfType>,
    /// Every impl of every trait is used.
    wants_all: bool,
}

#[derive(Default)]
struct OfTrait {
    uses: Vec<(TraitUse, Option<DefId>)>,
    seen: FxHashSet<TraitUse>,
    /// Some use fits every impl, so no later one can add anything.
    is_saturated: bool,
    /// Those that could apply.
    impls: Vec<TraitImpl>,
}

#[derive(Default)]
struct OfType {
    uses: FxHashSet<Vec<Type>>,
    unfitted: Vec<(DefId, Vec<Type>)>,
}

struct TraitImpl {
    id: DefId,
    /// `Self`, and then the trait's arguments.
    types: Vec<Type>,
    /// Read once it is used.
    bounds: Option<Rc<[TraitUse]>>,
}

/// Whether an impl of this trait may be cut although its type and its trait stay.
pub fn may_be_unused(of: TraitId) -> bool {
    of.asked_for() == Some(of)
}

impl<'s> TraitUses<'s> {
    pub fn new(sema: &'s Semantics<'s>) -> Self {
        TraitUses {
            sema,
            traits: FxHashMap::default(),
            by_type: FxHashMap::default(),
            new: Vec::new(),
            wants_all: false,
        }
    }

    pub fn add(&mut self, facts: &mut Facts, uses: Vec<TraitUse>, user: DefId) {
        self.new.extend(uses.into_iter().map(|needed| (needed, Some(user))));
        self.settle(facts);
    }

    /// Uses every impl, now and later.
    pub fn want_all(&mut self, facts: &mut Facts, cause: Option<DefId>) {
        self.wants_all = true;
        let mut impls: Vec<DefId> =
            self.traits.values().flat_map(|own| &own.impls).map(|own| own.id).collect();
        impls.sort_unstable();
        impls.into_iter().for_each(|id| facts.assert(Fact::Used(id), cause));
    }

    /// Watches for a use that fits the impl `id`, whether or not all in its header is live.
    pub fn watch(&mut self, facts: &mut Facts, id: DefId) {
        for implemented in Header::of(self.sema, id).iter().flat_map(|header| &header.implements) {
            let Type::Adt(adt, _) = implemented.types[0] else { continue };
            let own = self.by_type.entry((implemented.of, adt)).or_default();
            if own.uses.iter().any(|needed| fits(&implemented.types, needed)) {
                facts.assert(Fact::Fits(id), None);
            } else {
                own.unfitted.push((id, implemented.types.clone()));
            }
        }
    }

    /// Matches the impl `id`, which could now apply, against all uses so far.
    pub fn add_impl(&mut self, facts: &mut Facts, id: DefId) {
        let Some(header) = Header::of(self.sema, id) else { return };
        let is_matched = |own: &TraitUse| may_be_unused(own.of);
        if self.wants_all
            || header.implements.is_empty()
            || !header.implements.iter().all(is_matched)
        {
            return facts.assert(Fact::Used(id), None);
        }
        for implemented in &header.implements {
            let own = self.traits.entry(implemented.of).or_default();
            let mut new = TraitImpl { id, types: implemented.types.clone(), bounds: None };
            for (needed, cause) in &own.uses {
                new.try_for(self.sema, facts, needed, *cause, &mut self.new);
            }
            own.impls.push(new);
        }
        self.settle(facts);
    }

    /// Adds what the live impl `id` needs in order to compile, whether it is used or not.
    pub fn add_bounds_of(&mut self, facts: &mut Facts, id: DefId) {
        let Some(header) = Header::of(self.sema, id) else { return };
        let is_matched = !header.implements.is_empty()
            && header.implements.iter().all(|own| may_be_unused(own.of));
        // An impl that is never matched against uses, such as one of `Drop`, may be used for any
        // type.
        let parameter = if is_matched { Type::Param } else { Type::Unknown };
        let bounds = Header::bounds(self.sema, id);
        let uses = bounds.iter().map(|bound| bound.substitute(&|_| parameter.clone())).collect();
        self.add(facts, uses, id);
    }

    /// Adds what the `derive`s of the live type `id` need of its fields, and of the type itself.
    pub fn add_derives_of(&mut self, facts: &mut Facts, id: DefId) {
        let derives = &AdtFacts::of(self.sema, id).derives;
        if derives.is_empty() {
            return;
        }
        let mut uses = Vec::new();
        let fields = AdtFacts::field_types(self.sema, id);
        let itself = Type::Adt(id, vec![Type::Param; Generics::of(self.sema.map, id).names.len()]);
        for &word in derives {
            for name in std_traits::named(word)
                .into_iter()
                .chain(std_traits::kept_with(word).iter().copied())
            {
                let of = TraitId::Std(name);
                let types = fields.iter().map(|field| field.substitute(&|_| Type::Param));
                uses.extend(types.map(|field| TraitUse::new(of, vec![field])));
                uses.extend((name != word).then(|| TraitUse::new(of, vec![itself.clone()])));
            }
        }
        self.add(facts, uses, id);
    }

    fn note_fitting(&mut self, facts: &mut Facts, needed: &TraitUse, cause: Option<DefId>) {
        let Some(&Type::Adt(adt, _)) = needed.types.first() else { return };
        let own = self.by_type.entry((needed.of, adt)).or_default();
        if own.uses.len() < USE_LIMIT && own.uses.insert(needed.types.clone()) {
            for (id, _) in own.unfitted.extract_if(.., |(_, types)| fits(types, &needed.types)) {
                facts.assert(Fact::Fits(id), cause);
            }
        }
    }

    fn settle(&mut self, facts: &mut Facts) {
        while let Some((mut needed, cause)) = self.new.pop() {
            // Without `Clone`, `x.clone()` would still compile, so a method counts by its name.
            let is_by_name = needed.method.is_some() && matches!(needed.of, TraitId::Std(_));
            if is_by_name || needed.types.first().is_none_or(Type::may_be_param) {
                facts.assert(Fact::AskedOfParam(needed.of), cause);
            }
            self.note_fitting(facts, &needed, cause);
            let own = self.traits.entry(needed.of).or_default();
            if self.wants_all || own.is_saturated || !own.seen.insert(needed.clone()) {
                continue;
            }
            if own.uses.len() == USE_LIMIT || needed.types.iter().all(|of| *of == Type::Unknown) {
                (needed, own.is_saturated) = (TraitUse::any(needed.of), true);
                own.uses.clear();
            }
            self.new.extend(implied_by(self.sema, &needed).into_iter().map(|more| (more, cause)));
            for candidate in &mut own.impls {
                candidate.try_for(self.sema, facts, &needed, cause, &mut self.new);
            }
            own.uses.push((needed, cause));
        }
    }
}

impl TraitImpl {
    fn try_for(
        &mut self,
        sema: &Semantics,
        facts: &mut Facts,
        needed: &TraitUse,
        cause: Option<DefId>,
        new: &mut Vec<(TraitUse, Option<DefId>)>,
    ) {
        if self.bounds.as_ref().is_some_and(|bounds| bounds.is_empty()) {
            return;
        }
        let mut bindings = Bindings::default();
        if Type::all_match(&self.types, &needed.types, &mut bindings) {
            let bounds = self.bounds.get_or_insert_with(|| Header::bounds(sema, self.id).into());
            let bound_to = |index| bindings.get(index).cloned().unwrap_or_default();
            new.extend(bounds.iter().map(|bound| (bound.substitute(&bound_to), Some(self.id))));
        } else if !self.is_kept_by_name(sema, needed) {
            return;
        }
        facts.assert(Fact::Used(self.id), cause);
    }

    /// Whether a method call could find another meaning if this impl were wrongly cut. One on a
    /// type parameter cannot, since only its bounds give it methods.
    fn is_kept_by_name(&self, sema: &Semantics, needed: &TraitUse) -> bool {
        let (Some(name), &Type::Adt(adt, _)) = (needed.method, &self.types[0]) else {
            return false;
        };
        needed.types.first() != Some(&Type::Param) && is_contested(sema, adt, name)
    }
}

fn fits(declared: &[Type], needed: &[Type]) -> bool {
    Type::all_match(declared, needed, &mut Bindings::default())
}

/// What std's own impls, and derived ones, need in their turn.
fn implied_by(sema: &Semantics, needed: &TraitUse) -> Vec<TraitUse> {
    let TraitId::Std(name) = needed.of else { return Vec::new() };
    let [first, second] = [0, 1].map(|index| Type::Var(index).given(&needed.types));
    let of_std = |name, types| TraitUse::new(TraitId::Std(name), types);
    match name {
        "Into" => vec![of_std("From", vec![second, first])],
        "TryInto" => vec![of_std("TryFrom", vec![second, first])],
        "TryFrom" => vec![of_std("Into", vec![second, first])],
        "Clone" if first.may_hold_closure() => vec![of_std(name, Vec::new())],
        _ if std_traits::is_structural(name) => {
            let is_derived = |adt| AdtFacts::of(sema, adt).derives.contains(&name);
            match &first {
                Type::Adt(adt, _) if !is_derived(*adt) => Vec::new(),
                Type::Adt(_, inner) | Type::Std(_, inner) => {
                    inner.iter().map(|part| of_std(name, vec![part.clone()])).collect()
                }
                Type::Among(_) => vec![of_std(name, vec![reachable(sema, [&first])])],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}
