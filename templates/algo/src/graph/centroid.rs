//! Centroid decomposition: every path in a tree passes through the centroid of one part.
//!
//! ```
//! use algo::graph::{CentroidTree, Graph};
//!
//! let path = Graph::undirected(5, [(0, 1), (1, 2), (2, 3), (3, 4)]);
//! let centroids = CentroidTree::new(&path);
//! assert_eq!(centroids.order[0], 2);
//! assert_eq!(centroids.branches(&path, 2), [[(1, 1), (0, 2)], [(3, 1), (4, 2)]]);
//! ```

use super::{Graph, RootedTree, Weight};
use crate::wide::wide_sum;

/// A tree split again and again at a vertex that leaves no part more than half as large.
#[derive(Clone, Debug)]
pub struct CentroidTree {
    /// For each vertex, the centroid whose removal made its part; the first is its own.
    pub parent: Vec<usize>,
    /// Each vertex's number of centroids above it, at most log₂ n.
    pub depth: Vec<usize>,
    /// The vertices, each before the others of its part.
    pub order: Vec<usize>,
}

impl CentroidTree {
    /// O(n log n), and no recursion. Panics unless `graph` is an undirected tree.
    #[track_caller]
    pub fn new<W: Copy>(graph: &Graph<W>) -> Self {
        // The size of each subtree, with its part hung from the vertex that is `pending`.
        // A removed vertex has size 0.
        let mut sizes = RootedTree::of_undirected(graph).subtree_sizes();
        let (mut parent, mut depth) = (vec![0; sizes.len()], vec![0; sizes.len()]);
        let (mut order, mut pending) = (Vec::new(), vec![(0, None)]);
        while let Some((mut center, above)) = pending.pop() {
            let total = sizes[center];
            while let Some(heavy) = graph.neighbors(center).find(|&to| 2 * sizes[to] > total) {
                (sizes[center], sizes[heavy]) = (total - sizes[heavy], total);
                center = heavy;
            }
            sizes[center] = 0;
            parent[center] = above.unwrap_or(center);
            depth[center] = above.map_or(0, |above: usize| depth[above] + 1);
            order.push(center);
            let parts = graph.neighbors(center).filter(|&to| sizes[to] > 0);
            pending.extend(parts.map(|to| (to, Some(center))));
        }
        Self { parent, depth, order }
    }

    /// The pieces into which `center` splits its part. Each lists its vertices with their distances
    /// from `center`, fewest edges first. O(n log n) for all centers together.
    pub fn branches<W: Weight>(&self, graph: &Graph<W>, center: usize) -> Vec<Vec<(usize, W)>> {
        let is_inside = |vertex: usize| self.depth[vertex] > self.depth[center];
        let branch = |&first: &(usize, W)| {
            let (mut reached, mut came_from, mut next) = (vec![first], vec![center], 0);
            while let Some(&(vertex, distance)) = reached.get(next) {
                for &(to, weight) in &graph[vertex] {
                    if to != came_from[next] && is_inside(to) {
                        reached.push((to, wide_sum(distance, weight).fitted("a distance")));
                        came_from.push(vertex);
                    }
                }
                next += 1;
            }
            reached
        };
        graph[center].iter().filter(|edge| is_inside(edge.0)).map(branch).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn each_pair_is_split_once_and_parts_halve() {
        let mut random = Random::new(1);
        for n in 1..50 {
            let graph = Graph::undirected(n, random.tree(n));
            let (tree, mut distances) = (CentroidTree::new(&graph), vec![vec![None; n]; n]);
            for &center in &tree.order {
                let branches = tree.branches(&graph, center);
                let mut earlier = vec![(center, 0)];
                distances[center][center] = Some(0);
                for branch in &branches {
                    for (&(a, to_a), &(b, to_b)) in pairs(&earlier, branch) {
                        assert_eq!(distances[a][b].replace(to_a + to_b), None);
                        distances[b][a] = distances[a][b];
                    }
                    let next = branch.iter().filter(|(vertex, _)| tree.parent[*vertex] == center);
                    assert_eq!(next.count(), 1);
                    earlier.extend(branch);
                }
                assert!(branches.iter().all(|branch| 2 * branch.len() <= earlier.len()));
            }
            assert!((0..n).all(|from| distances[from] == graph.bfs([from]).distance));
        }
    }

    #[test]
    #[should_panic(expected = "not an undirected tree")]
    fn a_loop_is_refused() {
        CentroidTree::new(&Graph::undirected(2, [(0, 1), (0, 0)]));
    }

    fn pairs<'a, T>(left: &'a [T], right: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
        left.iter().flat_map(move |a| right.iter().map(move |b| (a, b)))
    }
}
