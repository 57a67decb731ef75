//! What is known to be needed, and the rules by which more follows from it.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::bundle::def_map::DefId;
use crate::bundle::types::TraitId;
use crate::syntax::{Span, Symbol};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Live(DefId),
    /// This impl could apply to live code, or this trait could be implemented by it.
    Possible(DefId),
    /// Live code needs this impl's trait of its self type. The compiler may infer the arguments of
    /// that type from the impl, so they need not be live: `Array::from(all)` finds its dimension.
    Fits(DefId),
    /// Live code needs what this impl of a trait gives, or may need some impl of this trait.
    Used(DefId),
    /// Live code may need this trait of a type parameter.
    AskedOfParam(TraitId),
    /// Code that is not read may use any impl and any method, so types rule nothing out.
    Untypable,
    /// One is live of the types that `cfg` may choose for the nth such path in this impl's header.
    Chosen(DefId, usize),
    /// Live code says `.name(…)`, with this many arguments if that is known.
    Method(Symbol, Option<usize>),
    /// Live code says `.name(…)` of a value that may be of this type, or with `None`, of any.
    Receiver(Option<DefId>, Symbol),
    /// Live code says `Something::name`.
    Path(Symbol),
    /// Live code says `T::name`, where a bound may be what gives `T` the member.
    Bound(Symbol),
    /// Live code says `Type::name`, which may mean a member of this type or this trait.
    Typed(DefId, Symbol),
    /// Live code says `Type::name` of a type that could be any.
    Untyped(Symbol),
    /// The item at this span of a macro's rules stays in them.
    Written(Span),
    /// The nth of the statements of `const _` blocks stays.
    Statement(usize),
    /// A call of a macro of this name could not be expanded.
    Unexpanded(Symbol),
    /// A macro of this name is called in a body.
    CalledInBody(Symbol),
}

struct Implication {
    missing: usize,
    /// The condition that best explains the conclusion.
    reason: Option<Fact>,
    conclusion: Fact,
}

#[derive(Default)]
pub struct Facts {
    /// Each fact that holds, with the definition that made it so.
    holds: FxHashMap<Fact, Option<DefId>>,
    rules: Vec<Implication>,
    waiting: FxHashMap<Fact, Vec<usize>>,
    /// The new facts and the rules that wait on them. Oldest first keeps explanations short.
    news: VecDeque<(Fact, Vec<usize>)>,
}

impl Facts {
    pub fn assert(&mut self, fact: Fact, cause: Option<DefId>) {
        if let Entry::Vacant(entry) = self.holds.entry(fact) {
            entry.insert(cause);
            let rules = self.waiting.remove(&fact).unwrap_or_default();
            self.news.push_back((fact, rules));
        }
    }

    pub fn holds(&self, fact: &Fact) -> bool {
        self.holds.contains_key(fact)
    }

    /// Makes `conclusion` hold once all of `conditions` do. The last one is given as the reason.
    pub fn when(&mut self, mut conditions: Vec<Fact>, conclusion: Fact) {
        let (id, reason) = (self.rules.len(), conditions.last().copied());
        conditions.retain(|condition| !self.holds.contains_key(condition));
        self.rules.push(Implication { missing: conditions.len(), reason, conclusion });
        if conditions.is_empty() {
            self.conclude(id);
        }
        for condition in conditions {
            self.waiting.entry(condition).or_default().push(id);
        }
    }

    /// A fact that has not been returned yet, and its cause.
    pub fn next(&mut self) -> Option<(Fact, Option<DefId>)> {
        let (fact, rules) = self.news.pop_front()?;
        for id in rules {
            self.rules[id].missing -= 1;
            if self.rules[id].missing == 0 {
                self.conclude(id);
            }
        }
        let cause = self.holds[&fact];
        Some((fact, cause))
    }

    fn conclude(&mut self, id: usize) {
        let Implication { reason, conclusion, .. } = &self.rules[id];
        let cause = match reason {
            Some(Fact::Live(id)) => Some(*id),
            Some(fact) => self.holds[fact],
            None => None,
        };
        self.assert(*conclusion, cause);
    }
}
