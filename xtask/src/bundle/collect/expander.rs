//! Expands calls within limits, since a macro may never end.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::transparent::{self, Transparent, TrialExpansion};
use crate::bundle::budget::Budget;
use crate::bundle::def_map::{Buffer, Code, DefId, DefMap};
use crate::bundle::macros::{MacroRules, SplitList};
use crate::syntax::{Tokens, cfg};

/// How deep calls may nest. The compiler's default is 128.
const DEPTH_LIMIT: usize = 1024;
/// How deep blocks, items and calls may nest in all, since each takes room on the stack.
const NESTING_LIMIT: usize = 4096;
/// How many tokens a call may match and write, with all the calls that it leads to.
const CALL_LIMIT: usize = 3_000_000;
/// The same for all the calls of one bundle.
const TOTAL_LIMIT: usize = 40_000_000;
/// How many tokens the expansions may have in all, since they stay in memory.
const ROOM_LIMIT: usize = 6_000_000;
/// What even the smallest expansion counts as.
const MINIMUM_COST: usize = 64;

pub struct Expander {
    rules: FxHashMap<DefId, Option<MacroRules>>,
    total: Budget,
    room: Budget,
}

impl Default for Expander {
    fn default() -> Self {
        Expander {
            rules: FxHashMap::default(),
            total: Budget::new(TOTAL_LIMIT),
            room: Budget::new(ROOM_LIMIT),
        }
    }
}

impl Expander {
    /// The cursor for what a call at `cursor` becomes.
    pub fn enter(&self, cursor: Cursor) -> Cursor {
        let fresh = || Rc::new(Budget::new(CALL_LIMIT.min(self.total.left())));
        Cursor {
            call_budget: Some(cursor.call_budget.clone().unwrap_or_else(fresh)),
            macro_depth: cursor.macro_depth + 1,
            nesting: cursor.nesting + 1,
            is_cuttable: false,
            ..cursor
        }
    }

    /// What a call of `callee` becomes, if that can be told. `inner` is from [`Expander::enter`].
    pub fn expand(
        &mut self,
        map: &mut DefMap,
        callee: DefId,
        arguments: Code,
        inner: &Cursor,
    ) -> Option<Code> {
        let budget = inner.call_budget.as_deref()?;
        map.macro_depth = map.macro_depth.max(inner.macro_depth);
        if inner.macro_depth > DEPTH_LIMIT
            || inner.nesting > NESTING_LIMIT
            || self.total.is_spent()
            || self.room.is_spent()
        {
            // A call that nests too deep is most likely endless, and so are its siblings.
            budget.spend_all();
        }
        let before = budget.left();
        let rules = self.rules_of(map, callee).filter(|_| budget.spend(MINIMUM_COST));
        let tokens = rules.and_then(|rules| rules.expand(&map[arguments], budget));
        self.total.charge(before - budget.left());
        let Some(tokens) = tokens else {
            note_possible_features(map, arguments);
            note_possible_features(map, map[callee].macro_rules()?.rules);
            return None;
        };
        self.room.charge(tokens.len().max(MINIMUM_COST));
        let file = map.buffers[arguments.buffer].file;
        Some(map.add_buffer(Buffer { tokens: tokens.into(), file, is_expansion: true }))
    }

    /// See [`MacroRules::split_list`].
    pub fn split_list(
        &mut self,
        map: &DefMap,
        callee: DefId,
        arguments: Code,
    ) -> Option<SplitList> {
        self.try_rules(map, callee, |rules, budget| {
            rules.split_list(&map[callee].name, &map[arguments], budget)
        })
    }

    /// The items of the call `id`, if all that it does is to give them a `cfg`.
    pub fn see_through(
        &mut self,
        map: &DefMap,
        id: DefId,
        callee: DefId,
        arguments: Code,
    ) -> Option<Transparent> {
        if !transparent::may_be_transparent(&map[map[callee].macro_rules()?.rules]) {
            return None;
        }
        let (name, krate) = (map[callee].name, &map[map.crate_of(id)]);
        self.try_rules(map, callee, |rules, budget| {
            TrialExpansion { rules, name, krate, budget }.run(&map[arguments])
        })
    }

    /// Does some work with the rules of `callee`, on the budget of one call.
    fn try_rules<T>(
        &mut self,
        map: &DefMap,
        callee: DefId,
        work: impl FnOnce(&MacroRules, &Budget) -> Option<T>,
    ) -> Option<T> {
        let allowed = CALL_LIMIT.min(self.total.left());
        let budget = Budget::new(allowed);
        let result = work(self.rules_of(map, callee)?, &budget);
        self.total.charge(allowed - budget.left());
        result
    }

    fn rules_of(&mut self, map: &DefMap, id: DefId) -> Option<&MacroRules> {
        let definition = map[id].macro_rules()?;
        self.rules
            .entry(id)
            .or_insert_with(|| MacroRules::new(&map[definition.rules], definition.dialect))
            .as_ref()
    }
}

/// With no expansion to show it, any `feature = "…"` may end up in a `cfg`.
fn note_possible_features(map: &mut DefMap, code: Code) {
    let tokens = &map[code];
    let is_feature =
        |&index: &usize| tokens.reads(index, &["feature", "="]) && tokens.before(index) != "let";
    let options = (0..tokens.len()).filter(is_feature).chain(cfg::options(tokens));
    let spans: Vec<_> = options.map(|index| tokens[index].span()).collect();
    map.cfg_options.extend(spans);
}
