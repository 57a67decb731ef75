//! Moving about a grid. A cell is `(row, column)` and a size is `(rows, columns)`.
//!
//! ```
//! use algo::grid::{distances, neighbors, AROUND, SIDES};
//!
//! assert_eq!(neighbors((3, 3), (0, 0), &AROUND).count(), 3);
//! let maze = [b".#.", b"..."];
//! let steps = distances((2, 3), [(0, 0)], &SIDES, |_, (row, column)| maze[row][column] == b'.');
//! assert_eq!(steps[0], [Some(0), None, Some(4)]);
//! ```

use std::collections::VecDeque;

/// `(row, column)`, from 0.
pub type Cell = (usize, usize);

/// Up, right, down, left.
pub const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// A king's moves, clockwise from up.
pub const AROUND: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A knight's moves, clockwise from up.
pub const KNIGHT: [(isize, isize); 8] =
    [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];

/// The cells of the grid that are one of `moves` away from `cell`. O(moves).
pub fn neighbors(
    size: (usize, usize),
    cell: Cell,
    moves: &[(isize, isize)],
) -> impl Iterator<Item = Cell> + '_ {
    moves.iter().filter_map(move |&(down, right)| {
        let to = (cell.0.checked_add_signed(down)?, cell.1.checked_add_signed(right)?);
        (to.0 < size.0 && to.1 < size.1).then_some(to)
    })
}

/// Every cell, row by row. O(cells).
pub fn cells((rows, columns): (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// The fewest moves from any of `starts` to each cell, where `allowed(from, to)` says whether a
/// move may be made. O(cells × moves).
pub fn distances(
    size: (usize, usize),
    starts: impl IntoIterator<Item = Cell>,
    moves: &[(isize, isize)],
    mut allowed: impl FnMut(Cell, Cell) -> bool,
) -> Vec<Vec<Option<usize>>> {
    let mut distance = vec![vec![None; size.1]; size.0];
    let mut queue = VecDeque::from_iter(starts);
    for &(row, column) in &queue {
        distance[row][column] = Some(0);
    }
    while let Some(from) = queue.pop_front() {
        let further = distance[from.0][from.1].map(|steps| steps + 1);
        for to in neighbors(size, from, moves) {
            if distance[to.0][to.1].is_none() && allowed(from, to) {
                distance[to.0][to.1] = further;
                queue.push_back(to);
            }
        }
    }
    distance
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{graph::Graph, random::Random};

    #[test]
    fn moves_match_trying_every_pair_of_cells() {
        let mut random = Random::new(1);
        let kinds: [(&[_], &[_]); 3] = [(&SIDES, &[1]), (&AROUND, &[1, 2]), (&KNIGHT, &[5])];
        for _ in 0..200 {
            let size = (random.range(1..6), random.range(1..6));
            let (moves, squares) = random.pick(&kinds);
            let all: Vec<_> = cells(size).collect();
            let walls = random.vec(all.len() / 3, 0..all.len());
            let open = |to: Cell| !walls.contains(&(to.0 * size.1 + to.1));
            let square = |a: Cell, b: Cell| a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2);
            let edges = cells((all.len(), all.len()))
                .filter(|&(a, b)| open(all[b]) && squares.contains(&square(all[a], all[b])));
            let start = random.range(0..all.len());
            let found = distances(size, [all[start]], moves, |_, to| open(to));
            assert_eq!(found.concat(), Graph::directed(all.len(), edges).bfs([start]).distance);
        }
    }
}
