//! Matches rows of one kind: greedily, and then along augmenting paths, as Pothen and Fan do.

use super::tree::{Aim, Remaining, Tree};
use super::{Pairing, Unpaired, Work};

/// Pairs all of the rows `got` and `expected`, each of which is sorted.
pub fn complete(
    pairing: &Pairing,
    got: &[usize],
    expected: &[usize],
    work: &mut Work,
) -> Result<Vec<(usize, usize)>, Unpaired> {
    if got.is_empty() || expected.is_empty() {
        let (extra, missing) = (got.first().copied(), expected.first().copied());
        return Err(Unpaired::Odd { extra, missing });
    }
    let tree = &Tree::new(pairing, expected);
    // The nearest row is mostly the one that was meant. The lowest gives a largest matching where
    // one column decides, however close its numbers lie.
    let mut matching = Matching::greedy(tree, got, Aim::Near, work)?;
    if !matching.loose.is_empty() {
        let other = Matching::greedy(tree, got, Aim::Low, work)?;
        if other.loose.len() < matching.loose.len() {
            matching = other;
        }
    }
    let mut extra = matching.fitting_none(work)?;
    while extra.is_none() && !matching.loose.is_empty() {
        extra = matching.improve(work)?;
    }
    // Until no more can be paired, a row that is free may yet find a partner.
    let free = matching.holders.iter().position(Option::is_none);
    let missing = free.filter(|_| matching.loose.len() <= 1).map(|leaf| tree.rows[leaf]);
    if extra.or(missing).is_some() {
        return Err(Unpaired::Odd { extra, missing });
    }
    Ok(matching.holders.into_iter().flatten().zip(tree.rows.iter().copied()).collect())
}

struct Matching<'m> {
    tree: &'m Tree<'m>,
    /// For each of the tree's rows, the row of the output that it is paired with.
    holders: Vec<Option<usize>>,
    /// The tree's rows that have no holder.
    free: Remaining,
    /// The output's rows that hold none.
    loose: Vec<usize>,
}

impl<'m> Matching<'m> {
    fn greedy(tree: &'m Tree, got: &[usize], aim: Aim, work: &mut Work) -> Result<Self, Unpaired> {
        let holders = vec![None; tree.rows.len()];
        let mut matching = Matching { tree, holders, free: tree.all(), loose: Vec::new() };
        for &row in got {
            match tree.take(&mut matching.free, row, aim, work)? {
                Some(leaf) => matching.holders[leaf] = Some(row),
                None => matching.loose.push(row),
            }
        }
        Ok(matching)
    }

    /// The output's first row that fits no row of the answer.
    fn fitting_none(&self, work: &mut Work) -> Result<Option<usize>, Unpaired> {
        let mut loose = self.loose.clone();
        loose.sort_unstable();
        for row in loose {
            if !self.tree.has_fit(row, work)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// Searches from each loose row, and visits no row twice. Gives a row that is shown to have no
    /// augmenting path, if any.
    fn improve(&mut self, work: &mut Work) -> Result<Option<usize>, Unpaired> {
        work.add(self.holders.len())?;
        let mut unvisited = self.tree.only(|leaf| self.holders[leaf].is_some());
        let mut still_loose = Vec::new();
        for (index, row) in self.loose.clone().into_iter().enumerate() {
            match self.augment(row, &mut unvisited, work)? {
                true => {}
                // Only the first search has every row open to it.
                false if index == 0 => return Ok(Some(row)),
                false => still_loose.push(row),
            }
        }
        self.loose = still_loose;
        Ok(None)
    }

    /// Looks depth first for a path from `start` to a free row, and moves each row on it along.
    fn augment(
        &mut self,
        start: usize,
        unvisited: &mut Remaining,
        work: &mut Work,
    ) -> Result<bool, Unpaired> {
        // Each of these leaves is wanted by the holder of the one before, and the first by `start`.
        let mut path: Vec<usize> = Vec::new();
        let mut is_new = true;
        loop {
            let row = path.last().and_then(|&leaf| self.holders[leaf]).unwrap_or(start);
            if is_new && let Some(free) = self.tree.take(&mut self.free, row, Aim::Near, work)? {
                let mut moving = Some(start);
                for leaf in path.into_iter().chain([free]) {
                    moving = std::mem::replace(&mut self.holders[leaf], moving);
                }
                return Ok(true);
            }
            let next = self.tree.take(unvisited, row, Aim::Near, work)?;
            is_new = next.is_some();
            match next {
                Some(leaf) => path.push(leaf),
                None if path.pop().is_none() => return Ok(false),
                None => {}
            }
        }
    }
}
