//! Searches over states that are given by a rule.

use super::Weight;
use crate::{hash::FastMap, machine::overflow, number::Ordered, wide::wide_sum};
use std::cmp::Reverse;
use std::collections::{hash_map::Entry, BinaryHeap, VecDeque};
use std::hash::Hash;

/// The fewest moves from any of `starts` to every state in reach, of which there must be finitely
/// many. Expected O(states + moves).
pub fn bfs<S: Hash + Eq + Clone, I: IntoIterator<Item = S>>(
    starts: impl IntoIterator<Item = S>,
    mut moves: impl FnMut(&S) -> I,
) -> FastMap<S, usize> {
    let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
    let mut distance: FastMap<_, _> = queue.iter().cloned().collect();
    while !queue.is_empty() {
        let (from, length) = queue.pop_front().unwrap();
        for to in moves(&from) {
            let Entry::Vacant(unseen) = distance.entry(to) else { continue };
            queue.push_back((unseen.key().clone(), length + 1));
            unseen.insert(length + 1);
        }
    }
    distance
}

/// The least cost from any of `starts` to every state in reach, where `moves` gives pairs of a state
/// and a cost. O(m log m) for m moves. Panics on a negative cost.
#[track_caller]
pub fn dijkstra<S: Hash + Ord + Clone, W: Weight, I: IntoIterator<Item = (S, W)>>(
    starts: impl IntoIterator<Item = S>,
    mut moves: impl FnMut(&S) -> I,
) -> FastMap<S, W> {
    let mut distance: FastMap<_, _> = starts.into_iter().map(|at| (at, W::default())).collect();
    let entry = |length, state: &S| Reverse((Ordered(length), state.clone()));
    let mut heap: BinaryHeap<_> = distance.keys().map(|at| entry(W::default(), at)).collect();
    let mut overflowed = Vec::new();
    while !heap.is_empty() {
        let Reverse((Ordered(length), from)) = heap.pop().unwrap();
        if distance[&from] < length {
            continue;
        }
        for (to, cost) in moves(&from) {
            assert!(cost >= W::default(), "a cost is negative");
            let Some(total) = wide_sum(length, cost).narrow() else {
                overflowed.push(to);
                continue;
            };
            if distance.get(&to).map_or(true, |&best| total < best) {
                heap.push(entry(total, &to));
                distance.insert(to, total);
            }
        }
    }
    if overflowed.iter().any(|state| !distance.contains_key(state)) {
        overflow::<W>("a distance");
    }
    distance
}
