//! Rooted trees and lowest common ancestors.
//!
//! ```
//! let tree = algo::graph::RootedTree::from_parents([0, 0, 1, 1]);
//! assert_eq!((tree.lca(2, 3), tree.children(1).count()), (1, 2));
//! assert_eq!(tree.subtree(1), tree.entry[1]..tree.exit[1]);
//! assert!(tree.is_ancestor(1, 3) && !tree.is_ancestor(2, 3));
//! ```

use super::Graph;
use std::{iter::successors, ops::Range};

/// A tree hung from a root. O(n) memory, and no recursion.
#[derive(Clone, Debug)]
pub struct RootedTree {
    /// Each vertex's parent; the root is its own.
    pub parent: Vec<usize>,
    /// Each vertex's number of edges from the root.
    pub depth: Vec<usize>,
    /// The vertices in preorder, so each subtree is one run. Reverse it to work from the leaves up.
    pub order: Vec<usize>,
    /// Each vertex's place in `order`, which is where its subtree starts.
    pub entry: Vec<usize>,
    /// The place in `order` just past each vertex's subtree.
    pub exit: Vec<usize>,
    /// One far ancestor each, at skew-binary distances, which reach any ancestor in O(log n) hops.
    jump: Vec<usize>,
}

impl RootedTree {
    /// Hangs `graph` from vertex 0, for work that walks its edges both ways.
    #[track_caller]
    pub(super) fn of_undirected<W: Copy>(graph: &Graph<W>) -> Self {
        let has_tree_size = graph.edge_count() + 1 == graph.vertex_count();
        assert!(!graph.is_directed && has_tree_size, "not an undirected tree");
        Self::new(graph, 0)
    }

    /// Hangs `graph` from `root`. O(n). Panics unless it is a tree, with its edges pointing away
    /// from the root if they are directed.
    #[track_caller]
    pub fn new<W: Copy>(graph: &Graph<W>, root: usize) -> Self {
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
        let (mut entry, mut exit) = (vec![0; n], vec![0; n]);
        for (place, &vertex) in order.iter().enumerate().rev() {
            entry[vertex] = place;
            exit[vertex] = exit[vertex].max(place + 1);
            exit[parent[vertex]] = exit[parent[vertex]].max(exit[vertex]);
        }
        Self { parent, depth, order, entry, exit, jump }
    }

    /// The tree with these parents, where the root is its own. O(n). Panics unless they make a
    /// tree.
    #[track_caller]
    pub fn from_parents(parents: impl IntoIterator<Item = usize>) -> Self {
        let parents = Vec::from_iter(parents);
        let root = (0..parents.len()).find(|&vertex| parents[vertex] == vertex);
        let root = root.expect("not a tree: no vertex is its own parent");
        let children = (0..parents.len()).filter(|&child| child != root);
        let edges = children.map(|child| (parents[child], child, ()));
        Self::new(&Graph::directed(parents.len(), edges), root)
    }

    /// The children of `vertex`, as they come in `order`. O(1) for each.
    pub fn children(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        let child_at = move |place| (place < self.exit[vertex]).then(|| self.order[place]);
        successors(child_at(self.entry[vertex] + 1), move |&child| child_at(self.exit[child]))
    }

    /// The places in `order` of `vertex` and all below it. O(1).
    pub fn subtree(&self, vertex: usize) -> Range<usize> {
        self.entry[vertex]..self.exit[vertex]
    }

    /// Whether `upper` is `lower` or above it. O(1).
    pub fn is_ancestor(&self, upper: usize, lower: usize) -> bool {
        self.subtree(upper).contains(&self.entry[lower])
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
        let [mut vertex, other] = if self.depth[a] < self.depth[b] { [a, b] } else { [b, a] };
        while !self.is_ancestor(vertex, other) {
            let far = self.jump[vertex];
            vertex = if self.is_ancestor(far, other) { self.parent[vertex] } else { far };
        }
        vertex
    }

    /// The number of edges between two vertices. O(log n).
    pub fn distance(&self, a: usize, b: usize) -> usize {
        self.depth[a] + self.depth[b] - 2 * self.depth[self.lca(a, b)]
    }

    /// The number of vertices in each subtree, its root included. O(n).
    pub fn subtree_sizes(&self) -> Vec<usize> {
        (0..self.order.len()).map(|vertex| self.subtree(vertex).len()).collect()
    }
}
