//! Iterative refinement, for floats.
//!
//! Which pivots keep the most digits depends on the sizes of the unknowns, and those are known only
//! afterwards. So a solution is put back into the given rows, and what it misses by is solved for.

use super::echelon::Echelon;
use crate::machine::{cast, from_f64, to_f64};
use crate::number::Number;

/// One round is nearly always enough, and a nearly singular matrix gains from none.
const ROUNDS: usize = 4;

/// Corrects the `multiples` of the pivots' columns that should add up to `column`. O(rank²).
pub fn refine<T: Number>(echelon: &Echelon<T>, column: usize, multiples: &mut [T]) {
    let epsilon = cast::<f32>(&T::one()).map_or(f64::EPSILON, |_| f32::EPSILON.into());
    let share = epsilon * (multiples.len() + 1) as f64;
    for _ in 0..ROUNDS {
        let floats = Vec::from_iter(multiples.iter().filter_map(to_f64));
        let (mut misses, mut is_close) = (Vec::new(), true);
        for row in &echelon.given[..floats.len()] {
            let (mut miss, mut size) = (row.entries[column], row.entries[column].abs());
            for (multiple, &pivot) in floats.iter().zip(&echelon.pivots) {
                let term = row.entries[pivot] * multiple;
                (miss, size) = (miss - term, size + term.abs());
            }
            // A miss that rounding alone could have left says nothing about the solution.
            let is_missed = miss.abs() > share * size;
            is_close &= !is_missed;
            misses.extend(from_f64::<T>(if is_missed { miss } else { 0.0 }));
        }
        if is_close {
            return;
        }
        let steps = echelon.undo_upper(echelon.undo_lower(misses));
        if !steps.iter().filter_map(to_f64).all(f64::is_finite) {
            return;
        }
        for (multiple, step) in multiples.iter_mut().zip(steps) {
            *multiple = multiple.clone() + step;
        }
    }
}
