//! Rerooting: a tree DP for every choice of root at once.
//!
//! ```
//! let tree = algo::graph::Graph::undirected(4, [(0, 1, 5), (1, 2, 1), (1, 3, 2)]);
//! let farthest = tree.reroot(0, |a, b| *a.max(b), |below, _| *below, |far, length| far + length);
//! assert_eq!(farthest, [7, 5, 6, 7]);
//! ```

use super::{Graph, RootedTree};

impl<W: Copy> Graph<W> {
    /// The value of the whole tree with each vertex as its root. O(n) calls, and no recursion.
    ///
    /// A subtree's value is `add_vertex(branches, its root)`. Here `branches` is the `merge`, from
    /// `empty`, of `add_edge(child's value, weight)` over the root's children. `merge` must be
    /// associative. Panics unless the graph is an undirected tree.
    #[track_caller]
    pub fn reroot<T: Clone>(
        &self,
        empty: T,
        merge: impl Fn(&T, &T) -> T,
        add_vertex: impl Fn(&T, usize) -> T,
        add_edge: impl Fn(&T, W) -> T,
    ) -> Vec<T> {
        let RootedTree { parent, order, .. } = RootedTree::of_undirected(self);
        // What lies beyond the edge from each vertex to its parent: first seen from the parent, and
        // once the parent is done, from the vertex.
        let mut beyond = vec![empty.clone(); order.len()];
        for &vertex in order[1..].iter().rev() {
            let children = self[vertex].iter().filter(|edge| edge.0 != parent[vertex]);
            let branches = children.fold(empty.clone(), |all, &(child, weight)| {
                merge(&all, &add_edge(&beyond[child], weight))
            });
            beyond[vertex] = add_vertex(&branches, vertex);
        }
        let (mut values, mut prefixes) = (beyond.clone(), Vec::new());
        for &vertex in &order {
            let mut before = empty.clone();
            for &(to, weight) in &self[vertex] {
                let lower = if to == parent[vertex] { vertex } else { to };
                let branch = add_edge(&beyond[lower], weight);
                let with_branch = merge(&before, &branch);
                prefixes.push((to, before, branch));
                before = with_branch;
            }
            values[vertex] = add_vertex(&before, vertex);
            let mut after = empty.clone();
            for (to, before, branch) in prefixes.drain(..).rev() {
                if to != parent[vertex] {
                    beyond[to] = add_vertex(&merge(&before, &after), vertex);
                }
                after = merge(&branch, &after);
            }
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use crate::{graph::Graph, random::Random};

    fn written(tree: &Graph<usize>, vertex: usize, parent: usize) -> String {
        let children = tree[vertex].iter().filter(|edge| edge.0 != parent);
        let branch = |&(child, weight): &_| format!("{weight}:{}", written(tree, child, vertex));
        format!("{vertex}({})", children.map(branch).collect::<String>())
    }

    #[test]
    fn matches_starting_again_from_each_root() {
        let mut random = Random::new(1);
        for n in 1..30 {
            let edges = random.tree(n).into_iter().enumerate();
            let tree = Graph::undirected(n, edges.map(|(weight, (a, b))| (a, b, weight)));
            let all = tree.reroot(
                String::new(),
                |left, right| format!("{left}{right}"),
                |branches, vertex| format!("{vertex}({branches})"),
                |subtree, weight| format!("{weight}:{subtree}"),
            );
            assert_eq!(all, Vec::from_iter((0..n).map(|root| written(&tree, root, root))));
        }
    }
}
