//! Optimal stopping.

use super::{states::States, Dist};
use crate::number::Number;

/// The best expected payoff when, from `start`, you may take up to `max_steps` random steps, and
/// are paid for the state in which you stop. Where the game is over, `step` gives the same state.
///
/// `step` and `payoff` are called once for each state in reach. With m moves among those states,
/// time is O(m × max_steps) and memory O(m). Choosing needs an order, which modular integers lack.
pub fn optimal_stopping<S: Ord + Clone, T: Number + PartialOrd>(
    start: &Dist<S, T>,
    max_steps: usize,
    mut step: impl FnMut(&S) -> Dist<S, T>,
    payoff: impl FnMut(&S) -> T,
) -> T {
    let mut states = States::new();
    let start = states.number(start);
    let mut moves = Vec::new();
    for _ in 0..max_steps {
        for from in moves.len()..states.list.len() {
            moves.push(states.number(&step(&states.list[from])));
        }
    }
    // After k rounds, `best` is right for every state that can be reached with k steps to spare.
    let mut best: Vec<T> = states.list.iter().map(payoff).collect();
    for _ in 0..max_steps {
        let before = best.clone();
        for (value, moves) in best.iter_mut().zip(&moves) {
            let going_on = moves.expectation(|&to| before[to].clone());
            if going_on > *value {
                *value = going_on;
            }
        }
    }
    start.expectation(|&state| best[state].clone())
}
