//! Keeps the impls that a live impl's supertraits call for, and finds the supertraits that can go.
//!
//! ```text
//! trait Number: Copy + Hash + Add<Output = Self> { … }
//! ```
//!
//! If no generic code hashes anything, `Hash` is cut from this list, and then its impls can go too.
//! So is any supertrait, if no generic code knows of `Number` at all.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::{Fact, Facts};
use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::types::{
    self, Header, Semantics, Supertrait, TraitId, TraitUse, Type, std_traits,
};
use crate::syntax::{Span, Tokens};

#[derive(Default)]
pub struct Supertraits {
    lists: FxHashMap<DefId, Rc<[Supertrait]>>,
    waiting: Vec<Waiting>,
}

/// What an impl needs if a supertrait of its trait stays.
struct Waiting {
    subtrait: DefId,
    supertrait: TraitId,
    needed: TraitUse,
    user: DefId,
}

impl Supertraits {
    /// States when generic code knows of the live trait `id`, and so of its supertraits.
    pub fn add_rules(&mut self, sema: &Semantics, facts: &mut Facts, id: DefId) {
        let is_known = Fact::AskedOfParam(TraitId::Bundled(id));
        for needed in self.list(sema, id).iter().flat_map(|supertrait| &supertrait.uses) {
            if matches!(needed.of, TraitId::Bundled(_)) {
                facts.when(vec![is_known], Fact::AskedOfParam(needed.of));
            }
        }
        // The trait is generic code itself, unless it only has the likes of `fn f(&self) -> Self;`.
        let (def, tokens) = (&sema.map[id], &sema.map[sema.map[id].code]);
        let header = &tokens[def.name_index..tokens.partner(tokens.len() - 1)];
        if header.iter().any(|token| matches!(token.text.as_str(), "where" | "as"))
            || header.windows(2).any(|pair| pair.reads(0, &["Self", "::"]))
        {
            facts.assert(is_known, Some(id));
        }
        for member in sema.map.members(id) {
            let mut rest = sema.map[sema.map[member].code].iter().skip(sema.map[member].name_index);
            if rest.any(|token| matches!(token.text.as_str(), "{" | "<" | "::" | "!" | "=")) {
                facts.when(vec![Fact::Live(member)], is_known);
            }
        }
    }

    /// What the live impl `id` needs for the supertraits that are known to stay.
    pub fn of_impl(&mut self, sema: &Semantics, facts: &Facts, id: DefId) -> Vec<TraitUse> {
        let mut uses = Vec::new();
        let header = Header::of(sema, id);
        for implemented in header.iter().flat_map(|header| &header.implements) {
            let types = implemented.substitute(&|_| Type::Param).types;
            let of = match implemented.of {
                TraitId::Bundled(of) => of,
                TraitId::Std(name) => {
                    let needed = std_traits::kept_with(name).iter().map(|name| TraitId::Std(name));
                    uses.extend(needed.map(|of| TraitUse::new(of, types[..1].to_vec())));
                    continue;
                }
            };
            for supertrait in self.list(sema, of).iter() {
                let given = |index| Type::Var(index).given(&types);
                let needed = supertrait.uses.iter().map(|bound| bound.substitute(&given));
                match supertrait.optional {
                    Some((supertrait, _)) if !stays(facts, of, supertrait) => {
                        self.waiting.extend(needed.map(|needed| Waiting {
                            subtrait: of,
                            supertrait,
                            needed,
                            user: id,
                        }))
                    }
                    _ => uses.extend(needed),
                }
            }
        }
        uses
    }

    /// The uses that have stopped waiting.
    pub fn release(&mut self, facts: &Facts) -> Vec<(TraitUse, DefId)> {
        let released =
            self.waiting.extract_if(.., |own| stays(facts, own.subtrait, own.supertrait));
        released.map(|own| (own.needed, own.user)).collect()
    }

    /// The bounds to cut from the live traits, each with one of the `+`s beside it.
    pub fn dead(&mut self, sema: &Semantics, facts: &Facts, live: &[DefId]) -> Vec<Span> {
        let mut spans = Vec::new();
        for &id in live.iter().filter(|&&id| matches!(sema.map[id].kind, DefKind::Trait)) {
            let (tokens, mut follows_kept) = (&sema.map[sema.map[id].code], false);
            for supertrait in self.list(sema, id).iter() {
                let Some((_, Range { start, end })) =
                    supertrait.optional.clone().filter(|&(of, _)| !stays(facts, id, of))
                else {
                    follows_kept = true;
                    continue;
                };
                let (start, end) = match follows_kept {
                    true => (start - 1, end),
                    false => (start, end + usize::from(tokens.at(end) == "+")),
                };
                spans.push(Span { end: tokens[end - 1].span().end, ..tokens[start].span() });
            }
        }
        spans
    }

    fn list(&mut self, sema: &Semantics, id: DefId) -> Rc<[Supertrait]> {
        let read = || {
            let mut list = types::supertraits(sema, id);
            // The solution stays as it is written, and a macro's rules serve all its calls.
            if sema.map[id].is_in_entry || sema.map.is_expansion(sema.map[id].code) {
                list.iter_mut().for_each(|supertrait| supertrait.optional = None);
            }
            list.into()
        };
        self.lists.entry(id).or_insert_with(read).clone()
    }
}

/// Whether generic code may rely on a supertrait, or on one that comes with it.
fn stays(facts: &Facts, subtrait: DefId, supertrait: TraitId) -> bool {
    let is_asked = |of| facts.holds(&Fact::AskedOfParam(of));
    let is_wanted = match supertrait {
        TraitId::Std(name) => [name]
            .iter()
            .chain(std_traits::supertraits(name))
            .any(|name| is_asked(TraitId::Std(name))),
        TraitId::Bundled(_) => true,
    };
    facts.holds(&Fact::Untypable) || is_wanted && is_asked(TraitId::Bundled(subtrait))
}
