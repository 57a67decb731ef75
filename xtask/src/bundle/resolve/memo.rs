//! Remembers the answers to queries that may depend on each other in a circle.
//!
//! ```text
//! mod a { pub use crate::Word; }   // To follow this, look `Word` up in the root…
//! pub use a::*;                    // …which leads back to it.
//! ```
//!
//! A query that meets itself is given its answer so far, which is at first empty. The outermost
//! query is then asked again, with all that it led to, until no answer changes.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::bundle::budget::{Budget, IMPORT_CHAIN_LIMIT};

/// A query counts as this many steps, since its answer is stored.
const QUERY_COST: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum QueryStatus {
    InProgress,
    Done,
    /// From an earlier pass, and to be worked out again.
    Stale,
}

pub struct Memo<Q, A>(RefCell<MemoState<Q, A>>);

struct MemoState<Q, A> {
    table: FxHashMap<Q, (QueryStatus, Rc<A>)>,
    /// How many queries are in progress.
    depth: usize,
    /// The queries worked out in this pass of the outermost one.
    pass: Vec<Q>,
    has_met_itself: bool,
    has_changed: bool,
}

impl<Q, A> Default for Memo<Q, A> {
    fn default() -> Self {
        let table = FxHashMap::default();
        Memo(RefCell::new(MemoState {
            table,
            depth: 0,
            pass: Vec::new(),
            has_met_itself: false,
            has_changed: false,
        }))
    }
}

impl<Q: Copy + Eq + Hash, A: Default + PartialEq> Memo<Q, A> {
    /// `work` is given the answer so far, and may ask further queries.
    pub fn solve(&self, query: Q, budget: &Budget, work: &dyn Fn(&A) -> A) -> Rc<A> {
        loop {
            let earlier = match self.start(query, budget) {
                Ok(earlier) => earlier,
                Err(known) => return known,
            };
            let answer = Rc::new(work(&earlier));
            let state = &mut *self.0.borrow_mut();
            state.depth -= 1;
            state.has_changed |= answer != earlier;
            state.table.insert(query, (QueryStatus::Done, answer.clone()));
            if state.depth > 0 {
                return answer;
            }
            let pass = std::mem::take(&mut state.pass);
            let (has_met_itself, has_changed) = (state.has_met_itself, state.has_changed);
            (state.has_met_itself, state.has_changed) = (false, false);
            if !has_met_itself || !has_changed {
                return answer;
            }
            for query in pass {
                state.table.entry(query).and_modify(|(status, _)| *status = QueryStatus::Stale);
            }
        }
    }

    /// Gives the answer so far if the query is to be worked out, and otherwise the one to use.
    fn start(&self, query: Q, budget: &Budget) -> Result<Rc<A>, Rc<A>> {
        let state = &mut *self.0.borrow_mut();
        let (status, answer) =
            state.table.entry(query).or_insert_with(|| (QueryStatus::Stale, Rc::default()));
        // Each import is two queries: the import itself, and the name that it leads to.
        if state.depth > 2 * IMPORT_CHAIN_LIMIT {
            budget.spend_all();
        }
        state.has_met_itself |= *status == QueryStatus::InProgress;
        if *status != QueryStatus::Stale || !budget.spend(QUERY_COST) {
            return Err(answer.clone());
        }
        *status = QueryStatus::InProgress;
        state.depth += 1;
        state.pass.push(query);
        Ok(answer.clone())
    }
}
