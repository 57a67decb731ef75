//! Absorbing Markov chains.

use super::{scaled::Scaled, states::States, Dist};
use crate::number::Number;
use std::collections::BinaryHeap;

/// The moves out of each state; `None` where the walk ends.
type Moves<T> = Vec<Option<Dist<usize, T>>>;

/// A random walk that may return to a state, solved from one start.
#[derive(Clone, Debug)]
pub struct Chain<S, T = f64> {
    /// States that the walk moves on from, with the expected number of times it does.
    visits: Vec<(S, Scaled<T>)>,
    ends: Dist<S, T>,
    surely_ends: bool,
}

impl<S: Ord + Clone, T: Number> Chain<S, T> {
    /// Explores and solves the walk from `start`. `step` gives `None` where the walk ends, and
    /// otherwise the next state, with chances that sum to 1. Finitely many states may be in reach.
    ///
    /// O(n³) for n states at worst, O(n log n) on a line or a tree, and O(n²) on a square grid. It
    /// never subtracts, and keeps its own exponents, so floats stay accurate however unlikely the
    /// end is. An expectation that is too large for one is infinite.
    pub fn new(start: S, mut step: impl FnMut(&S) -> Option<Dist<S, T>>) -> Self {
        let mut states = States::new();
        states.number(&Dist::<S, T>::certain(start));
        let mut moves = Moves::new();
        while let Some(state) = states.list.get(moves.len()) {
            moves.push(step(state).map(|next| states.number(&next)));
        }
        let can_end = can_end(&moves);
        let arrivals = arrivals(&moves, &can_end);
        let (mut visits, mut ends) = (Vec::new(), Vec::new());
        for ((state, arrivals), moves) in states.list.into_iter().zip(arrivals).zip(&moves) {
            match moves {
                Some(_) => visits.push((state, arrivals)),
                None => ends.push((state, arrivals.unscaled())),
            }
        }
        Self { visits, ends: Dist::new(ends), surely_ends: !can_end.contains(&false) }
    }

    /// The chance of ending in each state. They sum to less than 1 if the walk may never end. O(1).
    pub fn absorption(&self) -> &Dist<S, T> {
        &self.ends
    }

    /// The expected number of steps, or `None` if the walk may never end. O(n).
    pub fn expected_steps(&self) -> Option<T> {
        self.expected_cost(|_| T::one())
    }

    /// The expected total when each step out of a state has a `cost`, or `None` if the walk may
    /// never end. O(n).
    pub fn expected_cost(&self, mut cost: impl FnMut(&S) -> T) -> Option<T> {
        if !self.surely_ends {
            return None;
        }
        let mut total = Scaled::new(T::zero());
        for (state, visits) in &self.visits {
            total = total + visits.clone() * Scaled::new(cost(state));
        }
        Some(total.unscaled())
    }
}

/// Whether an end is in reach of each state.
fn can_end<T: Number>(moves: &Moves<T>) -> Vec<bool> {
    let mut sources = vec![Vec::new(); moves.len()];
    let mut pending = Vec::new();
    for (from, moves) in moves.iter().enumerate() {
        match moves {
            Some(moves) => moves.iter().for_each(|(&to, _)| sources[to].push(from)),
            None => pending.push(from),
        }
    }
    let mut can_end = vec![false; moves.len()];
    while let Some(state) = pending.pop() {
        can_end[state] = true;
        pending.append(&mut sources[state]);
    }
    can_end
}

/// A state's moves once all later states are bypassed. Index `n` stands for leaving the chain.
#[derive(Clone)]
struct Row<T> {
    /// Where the walk goes next, among earlier states and the exit, given that it moves.
    onward: Vec<(usize, Scaled<T>)>,
    /// The expected visits to this state for each arrival from an earlier one.
    stay: Scaled<T>,
    /// The arrivals at later states that each visit to this one causes.
    detours: Vec<(usize, Scaled<T>)>,
}

/// The expected number of visits to each state, from state 0. The walk is stopped at an end, and
/// on entering a part from which it cannot end.
fn arrivals<T: Number>(moves: &Moves<T>, can_end: &[bool]) -> Vec<Scaled<T>> {
    let live = |state: usize| moves[state].as_ref().filter(|_| can_end[state]);
    let mut rows: Vec<Option<Row<T>>> = vec![None; moves.len()];
    let mut scratch = vec![None; moves.len() + 1];
    for state in (0..moves.len()).rev() {
        if let Some(next) = live(state) {
            let next = next.map(|&to| live(to).map_or(moves.len(), |_| to));
            rows[state] = Some(bypass(state, &next, &rows, &mut scratch));
        }
    }
    let mut visits = vec![Scaled::new(T::zero()); moves.len()];
    visits[0] = Scaled::new(T::one());
    for (state, row) in rows.into_iter().enumerate() {
        let (Some(row), Some(next)) = (row, live(state)) else { continue };
        visits[state] = visits[state].clone() * row.stay;
        let exits = next.iter().filter(|&(&to, _)| live(to).is_none());
        let exits = exits.map(|(&to, chance)| (to, Scaled::new(chance)));
        for (to, chance) in exits.chain(row.detours) {
            visits[to] = visits[to].clone() + visits[state].clone() * chance;
        }
    }
    visits
}

/// One row of Gaussian elimination. The chance of moving is summed from its parts, where
/// 1 − P(stay) would cancel (the method of Grassmann, Taksar and Heyman).
fn bypass<T: Number>(
    state: usize,
    next: &Dist<usize, T>,
    rows: &[Option<Row<T>>],
    chances: &mut [Option<Scaled<T>>],
) -> Row<T> {
    let mut pending = BinaryHeap::new();
    // The exit sorts below every state, since bypassing any of them may add to it.
    let rank = |to: usize| (to != rows.len(), to);
    for (&to, chance) in next.iter() {
        chances[to] = Some(Scaled::new(chance));
        pending.push(rank(to));
    }
    let (mut onward, mut detours, mut moving) = (Vec::new(), Vec::new(), Scaled::new(T::zero()));
    while let Some((_, via)) = pending.pop() {
        let chance = chances[via].take().unwrap();
        if let Some(Some(later)) = rows.get(via) {
            for (to, share) in &later.onward {
                let before = chances[*to].take().unwrap_or_else(|| {
                    pending.push(rank(*to));
                    Scaled::new(T::zero())
                });
                chances[*to] = Some(before + chance.clone() * share.clone());
            }
            detours.push((via, chance));
        } else if via != state {
            moving = moving + chance.clone();
            onward.push((via, chance));
        }
    }
    let stay = Scaled::new(T::one()) / moving;
    for (_, chance) in &mut onward {
        *chance = chance.clone() * stay.clone();
    }
    Row { onward, stay, detours }
}
