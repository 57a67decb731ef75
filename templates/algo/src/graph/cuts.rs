//! The edges and vertices whose removal cuts an undirected graph, and the parts between them.
//!
//! ```
//! let kite = algo::graph::Graph::undirected(4, [(0, 1), (1, 2), (2, 0), (2, 3)]);
//! assert_eq!((kite.bridges(), kite.cut_vertices()), (vec![(2, 3)], vec![2]));
//! assert_eq!(kite.two_edge_connected_components(), [vec![0, 1, 2], vec![3]]);
//! assert_eq!(kite.biconnected_components(), [vec![0, 1, 2], vec![2, 3]]);
//! ```

use super::Graph;

/// Each is O(n + m), has no recursion, and panics if the graph is directed.
impl<W: Copy> Graph<W> {
    /// The edges that are on no cycle, each with its lesser end first.
    #[track_caller]
    pub fn bridges(&self) -> Vec<(usize, usize)> {
        let visits = self.low_links();
        let ends = |visit: &Visit| {
            let (a, b) = (visits[visit.parent?].vertex, visit.vertex);
            Some((a.min(b), a.max(b)))
        };
        (0..visits.len())
            .filter(|&at| visits[at].low == at)
            .filter_map(|at| ends(&visits[at]))
            .collect()
    }

    /// The groups of vertices that stay connected without the bridges.
    #[track_caller]
    pub fn two_edge_connected_components(&self) -> Vec<Vec<usize>> {
        let (mut components, mut component_of) = (Vec::new(), Vec::new());
        for (at, visit) in self.low_links().into_iter().enumerate() {
            if visit.low == at {
                component_of.push(components.len());
                components.push(vec![visit.vertex]);
            } else {
                component_of.push(component_of[visit.low]);
                components[component_of[at]].push(visit.vertex);
            }
        }
        components
    }

    /// The vertices whose removal splits their component, in increasing order.
    #[track_caller]
    pub fn cut_vertices(&self) -> Vec<usize> {
        let mut memberships = vec![0; self.vertex_count()];
        for vertex in self.biconnected_components().into_iter().flatten() {
            memberships[vertex] += 1;
        }
        (0..memberships.len()).filter(|&vertex| memberships[vertex] > 1).collect()
    }

    /// The blocks: the largest connected groups that have no cut vertex of their own. A cut vertex
    /// is in several, a bridge's ends are one, and so is a vertex with no neighbour.
    #[track_caller]
    pub fn biconnected_components(&self) -> Vec<Vec<usize>> {
        let visits = self.low_links();
        let (mut blocks, mut block_of) = (Vec::new(), vec![0; visits.len()]);
        for (at, visit) in visits.iter().enumerate() {
            match visit.parent {
                Some(parent) if visit.low < parent => {
                    block_of[at] = block_of[parent];
                    Vec::push(&mut blocks[block_of[at]], visit.vertex);
                }
                Some(parent) => {
                    block_of[at] = blocks.len();
                    blocks.push(vec![visits[parent].vertex, visit.vertex]);
                }
                None if self.neighbors(visit.vertex).all(|to| to == visit.vertex) => {
                    blocks.push(vec![visit.vertex]);
                }
                None => {}
            }
        }
        blocks
    }

    /// The visits of a depth-first search, in preorder.
    #[track_caller]
    fn low_links(&self) -> Vec<Visit> {
        assert!(!self.is_directed, "bridges and cut vertices need an undirected graph");
        let mut visit_of = vec![usize::MAX; self.vertex_count()];
        let (mut visits, mut path) = (Vec::new(), Vec::new());
        for root in 0..visit_of.len() {
            if visit_of[root] != usize::MAX {
                continue;
            }
            visit_of[root] = visits.len();
            path.push((visits.len(), None, self.numbered_edges(root)));
            visits.push(Visit { vertex: root, parent: None, low: visits.len() });
            while let Some(&mut (at, way_in, ref mut edges)) = path.last_mut() {
                match edges.next() {
                    Some((_, edge)) if Some(edge) == way_in => {}
                    Some((to, edge)) if visit_of[to] == usize::MAX => {
                        visit_of[to] = visits.len();
                        path.push((visits.len(), Some(edge), self.numbered_edges(to)));
                        visits.push(Visit { vertex: to, parent: Some(at), low: visits.len() });
                    }
                    Some((to, _)) => visits[at].low = visits[at].low.min(visit_of[to]),
                    None => {
                        path.pop();
                        let parent = visits[at].parent.unwrap_or(at);
                        visits[parent].low = visits[parent].low.min(visits[at].low);
                    }
                }
            }
        }
        visits
    }
}

/// `parent` and `low` are the numbers of other visits.
struct Visit {
    vertex: usize,
    parent: Option<usize>,
    /// The earliest that the subtree reaches by one edge, other than the edge to `parent`.
    low: usize,
}

#[cfg(test)]
mod tests {
    use crate::graph::tests::{samples, Edges};
    use crate::{graph::Graph, grid::cells};

    fn joins(
        n: usize,
        edges: &Edges,
        keep: impl Fn(usize) -> bool,
        (a, b): (usize, usize),
    ) -> bool {
        let kept = (0..edges.len()).filter(|&edge| keep(edge)).map(|edge| edges[edge]);
        Graph::undirected(n, kept).bfs([a]).distance[b].is_some()
    }

    fn shared(groups: &[Vec<usize>], (a, b): (usize, usize)) -> usize {
        groups.iter().filter(|group| group.contains(&a) && group.contains(&b)).count()
    }

    #[test]
    fn bridges_match_removing_each_edge() {
        for (n, edges) in samples(0) {
            let graph = Graph::undirected(n, &edges);
            let ends = |at: usize| (edges[at].0.min(edges[at].1), edges[at].0.max(edges[at].1));
            let is_bridge = |edge| !joins(n, &edges, |other| other != edge, ends(edge));
            let mut expected: Vec<_> =
                (0..edges.len()).filter(|&e| is_bridge(e)).map(ends).collect();
            let mut found = graph.bridges();
            expected.sort();
            found.sort();
            assert_eq!(found, expected);
            let components = graph.two_edge_connected_components();
            for pair in cells((n, n)) {
                let joined = joins(n, &edges, |edge| !found.contains(&ends(edge)), pair);
                assert_eq!(shared(&components, pair), joined.into());
            }
        }
    }

    #[test]
    fn cut_vertices_match_removing_each_vertex() {
        for (n, edges) in samples(0) {
            let graph = Graph::undirected(n, &edges);
            let separates = |cut: usize, (a, b): (usize, usize)| {
                let avoids = |edge: usize| edges[edge].0 != cut && edges[edge].1 != cut;
                let was_joined = joins(n, &edges, |_| true, (a, b));
                cut != a && cut != b && was_joined && !joins(n, &edges, avoids, (a, b))
            };
            let cuts = (0..n).filter(|&cut| cells((n, n)).any(|pair| separates(cut, pair)));
            assert_eq!(graph.cut_vertices(), Vec::from_iter(cuts));
            let blocks = graph.biconnected_components();
            assert!((0..n).all(|vertex| shared(&blocks, (vertex, vertex)) > 0));
            for pair in cells((n, n)).filter(|(a, b)| a < b) {
                let holds = joins(n, &edges, |_| true, pair) && !(0..n).any(|v| separates(v, pair));
                assert_eq!(shared(&blocks, pair), holds.into());
            }
        }
    }
}
