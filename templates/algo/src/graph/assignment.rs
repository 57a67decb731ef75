//! The cheapest way to give each row a column of its own, by the Hungarian method.
//!
//! ```
//! assert_eq!(algo::graph::assignment(&[[4, 1, 6], [2, 0, 5]]), (3, vec![1, 0]));
//! ```

use super::Weight;
use crate::wide::{holds_sums, Wide};
use std::ops::{Neg, Sub};

/// The least total cost, and each row's column. For the greatest, negate the costs. O(rows² ×
/// columns). `W` is a signed integer or a float. Panics if it does not hold the total, or if the
/// rows differ in length or outnumber the columns.
#[track_caller]
pub fn assignment<W>(costs: &[impl AsRef<[W]>]) -> (W, Vec<usize>)
where
    W: Weight + Sub<Output = W> + Neg,
{
    let costs: Vec<&[W]> = costs.iter().map(AsRef::as_ref).collect();
    let width = costs.first().map_or(0, |row| row.len());
    assert!(costs.iter().all(|row| row.len() == width), "the rows differ in length");
    assert!(costs.len() <= width, "there are more rows than columns: transpose the costs");
    // A potential or a distance adds and subtracts fewer costs than this.
    let terms = 4 * costs.len() + 4;
    let column_of = if holds_sums(costs.iter().copied().flatten().copied(), terms) {
        cheapest_columns(&costs, width)
    } else {
        let widen = |row: &&[W]| Vec::from_iter(row.iter().copied().map(Wide::new));
        let wide = Vec::from_iter(costs.iter().map(widen));
        cheapest_columns(&Vec::from_iter(wide.iter().map(Vec::as_slice)), width)
    };
    let chosen = costs.iter().zip(&column_of).map(|(row, &column)| Wide::new(row[column]));
    let total = chosen.fold(Wide::default(), |sum, cost| sum + cost);
    (total.fitted("the total cost"), column_of)
}

fn cheapest_columns<W: Weight + Sub<Output = W>>(costs: &[&[W]], width: usize) -> Vec<usize> {
    // Each row holds the column whose cost less its potential is least.
    let mut potential = vec![W::default(); width];
    let (mut column_of, mut row_of) = (vec![0; costs.len()], vec![None; width]);
    for (new_row, new_costs) in costs.iter().enumerate() {
        // Dijkstra's algorithm over the columns, until it reaches a free one.
        let reach = |column: usize| Reach {
            column,
            distance: new_costs[column] - potential[column],
            from_row: new_row,
        };
        let (mut open, mut settled): (Vec<_>, _) = ((0..width).map(reach).collect(), Vec::new());
        let end = loop {
            let nearest = open.swap_remove(nearest(&open, &row_of));
            settled.push(nearest);
            let Some(from_row) = row_of[nearest.column] else { break nearest };
            let reduced = |column: usize| costs[from_row][column] - potential[column];
            let base = nearest.distance - reduced(nearest.column);
            for other in &mut open {
                let distance = base + reduced(other.column);
                if distance < other.distance {
                    (other.distance, other.from_row) = (distance, from_row);
                }
            }
        };
        // A column was reached through one settled earlier, so going backwards meets the whole
        // path.
        let mut freed = Some(end.column);
        for Reach { column, distance, from_row } in settled.into_iter().rev() {
            potential[column] = potential[column] + (distance - end.distance);
            if freed == Some(column) {
                freed = (from_row != new_row).then_some(column_of[from_row]);
                (column_of[from_row], row_of[column]) = (column, Some(from_row));
            }
        }
    }
    column_of
}

#[derive(Clone, Copy)]
struct Reach<W> {
    column: usize,
    distance: W,
    from_row: usize,
}

/// The place of the least distance. A free column wins a tie, as it ends the search.
fn nearest<W: Weight>(open: &[Reach<W>], row_of: &[Option<usize>]) -> usize {
    let (mut best, mut least) = (0, open[0].distance);
    for (place, reach) in open.iter().enumerate() {
        if reach.distance < least || (reach.distance == least && row_of[reach.column].is_none()) {
            (best, least) = (place, reach.distance);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    fn cheapest(costs: &[Vec<i64>], taken: u32) -> i64 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + cheapest(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn matches_trying_every_choice() {
        let mut random = crate::random::Random::new(1);
        for _ in 0..500 {
            let (width, spread) = (random.range(0..7), random.pick(&[1, 50]));
            let height = random.range(0..=width);
            let costs: Vec<_> = (0..height).map(|_| random.vec(width, -spread..=spread)).collect();
            let (total, columns) = super::assignment(&costs);
            assert_eq!(total, cheapest(&costs, 0));
            assert_eq!(total, costs.iter().zip(&columns).map(|(row, &at)| row[at]).sum());
            assert_eq!(HashSet::<_>::from_iter(columns).len(), height);
        }
    }

    #[test]
    fn only_the_total_has_to_fit() {
        let mut random = crate::random::Random::new(2);
        for _ in 0..1000 {
            let (width, spread) = (random.range(1..6), random.pick(&[7, 15, 60, 127]));
            let height = random.range(1..=width);
            let costs: Vec<_> = (0..height).map(|_| random.vec(width, -spread..=spread)).collect();
            let narrow = |row: &Vec<i64>| Vec::from_iter(row.iter().map(|&cost| cost as i8));
            let narrow = Vec::from_iter(costs.iter().map(narrow));
            let found = std::panic::catch_unwind(|| super::assignment(&narrow).0);
            assert_eq!(found.ok(), i8::try_from(cheapest(&costs, 0)).ok());
        }
    }
}
