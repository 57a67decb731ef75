//! Disjoint sets whose merges can be undone, latest first.
//!
//! ```
//! let mut sets = algo::rollback_dsu::RollbackDsu::new(3);
//! sets.merge(0, 1);
//! let before = sets.snapshot();
//! sets.merge(1, 2);
//! assert_eq!((sets.same(0, 2), sets.size(0), sets.count()), (true, 3, 1));
//! sets.rollback(before);
//! assert!(sets.same(0, 1) && !sets.same(0, 2));
//! ```

/// Sets of the elements `0..n`. Operations are O(log n) unless they say otherwise.
#[derive(Clone, Debug)]
pub struct RollbackDsu {
    /// A leader is its own parent. Paths are never shortened, which is what makes undoing cheap.
    parent: Vec<u32>,
    size: Vec<u32>,
    /// The elements that have stopped being leaders, in order.
    history: Vec<usize>,
}

impl RollbackDsu {
    /// Each element in a set of its own. O(n).
    pub fn new(n: usize) -> Self {
        Self { parent: (0..n as u32).collect(), size: vec![1; n], history: Vec::new() }
    }

    /// The element that stands for the set of `element`.
    pub fn leader(&self, mut element: usize) -> usize {
        while self.parent[element] as usize != element {
            element = self.parent[element] as usize;
        }
        element
    }

    /// Whether `a` and `b` are in one set.
    pub fn same(&self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// The size of the set of `element`.
    pub fn size(&self, element: usize) -> usize {
        self.size[self.leader(element)] as usize
    }

    /// The number of sets. O(1).
    pub fn count(&self) -> usize {
        self.parent.len() - self.history.len()
    }

    /// Joins the sets of `a` and `b`, and says whether they were apart.
    pub fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            let (small, large) = if self.size[a] < self.size[b] { (a, b) } else { (b, a) };
            self.parent[small] = large as u32;
            self.size[large] += self.size[small];
            self.history.push(small);
        }
        a != b
    }

    /// A mark of the present state, for [`rollback`](Self::rollback). O(1).
    pub fn snapshot(&self) -> usize {
        self.history.len()
    }

    /// Undoes the merges since `snapshot`. O(1) for each.
    #[track_caller]
    pub fn rollback(&mut self, snapshot: usize) {
        assert!(snapshot <= self.history.len(), "that snapshot has been rolled back already");
        for small in self.history.drain(snapshot..).rev() {
            self.size[self.parent[small] as usize] -= self.size[small];
            self.parent[small] = small as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_saved_copies_of_labels() {
        let (mut random, n) = (crate::random::Random::new(1), 12);
        let (mut sets, mut labels) = (super::RollbackDsu::new(n), Vec::from_iter(0..n));
        let mut saved = Vec::new();
        for _ in 0..3000 {
            let (a, b) = (random.range(0..n), random.range(0..n));
            let (kept, lost) = (labels[a], labels[b]);
            assert_eq!(sets.same(a, b), kept == lost);
            assert_eq!(sets.size(a), labels.iter().filter(|&&label| label == kept).count());
            assert_eq!(sets.count(), (0..n).filter(|label| labels.contains(label)).count());
            saved.push((sets.snapshot(), labels.clone()));
            assert_eq!(sets.merge(a, b), kept != lost);
            labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);
            if random.chance(0.1) {
                let (snapshot, then) =
                    saved.split_off(random.range(0..saved.len().min(9))).remove(0);
                sets.rollback(snapshot);
                labels = then;
            }
        }
    }
}
