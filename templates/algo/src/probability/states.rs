//! Numbering the states of a process, so that solvers work on plain vectors.

use super::Dist;
use crate::number::Number;
use std::collections::BTreeMap;

/// The states seen so far, numbered in the order they were met.
pub struct States<S> {
    pub list: Vec<S>,
    numbers: BTreeMap<S, usize>,
}

impl<S: Ord + Clone> States<S> {
    pub fn new() -> Self {
        let (list, numbers) = Default::default();
        Self { list, numbers }
    }

    /// `dist` with numbers in place of states. New states join the list.
    pub fn number<T: Number>(&mut self, dist: &Dist<S, T>) -> Dist<usize, T> {
        dist.map(|state| {
            *self.numbers.entry(state.clone()).or_insert_with(|| {
                self.list.push(state.clone());
                self.list.len() - 1
            })
        })
    }
}
