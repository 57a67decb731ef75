//! Heavy-light decomposition: a path in a tree as a few ranges of an array.
//!
//! ```
//! use algo::graph::{HeavyLight, RootedTree};
//!
//! let tree = HeavyLight::new(&RootedTree::from_parents([0, 0, 0, 1, 1]));
//! let weights = tree.arrange(&[1, 20, 300, 4000, 50000]); // usually put in a segment tree
//! let on_path = tree.path(3, 2).into_iter().flat_map(|stretch| &weights[stretch.positions]);
//! assert_eq!(on_path.sum::<i32>(), 4321);
//! assert_eq!(weights[tree.subtree(1)].iter().sum::<i32>(), 54020);
//! assert_eq!((tree.lca(3, 4), tree.jump(3, 2, 2)), (1, Some(0)));
//! ```

use super::RootedTree;
use std::ops::Range;

/// A tree cut into chains, each of which goes down to the child with the largest subtree. Chains
/// and subtrees both have consecutive positions, and any path meets O(log n) chains.
#[derive(Clone, Debug)]
pub struct HeavyLight {
    /// Each vertex's position.
    pub position: Vec<usize>,
    /// The vertex at each position.
    pub order: Vec<usize>,
    /// By position, and in positions.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The first of its chain.
    top: u32,
    /// The parent of `top`.
    above: u32,
    depth: u32,
    subtree_end: u32,
}

/// The part of a path that lies in one chain. Positions rise away from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Never empty.
    pub positions: Range<usize>,
    /// Whether the path takes them from the last to the first.
    pub is_upward: bool,
}

impl HeavyLight {
    /// O(n).
    pub fn new(tree: &RootedTree) -> Self {
        let (n, sizes) = (tree.order.len(), tree.subtree_sizes());
        let (mut position, mut order) = (vec![0; n], tree.order.clone());
        let mut nodes = vec![Node { subtree_end: n as u32, ..Node::default() }; n];
        for &vertex in &tree.order {
            let heavy = tree.children(vertex).max_by_key(|&child| sizes[child]);
            let Some(heavy) = heavy else { continue };
            let here = position[vertex];
            let (Node { top, above, depth, .. }, mut next) = (nodes[here], here + 1);
            let light = tree.children(vertex).filter(|&child| child != heavy);
            for child in [heavy].into_iter().chain(light) {
                let (top, above) =
                    if child == heavy { (top, above) } else { (next as u32, here as u32) };
                let subtree_end = (next + sizes[child]) as u32;
                nodes[next] = Node { top, above, depth: depth + 1, subtree_end };
                (position[child], order[next]) = (next, child);
                next += sizes[child];
            }
        }
        Self { position, order, nodes }
    }

    /// The vertices' values in the order of their positions. O(n).
    pub fn arrange<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.order.iter().map(|&vertex| values[vertex].clone()).collect()
    }

    /// The positions of `vertex` and all below it. O(1).
    pub fn subtree(&self, vertex: usize) -> Range<usize> {
        let start = self.position[vertex];
        start..self.nodes[start].subtree_end as usize
    }

    /// The vertices from `from` to `to`, both included, in the order walked. O(log n).
    pub fn path(&self, from: usize, to: usize) -> Vec<Stretch> {
        self.stretches(from, to, 0)
    }

    /// The edges from `from` to `to`, each at the position of its lower end. O(log n).
    pub fn edge_path(&self, from: usize, to: usize) -> Vec<Stretch> {
        self.stretches(from, to, 1)
    }

    /// `skipped` is 1 to leave out the lowest common ancestor.
    fn stretches(&self, from: usize, to: usize, skipped: usize) -> Vec<Stretch> {
        let mut stretches = Vec::with_capacity(16);
        let (from, to) = (self.position[from], self.position[to]);
        let turn = self.meeting(from, to);
        self.climb(from, turn, 1, true, &mut stretches);
        let upward = stretches.len();
        self.climb(to, turn, skipped, false, &mut stretches);
        stretches[upward..].reverse();
        stretches
    }

    fn climb(
        &self,
        mut at: usize,
        to: usize,
        skipped: usize,
        is_upward: bool,
        all: &mut Vec<Stretch>,
    ) {
        while self.nodes[at].top as usize > to {
            all.push(Stretch { positions: self.nodes[at].top as usize..at + 1, is_upward });
            at = self.nodes[at].above as usize;
        }
        if to + skipped <= at {
            all.push(Stretch { positions: to + skipped..at + 1, is_upward });
        }
    }

    /// The lowest common ancestor, in positions.
    fn meeting(&self, a: usize, b: usize) -> usize {
        let (mut early, mut late) = (a.min(b), a.max(b));
        while self.nodes[late].top as usize > early {
            let above = self.nodes[late].above as usize;
            (early, late) = (early.min(above), early.max(above));
        }
        early
    }

    /// The lowest common ancestor. O(log n).
    pub fn lca(&self, a: usize, b: usize) -> usize {
        self.order[self.meeting(self.position[a], self.position[b])]
    }

    /// The vertex `steps` edges from `from` on the way to `to`; `None` past `to`. O(log n).
    pub fn jump(&self, from: usize, to: usize, steps: usize) -> Option<usize> {
        let (from, to) = (self.position[from], self.position[to]);
        let depth = |at: usize| self.nodes[at].depth as usize;
        let turn = depth(self.meeting(from, to));
        let (up, down) = (depth(from) - turn, depth(to) - turn);
        let left = (up + down).checked_sub(steps)?;
        let (mut at, mut rise) = if steps <= up { (from, steps) } else { (to, left) };
        while at - (self.nodes[at].top as usize) < rise {
            rise -= at - self.nodes[at].top as usize + 1;
            at = self.nodes[at].above as usize;
        }
        Some(self.order[at - rise])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{graph::Graph, random::Random};

    fn walked(tree: &HeavyLight, stretches: Vec<Stretch>) -> Vec<usize> {
        assert!(stretches.len() <= 2 * tree.order.len().ilog2() as usize + 2);
        let vertices = |stretch: Stretch| {
            let mut vertices = tree.order[stretch.positions].to_vec();
            assert!(!vertices.is_empty());
            if stretch.is_upward {
                vertices.reverse();
            }
            vertices
        };
        stretches.into_iter().flat_map(vertices).collect()
    }

    #[test]
    fn paths_and_subtrees_match_a_search() {
        let mut random = Random::new(1);
        for n in 1..70 {
            let graph = Graph::undirected(n, random.tree(n));
            let rooted = RootedTree::new(&graph, random.range(0..n));
            let tree = HeavyLight::new(&rooted);
            for _ in 0..20 {
                let (a, b) = (random.range(0..n), random.range(0..n));
                let mut path = graph.bfs([a]).path_to(b).unwrap();
                assert_eq!(walked(&tree, tree.path(a, b)), path);
                assert!((0..=n).all(|steps| tree.jump(a, b, steps) == path.get(steps).copied()));
                assert_eq!(tree.lca(a, b), rooted.lca(a, b));
                path.retain(|&vertex| vertex != rooted.lca(a, b));
                assert_eq!(walked(&tree, tree.edge_path(a, b)), path);
                let is_below = |at: usize| tree.subtree(a).contains(&tree.position[at]);
                assert!((0..n).all(|at| is_below(at) == rooted.is_ancestor(a, at)));
            }
        }
    }
}
