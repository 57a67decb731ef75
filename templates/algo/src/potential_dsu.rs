//! Disjoint sets that know the difference between any two members.
//!
//! ```
//! let mut heights = algo::potential_dsu::PotentialDsu::new(4);
//! assert!(heights.merge(0, 1, 5) && heights.merge(1, 2, -2)); // 1 is 5 above 0
//! assert_eq!((heights.difference(0, 2), heights.difference(0, 3)), (Some(3), None));
//! assert!(!heights.merge(2, 0, 7));
//! ```

use std::ops::{Add, Neg};

/// Sets of the elements `0..n`, each of which has an unknown potential. Operations are amortised
/// O(α(n)), which is nearly constant.
#[derive(Clone, Debug)]
pub struct PotentialDsu<T> {
    /// Each element's parent, and the difference from that parent to it. A leader is its own
    /// parent.
    links: Vec<(u32, T)>,
    size: Vec<u32>,
    identity: T,
    combine: fn(T, T) -> T,
    invert: fn(T) -> T,
}

impl<T: Copy + PartialEq> PotentialDsu<T> {
    /// For differences that add up, such as signed or modular integers. O(n).
    pub fn new(n: usize) -> Self
    where
        T: Default + Add<Output = T> + Neg<Output = T>,
    {
        Self::with_group(n, T::default(), T::add, T::neg)
    }

    /// For differences in any group, such as XOR or matrices. The one from a to c is
    /// `combine(a to b, b to c)`. O(n).
    pub fn with_group(n: usize, identity: T, combine: fn(T, T) -> T, invert: fn(T) -> T) -> Self {
        let links = (0..n as u32).map(|element| (element, identity)).collect();
        Self { links, size: vec![1; n], identity, combine, invert }
    }

    /// Records that the potential of `to` is that of `from` plus `difference`. If that contradicts
    /// what is known, it changes nothing and returns `false`.
    pub fn merge(&mut self, from: usize, to: usize, difference: T) -> bool {
        let ((a, to_from), (b, to_to)) = (self.find(from), self.find(to));
        let claimed = (self.combine)(to_from, difference);
        if a == b {
            return claimed == to_to;
        }
        let a_to_b = (self.combine)(claimed, (self.invert)(to_to));
        let (small, large, difference) = if self.size[a] < self.size[b] {
            (a, b, (self.invert)(a_to_b))
        } else {
            (b, a, a_to_b)
        };
        self.links[small] = (large as u32, difference);
        self.size[large] += self.size[small];
        true
    }

    /// The potential of `to` less that of `from`; `None` if they are in different sets.
    pub fn difference(&mut self, from: usize, to: usize) -> Option<T> {
        let ((a, to_from), (b, to_to)) = (self.find(from), self.find(to));
        (a == b).then(|| (self.combine)((self.invert)(to_from), to_to))
    }

    /// The element that stands for the set of `element`.
    pub fn leader(&mut self, element: usize) -> usize {
        self.find(element).0
    }

    /// The size of the set of `element`.
    pub fn size(&mut self, element: usize) -> usize {
        let leader = self.leader(element);
        self.size[leader] as usize
    }

    /// The leader, and the difference from it to `element`. The recursion is O(log n) deep.
    fn find(&mut self, element: usize) -> (usize, T) {
        let (parent, from_parent) = self.links[element];
        if parent as usize == element {
            return (element, self.identity);
        }
        let (leader, to_parent) = self.find(parent as usize);
        if leader != parent as usize {
            self.links[element] = (leader as u32, (self.combine)(to_parent, from_parent));
        }
        (leader, self.links[element].1)
    }
}

#[cfg(test)]
mod tests {
    /// Permutations of three, whose order of combining matters.
    type Shuffle = [usize; 3];

    fn combine(a: Shuffle, b: Shuffle) -> Shuffle {
        b.map(|place| a[place])
    }

    fn invert(a: Shuffle) -> Shuffle {
        [0, 1, 2].map(|value| a.iter().position(|&other| other == value).unwrap())
    }

    #[test]
    fn finds_hidden_potentials_and_refuses_lies() {
        let mut random = crate::random::Random::new(1);
        for n in 1..30 {
            let hidden: Vec<Shuffle> =
                (0..n).map(|_| random.permutation(3).try_into().unwrap()).collect();
            let mut sets = super::PotentialDsu::with_group(n, [0, 1, 2], combine, invert);
            let mut labels = Vec::from_iter(0..n);
            for _ in 0..3 * n {
                let (a, b) = (random.range(0..n), random.range(0..n));
                let (truth, kept, lost) =
                    (combine(invert(hidden[a]), hidden[b]), labels[a], labels[b]);
                assert_eq!(sets.difference(a, b), (kept == lost).then_some(truth));
                assert_eq!(sets.size(a), labels.iter().filter(|&&label| label == kept).count());
                assert!(sets.merge(a, b, truth) && !sets.merge(a, b, combine(truth, [1, 0, 2])));
                labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);
            }
        }
    }
}
