//! A k-d tree of the answer's rows, from which those that fit a row of the output are taken.

use super::{PairSearch, StepBudget, Unpaired};
use crate::compare::number::Tolerance;

/// How many steps it takes, for each byte, to find that two lines do not fit though their floats
/// do.
const STEPS_PER_BYTE: usize = 16;

pub struct KdTree<'t> {
    pairing: &'t PairSearch<'t>,
    /// The root is first, and each node is followed by its lower child.
    nodes: Vec<Node>,
    columns: usize,
    /// For each node and column: the least and the greatest number that may fit a row below it.
    bounds: Vec<[f64; 2]>,
    /// The answer's rows, in the order of the leaves.
    pub rows: Vec<usize>,
}

struct Node {
    /// How many rows are below it.
    size: usize,
    kind: NodeKind,
}

#[derive(Clone, Copy)]
enum NodeKind {
    /// An index into [`KdTree::rows`].
    Leaf(usize),
    Split {
        column: usize,
        at: f64,
        upper: usize,
    },
}

/// For each node, how many rows below it have not been taken.
pub struct Remaining(Vec<usize>);

/// Which of the rows that fit is preferred.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Near,
    Low,
}

impl<'t> KdTree<'t> {
    /// `rows` are of one kind, and there is at least one.
    pub fn new(pairing: &'t PairSearch<'t>, rows: &[usize]) -> Self {
        let columns = pairing.expected.numbers(rows[0]).len();
        let mut tree =
            KdTree { pairing, nodes: Vec::new(), columns, bounds: Vec::new(), rows: Vec::new() };
        tree.add(&mut rows.to_vec());
        tree
    }

    fn add(&mut self, rows: &mut [usize]) {
        let (node, size) = (self.nodes.len(), rows.len());
        let widest = self.add_bounds(rows);
        self.nodes.push(Node { size, kind: NodeKind::Leaf(self.rows.len()) });
        if let [row] = *rows {
            return self.rows.push(row);
        }
        let (mut count, mut at) = (size / 2, 0.0);
        if let Some((column, middle)) = widest {
            let value = |row: &usize| self.pairing.expected.numbers(*row)[column];
            // The middle of the range parts clusters where the median would cut through one. The
            // clamp keeps the depth logarithmic.
            let below = rows.iter().filter(|row| value(row) < middle).count();
            count = below.clamp(size.div_ceil(8), size - size.div_ceil(8));
            rows.select_nth_unstable_by(count, |a, b| value(a).total_cmp(&value(b)));
            let last_below = rows[..count].iter().map(value).fold(f64::MIN, f64::max);
            at = last_below.midpoint(value(&rows[count]));
        }
        let (lower, upper) = rows.split_at_mut(count);
        self.add(lower);
        let column = widest.map_or(0, |(column, _)| column);
        self.nodes[node].kind = NodeKind::Split { column, at, upper: self.nodes.len() };
        self.add(upper);
    }

    /// Gives the column whose numbers span the most tolerances, and the middle of their range.
    fn add_bounds(&mut self, rows: &[usize]) -> Option<(usize, f64)> {
        let start = self.bounds.len();
        self.bounds.resize(start + self.columns, [f64::MAX, f64::MIN]);
        let bounds = &mut self.bounds[start..];
        for &row in rows {
            for ([least, most], &number) in
                bounds.iter_mut().zip(self.pairing.expected.numbers(row))
            {
                (*least, *most) = (least.min(number), most.max(number));
            }
        }
        let (mut widest, mut width) = (None, 0.0);
        for (column, bound) in bounds.iter_mut().enumerate() {
            let [least, most] = *bound;
            let [below, above] = bound.map(|number| reach(number, self.pairing.tolerance));
            *bound = [(least - below).min(most - above), (most + above).max(least + below)];
            let own_width = (most - least) / below.max(above);
            if own_width > width {
                (widest, width) = (Some((column, least.midpoint(most))), own_width);
            }
        }
        widest
    }

    pub fn all(&self) -> Remaining {
        Remaining(self.nodes.iter().map(|node| node.size).collect())
    }

    /// Those of [`Self::rows`] whose indices are wanted.
    pub fn only(&self, is_wanted: impl Fn(usize) -> bool) -> Remaining {
        let mut counts = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            counts[index] = match node.kind {
                NodeKind::Leaf(leaf) => usize::from(is_wanted(leaf)),
                NodeKind::Split { upper, .. } => counts[index + 1] + counts[upper],
            };
        }
        Remaining(counts)
    }

    /// Takes a row that the output's row `got` fits, and gives its index in [`Self::rows`].
    pub fn take(
        &self,
        remaining: &mut Remaining,
        got: usize,
        aim: Aim,
        budget: &mut StepBudget,
    ) -> Result<Option<usize>, Unpaired> {
        let (numbers, remaining) = (self.pairing.got.numbers(got), Some(remaining));
        Descent { tree: self, remaining, got, numbers, aim, budget }.below(0)
    }

    /// Whether the output's row `got` fits any row, taken or not.
    pub fn has_fit(&self, got: usize, budget: &mut StepBudget) -> Result<bool, Unpaired> {
        let numbers = self.pairing.got.numbers(got);
        let mut search =
            Descent { tree: self, remaining: None, got, numbers, aim: Aim::Near, budget };
        Ok(search.below(0)?.is_some())
    }
}

/// One walk down the tree, in search of a row that the output's row `got` fits.
struct Descent<'s> {
    tree: &'s KdTree<'s>,
    /// What the row that is found is taken from, if it is to be taken.
    remaining: Option<&'s mut Remaining>,
    got: usize,
    numbers: &'s [f64],
    aim: Aim,
    budget: &'s mut StepBudget,
}

impl Descent<'_> {
    fn below(&mut self, node: usize) -> Result<Option<usize>, Unpaired> {
        let KdTree { pairing, nodes, columns, bounds, rows } = self.tree;
        if self.remaining.as_ref().is_some_and(|remaining| remaining.0[node] == 0) {
            return Ok(None);
        }
        self.budget.spend(1 + columns)?;
        let mut bounded = self.numbers.iter().zip(&bounds[node * columns..]);
        if bounded.any(|(number, [least, most])| number < least || number > most) {
            return Ok(None);
        }
        let found = match nodes[node].kind {
            NodeKind::Leaf(leaf) if (pairing.fits)(self.got, rows[leaf]) => Some(leaf),
            NodeKind::Leaf(leaf) => {
                let bytes =
                    pairing.got.rows[self.got].bytes + pairing.expected.rows[rows[leaf]].bytes;
                self.budget.spend(STEPS_PER_BYTE * bytes)?;
                None
            }
            NodeKind::Split { column, at, upper } => {
                let is_above = self.numbers.get(column).is_some_and(|&number| number > at);
                let lower = node + 1;
                let prefers_upper = self.aim == Aim::Near && is_above;
                let (first, second) = if prefers_upper { (upper, lower) } else { (lower, upper) };
                match self.below(first)? {
                    None => self.below(second)?,
                    found => found,
                }
            }
        };
        if let (Some(remaining), Some(_)) = (&mut self.remaining, found) {
            remaining.0[node] -= 1;
        }
        Ok(found)
    }
}

/// No number that is further than this from `expected` fits it, however the two were rounded.
fn reach(expected: f64, Tolerance { absolute, relative }: Tolerance) -> f64 {
    let allowed = absolute.unwrap_or(0.0).max(relative.unwrap_or(0.0) * expected.abs());
    let rounding = 16.0 * f64::EPSILON * expected.abs().max(allowed);
    allowed + rounding + f64::MIN_POSITIVE
}
