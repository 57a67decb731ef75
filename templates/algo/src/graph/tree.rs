//! Rooted trees and lowest common ancestors.

use super::{Graph, Weight};

/// A tree hung from a root. O(n) memory, and no recursion.
#[derive(Clone, Debug)]
pub struct RootedTree {
    /// Each vertex's parent; the root is its own.
    pub parent: Vec<usize>,
    /// Each vertex's number of edges from the root.
    pub depth: Vec<usize>,
    /// The vertices in preorder, so each subtree is one run. Reverse it to work from the leaves up.
    pub order: Vec<usize>,
    /// One far ancestor each, at skew-binary distances, which reach any ancestor in O(log n) hops.
    jump: Vec<usize>,
}

impl RootedTree {
    /// Hangs `graph` from `root`. O(n). Panics unless it is a tree, with its edges pointing away
    /// from the root if they are directed.
    #[track_caller]
    pub fn new<W: Weight>(graph: &Graph<W>, root: usize) -> Self {
        let n = graph.vertex_count();
        let (mut parent, mut jump, mut depth) = (vec![root; n], vec![root; n], vec![0; n]);
        let (mut order, mut pending) = (Vec::new(), vec![root]);
        while let Some(vertex) = pending.pop() {
            order.push(vertex);
            let (above, far) = (parent[vertex], jump[vertex]);
            let doubles = depth[vertex] - depth[far] == depth[far] - depth[jump[far]];
            for child in graph.neighbors(vertex).filter(|&child| child != above) {
                assert!(child != root && depth[child] == 0, "not a tree: it has a cycle");
                (parent[child], depth[child]) = (vertex, depth[vertex] + 1);
                jump[child] = if doubles { jump[far] } else { vertex };
                pending.push(child);
            }
        }
        assert!(order.len() == n, "not a tree: the root does not reach every vertex");
        Self { parent, depth, order, jump }
    }

    /// The vertex `steps` above `vertex`; `None` past the root. O(log n).
    pub fn ancestor(&self, mut vertex: usize, steps: usize) -> Option<usize> {
        let target = self.depth[vertex].checked_sub(steps)?;
        while self.depth[vertex] > target {
            let far = self.jump[vertex];
            vertex = if self.depth[far] >= target { far } else { self.parent[vertex] };
        }
        Some(vertex)
    }

    /// The lowest common ancestor. O(log n).
    pub fn lca(&self, a: usize, b: usize) -> usize {
        let level = self.depth[a].min(self.depth[b]);
        let [mut a, mut b] = [a, b].map(|at| self.ancestor(at, self.depth[at] - level).unwrap());
        while a != b {
            let up = if self.jump[a] == self.jump[b] { &self.parent } else { &self.jump };
            (a, b) = (up[a], up[b]);
        }
        a
    }

    /// The number of edges between two vertices. O(log n).
    pub fn distance(&self, a: usize, b: usize) -> usize {
        self.depth[a] + self.depth[b] - 2 * self.depth[self.lca(a, b)]
    }

    /// The number of vertices in each subtree, its root included. O(n).
    pub fn subtree_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![1; self.order.len()];
        for &vertex in self.order[1..].iter().rev() {
            sizes[self.parent[vertex]] += sizes[vertex];
        }
        sizes
    }
}
