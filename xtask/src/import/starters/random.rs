use std::ops::{Bound, RangeBounds};

trait Integer: Copy + TryInto<i128> + TryFrom<i128> {}
impl<T: Copy + TryInto<i128> + TryFrom<i128>> Integer for T {}

/// The first and the last integer of a range.
fn ends<T: Integer>(range: &impl RangeBounds<T>) -> (i128, i128) {
    let end = |bound: Bound<&T>, inwards: i128| match bound {
        Bound::Included(&value) => value.try_into().ok().unwrap(),
        Bound::Excluded(&value) => inwards + value.try_into().ok().unwrap(),
        Bound::Unbounded => panic!("give the range both its ends"),
    };
    (end(range.start_bound(), 1), end(range.end_bound(), -1))
}

/// SplitMix64. Vertices and permutations count from 0.
struct Random(u64);

impl Random {
    /// The source for the seed, and the size.
    fn from_args() -> (Self, usize) {
        let argument = |at| std::env::args().nth(at).map_or(1, |text| text.parse().unwrap());
        (Random(argument(1)), argument(2) as usize)
    }

    fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    fn range<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (first, last) = ends(&range);
        assert!(first <= last, "no integer lies in {first}..={last}");
        T::try_from(first + i128::from(self.next_u64()) % (last - first + 1)).ok().unwrap()
    }

    fn float(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.float() < probability
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.range(0..=last));
        }
    }

    fn vec<T: Integer>(&mut self, len: usize, range: impl RangeBounds<T> + Clone) -> Vec<T> {
        (0..len).map(|_| self.range(range.clone())).collect()
    }

    fn distinct<T: Integer>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
        let (first, last) = ends(&range);
        // A shuffle of the range's front, storing only the places that were swapped.
        let mut moved = std::collections::HashMap::new();
        let draw = |front: i128| {
            let place = self.range(front..=last);
            let displaced = *moved.get(&front).unwrap_or(&front);
            T::try_from(moved.insert(place, displaced).unwrap_or(place)).ok().unwrap()
        };
        (first..first + len as i128).map(draw).collect()
    }

    fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }

    fn string(&mut self, len: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        (0..len).map(|_| self.pick(&letters)).collect()
    }

    fn tree(&mut self, vertices: usize) -> Vec<(usize, usize)> {
        let label = self.permutation(vertices);
        let reach = self.pick(&[1, 3, vertices, vertices]);
        let edge = |child: usize| (label[child - self.range(1..=reach.min(child))], label[child]);
        let mut edges: Vec<_> = (1..vertices).map(edge).collect();
        self.shuffle(&mut edges);
        edges
    }

    fn add_edges(&mut self, edges: &mut Vec<(usize, usize)>, vertices: usize, total: usize) {
        assert!(total <= vertices * vertices.saturating_sub(1) / 2, "too many edges");
        let mut seen: std::collections::HashSet<_> = edges.iter().copied().collect();
        while edges.len() < total {
            let (a, b) = (self.range(0..vertices), self.range(0..vertices));
            if a != b && !seen.contains(&(b, a)) && seen.insert((a, b)) {
                edges.push((a, b));
            }
        }
        self.shuffle(edges);
    }

    fn graph(&mut self, vertices: usize, total: usize) -> Vec<(usize, usize)> {
        let mut edges = Vec::new();
        self.add_edges(&mut edges, vertices, total);
        edges
    }

    fn connected_graph(&mut self, vertices: usize, total: usize) -> Vec<(usize, usize)> {
        let mut edges = self.tree(vertices);
        self.add_edges(&mut edges, vertices, total);
        edges
    }

    fn dag(&mut self, vertices: usize, total: usize) -> Vec<(usize, usize)> {
        let label = self.permutation(vertices);
        let forwards = |(a, b): (usize, usize)| (label[a.min(b)], label[a.max(b)]);
        self.graph(vertices, total).into_iter().map(forwards).collect()
    }
}
