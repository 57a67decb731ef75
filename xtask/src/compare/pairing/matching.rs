//! Matches rows of one kind: greedily, and then along augmenting paths, as Pothen and Fan do.

use super::tree::{Aim, KdTree, Remaining};
use super::{PairSearch, StepBudget, Unpaired};

/// Pairs all of the rows `got` and `expected`, each of which is sorted.
pub fn complete(
    pairing: &PairSearch,
    got: &[usize],
    expected: &[usize],
    budget: &mut StepBudget,
) -> Result<Vec<(usize, usize)>, Unpaired> {
    if got.is_empty() || expected.is_empty() {
        let (extra, missing) = (got.first().copied(), expected.first().copied());
        return Err(Unpaired::Odd { extra, missing });
    }
    let tree = &KdTree::new(pairing, expected);
    // The nearest row is mostly the one that was meant. The lowest gives a largest matching where
    // one column decides, however close its numbers lie.
    let mut matching = Matching::greedy(tree, got, Aim::Near, budget)?;
    if !matching.loose.is_empty() {
        let other = Matching::greedy(tree, got, Aim::Low, budget)?;
        if other.loose.len() < matching.loose.len() {
            matching = other;
        }
    }
    let mut extra = matching.fitting_none(budget)?;
    while extra.is_none() && !matching.loose.is_empty() {
        extra = matching.improve(budget)?;
    }
    // With several loose rows the matching may not be a largest one, so a free row of the answer is
    // not known to be missing.
    let free = matching.holders.iter().position(Option::is_none);
    let missing = free.filter(|_| matching.loose.len() <= 1).map(|leaf| tree.rows[leaf]);
    if extra.or(missing).is_some() {
        return Err(Unpaired::Odd { extra, missing });
    }
    Ok(matching.holders.into_iter().flatten().zip(tree.rows.iter().copied()).collect())
}

struct Matching<'m> {
    tree: &'m KdTree<'m>,
    /// For each of the tree's rows, the row of the output that it is paired with.
    holders: Vec<Option<usize>>,
    /// The tree's rows that have no holder.
    free: Remaining,
    /// The output's rows that hold none.
    loose: Vec<usize>,
}

impl<'m> Matching<'m> {
    fn greedy(
        tree: &'m KdTree,
        got: &[usize],
        aim: Aim,
        budget: &mut StepBudget,
    ) -> Result<Self, Unpaired> {
        let holders = vec![None; tree.rows.len()];
        let mut matching = Matching { tree, holders, free: tree.all(), loose: Vec::new() };
        for &row in got {
            match tree.take(&mut matching.free, row, aim, budget)? {
                Some(leaf) => matching.holders[leaf] = Some(row),
                None => matching.loose.push(row),
            }
        }
        Ok(matching)
    }

    /// The output's first row that fits no row of the answer.
    fn fitting_none(&self, budget: &mut StepBudget) -> Result<Option<usize>, Unpaired> {
        let mut loose = self.loose.clone();
        loose.sort_unstable();
        for row in loose {
            if !self.tree.has_fit(row, budget)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// Searches from each loose row, and visits no row twice. Gives a row that is shown to have no
    /// augmenting path, if any.
    fn improve(&mut self, budget: &mut StepBudget) -> Result<Option<usize>, Unpaired> {
        budget.spend(self.holders.len())?;
        let mut unvisited = self.tree.only(|leaf| self.holders[leaf].is_some());
        let mut still_loose = Vec::new();
        for (index, row) in self.loose.clone().into_iter().enumerate() {
            if self.augment(row, &mut unvisited, budget)? {
                continue;
            }
            // Only the first search may visit every row, so only its failure proves anything.
            if index == 0 {
                return Ok(Some(row));
            }
            still_loose.push(row);
        }
        self.loose = still_loose;
        Ok(None)
    }

    /// Looks depth first for a path from `start` to a free row, and moves each row on it along.
    fn augment(
        &mut self,
        start: usize,
        unvisited: &mut Remaining,
        budget: &mut StepBudget,
    ) -> Result<bool, Unpaired> {
        // Each of these leaves is wanted by the holder of the one before, and the first by `start`.
        let mut path: Vec<usize> = Vec::new();
        let mut is_new = true;
        loop {
            let row = path.last().and_then(|&leaf| self.holders[leaf]).unwrap_or(start);
            if is_new && let Some(free) = self.tree.take(&mut self.free, row, Aim::Near, budget)? {
                let mut moving = Some(start);
                for leaf in path.into_iter().chain([free]) {
                    moving = std::mem::replace(&mut self.holders[leaf], moving);
                }
                return Ok(true);
            }
            let next = self.tree.take(unvisited, row, Aim::Near, budget)?;
            is_new = next.is_some();
            match next {
                Some(leaf) => path.push(leaf),
                None if path.pop().is_none() => return Ok(false),
                None => {}
            }
        }
    }
}
