//! A seeded random source for generators: the same seed gives the same values on every platform.
//!
//! ```
//! use algo::random::Random;
//!
//! let mut random = Random::new(7); // a generator calls `Random::from_args()`
//! let len = random.range(1..=10);
//! let values = random.vec(len, -5..=5);
//! assert!(values.iter().all(|value| (-5..=5).contains(value)));
//! assert_eq!(random.tree(len).len(), len - 1);
//! ```
//!
//! ladle builds a generator with `--cfg ladle_generator`, and can then alter its draws: that is how
//! `stress` shrinks an input. A solution's bundle has none of the code for it.

#[cfg(ladle_generator)]
mod tape;

use crate::integer::{ends, Integer};
use std::collections::{hash_map::RandomState, HashMap, HashSet};
use std::hash::BuildHasher;
use std::ops::RangeBounds;

/// The SplitMix64 generator. Not for cryptography. Vertices and permutations count from 0.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    /// A source that depends only on `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A source that differs on every call, for randomised solutions.
    pub fn from_entropy() -> Self {
        Self(RandomState::new().hash_one(0))
    }

    /// The source and the size for a generator that is run as `gen <seed> <size>`.
    /// Panics on other arguments.
    #[track_caller]
    pub fn from_args() -> (Self, usize) {
        let argument = |position| std::env::args().nth(position).unwrap_or_default();
        match (argument(1).parse(), argument(2).parse()) {
            (Ok(seed), Ok(size)) => (Self(seed), size),
            _ => panic!("run a generator with two numbers: gen <seed> <size>"),
        }
    }

    /// 64 random bits. O(1).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn next_u64(&mut self) -> u64 {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.number(u64::LIMITS, self.next_u64());
        }
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A uniform integer in `range`. O(1). Panics if the range is empty.
    #[track_caller]
    pub fn range<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (first, last) = ends(range);
        assert!(first <= last, "no integer lies in {first}..={last}");
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            let bounds = T::from_i128(first)..=T::from_i128(last);
            return draw.number((first, last), self.range(bounds));
        }
        // 128 bits make the bias of the remainder too small to observe.
        let bits = u128::from(self.next_u64()) << 64 | u128::from(self.next_u64());
        T::from_i128(first + (bits % (last - first + 1) as u128) as i128)
    }

    /// A uniform float in `0.0..1.0`. O(1).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn float(&mut self) -> f64 {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            let steps = draw.number((0, (1 << 53) - 1), self.next_u64() >> 11);
            return steps as f64 / (1u64 << 53) as f64;
        }
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `true` with the given probability. O(1).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn chance(&mut self, probability: f64) -> bool {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            let possible = (i128::from(probability >= 1.0), i128::from(probability > 0.0));
            return draw.number(possible, u8::from(self.chance(probability))) == 1;
        }
        self.float() < probability
    }

    /// One of `items`. O(1). Panics if there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    /// Puts `items` in a uniformly random order. O(n).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.shuffle(items, self.permutation(items.len()));
        }
        for last in 1..items.len() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// `len` integers from `range`. O(len).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn vec<T: Integer>(&mut self, len: usize, range: impl RangeBounds<T> + Clone) -> Vec<T> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.integers("list", ends(range.clone()), self.vec(len, range));
        }
        (0..len).map(|_| self.range(range.clone())).collect()
    }

    /// `len` different integers from `range`, in random order. O(len). Panics if it has too few.
    #[track_caller]
    pub fn distinct<T: Integer>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            let bounds = (range.start_bound(), range.end_bound());
            return draw.integers("distinct", ends::<T>(bounds), self.distinct::<T>(len, bounds));
        }
        let (first, last) = ends(range);
        let enough = len == 0 || len as i128 <= last - first + 1;
        assert!(enough, "{first}..={last} has fewer than {len} integers");
        // A shuffle of the range's front, storing only the places that were swapped.
        let mut moved = HashMap::new();
        let draw = |front: i128| {
            let place = front + i128::from(self.range(0..=(last - front) as u64));
            let displaced = moved.remove(&front).unwrap_or(front);
            let drawn = moved.insert(place, displaced).unwrap_or(place);
            T::from_i128(if place == front { displaced } else { drawn })
        };
        (first..first + len as i128).map(draw).collect()
    }

    /// `0..len` in a uniformly random order. O(len).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.integers("distinct", (0, len as i128 - 1), self.permutation(len));
        }
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }

    /// `len` characters picked from `alphabet`, such as `"abc"`. O(len + alphabet).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn string(&mut self, len: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            let picks = self.vec(len, 0..letters.len());
            let picks = draw.integers("list", (0, letters.len() as i128 - 1), picks);
            return picks.into_iter().map(|pick| letters[pick]).collect();
        }
        (0..len).map(|_| self.pick(&letters)).collect()
    }

    /// The edges of a tree. Its shape is random too, from a path to a bush to a star. O(n).
    #[cfg_attr(ladle_generator, track_caller)]
    pub fn tree(&mut self, vertices: usize) -> Vec<(usize, usize)> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.edges("tree", vertices, self.tree(vertices));
        }
        let label = self.permutation(vertices);
        let reach = self.pick(&[1, 3, vertices, vertices]);
        let near_root = self.chance(0.25);
        let mut edges = Vec::new();
        for child in 1..vertices {
            let step = self.range(0..reach.min(child));
            let parent = if near_root { step } else { child - 1 - step };
            edges.push((label[parent], label[child]));
        }
        self.scramble(edges)
    }

    /// `edges` undirected edges, with no loop or repeat. Expected O(m), or O(m log m) if nearly
    /// complete. Panics if so many do not fit.
    #[track_caller]
    pub fn graph(&mut self, vertices: usize, edges: usize) -> Vec<(usize, usize)> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.edges("graph", vertices, self.graph(vertices, edges));
        }
        self.add_edges(Vec::new(), vertices, edges)
    }

    /// Like [`graph`](Self::graph), and connected. Panics if the edges are too few for that.
    #[track_caller]
    pub fn connected_graph(&mut self, vertices: usize, edges: usize) -> Vec<(usize, usize)> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.edges("connected", vertices, self.connected_graph(vertices, edges));
        }
        assert!(edges + 1 >= vertices, "{edges} edges cannot connect {vertices} vertices");
        let tree = self.tree(vertices);
        self.add_edges(tree, vertices, edges)
    }

    /// Like [`graph`](Self::graph), but directed and with no cycle.
    #[track_caller]
    pub fn dag(&mut self, vertices: usize, edges: usize) -> Vec<(usize, usize)> {
        #[cfg(ladle_generator)]
        if let Some(draw) = tape::Draw::begin(self) {
            return draw.edges("dag", vertices, self.dag(vertices, edges));
        }
        let label = self.permutation(vertices);
        let forwards = |(a, b): (usize, usize)| (label[a.min(b)], label[a.max(b)]);
        self.graph(vertices, edges).into_iter().map(forwards).collect()
    }

    #[track_caller]
    fn add_edges(
        &mut self,
        mut edges: Vec<(usize, usize)>,
        vertices: usize,
        total: usize,
    ) -> Vec<(usize, usize)> {
        let most = vertices.saturating_mul(vertices.saturating_sub(1)) / 2;
        assert!(total <= most, "{vertices} vertices have room for {most} edges, not {total}");
        let mut seen: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        while edges.len() < total {
            let (a, b) = (self.range(0..vertices), self.range(0..vertices));
            if a != b && seen.insert((a.min(b), a.max(b))) {
                edges.push((a, b));
            }
        }
        self.scramble(edges)
    }

    /// Hides how the edges were made: neither their order nor their direction tells.
    fn scramble(&mut self, mut edges: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
        self.shuffle(&mut edges);
        let flip = |(a, b)| if self.chance(0.5) { (a, b) } else { (b, a) };
        edges.into_iter().map(flip).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_connected(vertices: usize, edges: &[(usize, usize)]) -> bool {
        let mut part: Vec<usize> = (0..vertices).collect();
        for &(a, b) in edges {
            let (old, new) = (part[a], part[b]);
            part.iter_mut().filter(|p| **p == old).for_each(|p| *p = new);
        }
        part.iter().all(|&p| p == part[0])
    }

    #[test]
    fn a_seed_fixes_the_values() {
        assert_eq!(Random::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn ranges_reach_both_ends_and_no_further() {
        let mut random = Random::new(1);
        let seen: HashSet<i8> = random.vec(200, -2..2).into_iter().collect();
        assert_eq!(seen, HashSet::from([-2, -1, 0, 1]));
        assert_eq!(random.range(u64::MAX..), u64::MAX);
        assert_eq!(random.distinct::<i64>(9, ..).len(), 9);
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut random = Random::new(2);
        let mut counts = HashMap::new();
        for _ in 0..6000 {
            *counts.entry(random.permutation(3)).or_insert(0) += 1;
            *counts.entry(random.distinct(3, 5..8)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 12);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }

    #[test]
    fn graphs_are_simple_and_connected() {
        let mut random = Random::new(3);
        for _ in 0..300 {
            let vertices = random.range(1..12);
            let tree = random.tree(vertices);
            assert!(tree.len() == vertices - 1 && is_connected(vertices, &tree));
            let count = random.range(vertices - 1..=vertices * (vertices - 1) / 2);
            let edges = random.connected_graph(vertices, count);
            let pairs: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
            assert_eq!((edges.len(), pairs.len()), (count, count));
            assert!(is_connected(vertices, &edges) && edges.iter().all(|(a, b)| a != b));
        }
    }
}
