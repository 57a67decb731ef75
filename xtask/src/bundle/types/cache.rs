//! A memo for questions whose answers may depend on each other.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How many answers may wait on one another, since each takes room on the stack.
const DEPTH_LIMIT: usize = 64;

pub struct Cache<K, V> {
    answers: RefCell<FxHashMap<K, V>>,
    depth: Cell<usize>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache { answers: RefCell::default(), depth: Cell::new(0) }
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Default> Cache<K, V> {
    /// A question that leads back to itself, or too far, gets the default, which claims nothing.
    pub fn get(&self, key: K, answer: impl FnOnce() -> V) -> V {
        if let Some(known) = self.answers.borrow().get(&key) {
            return known.clone();
        }
        let depth = self.depth.get();
        if depth == DEPTH_LIMIT {
            return V::default();
        }
        self.answers.borrow_mut().insert(key.clone(), V::default());
        self.depth.set(depth + 1);
        let value = answer();
        self.depth.set(depth);
        self.answers.borrow_mut().insert(key, value.clone());
        value
    }
}
