//! Cycles and Euler trails, in directed and undirected graphs.
//!
//! ```
//! let graph = algo::graph::Graph::directed(4, [(1, 2), (2, 3), (3, 1), (0, 1)]);
//! assert_eq!(graph.find_cycle().unwrap().vertices, [1, 2, 3, 1]);
//! assert_eq!(graph.euler_trail().unwrap().edges, [3, 0, 1, 2]);
//! ```

use super::Graph;
use std::mem::replace;

/// A way through a graph. Edge `edges[i]` leads from `vertices[i]` to `vertices[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// One more than there are edges, so a cycle ends with its first vertex again.
    pub vertices: Vec<usize>,
    /// The edges' numbers.
    pub edges: Vec<usize>,
}

impl Walk {
    /// From each vertex with the edge that leads to it. The first vertex's edge is ignored.
    fn from_steps(steps: impl Iterator<Item = (usize, usize)>) -> Self {
        let (vertices, edges): (_, Vec<_>) = steps.unzip();
        Self { vertices, edges: edges[1..].to_vec() }
    }
}

const NO_EDGE: usize = usize::MAX;

impl<W: Copy> Graph<W> {
    /// A cycle that repeats no vertex and no edge; `None` if there is none. A loop is one, and so
    /// are two parallel undirected edges. O(n + m), and no recursion.
    pub fn find_cycle(&self) -> Option<Walk> {
        let mut is_seen = vec![false; self.vertex_count()];
        let (mut is_on_path, mut path) = (is_seen.clone(), Vec::new());
        for root in 0..is_seen.len() {
            if !replace(&mut is_seen[root], true) {
                path.push((root, NO_EDGE, self.numbered_edges(root)));
            }
            while let Some(&mut (vertex, way_in, ref mut edges)) = path.last_mut() {
                is_on_path[vertex] = true;
                let Some((to, edge)) = edges.find(|&(_, edge)| edge != way_in) else {
                    is_on_path[vertex] = false;
                    path.pop();
                    continue;
                };
                if is_on_path[to] {
                    let steps = path.iter().map(|step| (step.0, step.1));
                    let around = steps.skip_while(|step| step.0 != to).chain([(to, edge)]);
                    return Some(Walk::from_steps(around));
                }
                if !replace(&mut is_seen[to], true) {
                    path.push((to, edge, self.numbered_edges(to)));
                }
            }
        }
        None
    }

    /// A walk that takes every edge once; `None` if there is none. It ends where it starts whenever
    /// some such walk does. O(n + m), and no recursion.
    pub fn euler_trail(&self) -> Option<Walk> {
        let start = self.euler_start()?;
        let mut untried: Vec<_> =
            (0..self.vertex_count()).map(|v| self.numbered_edges(v)).collect();
        let mut is_used = vec![false; self.edge_count()];
        let (mut path, mut backwards) = (vec![(start, NO_EDGE)], Vec::new());
        while let Some(&(vertex, _)) = path.last() {
            match untried[vertex].find(|&(_, edge)| !replace(&mut is_used[edge], true)) {
                Some(step) => path.push(step),
                None => backwards.extend(path.pop()),
            }
        }
        (backwards.len() > is_used.len()).then(|| Walk::from_steps(backwards.into_iter().rev()))
    }

    /// Where an Euler trail can start; `None` if the degrees rule one out.
    fn euler_start(&self) -> Option<usize> {
        let vertices = 0..self.vertex_count();
        let mut surplus: Vec<_> = vertices.clone().map(|from| self[from].len() as i64).collect();
        if self.is_directed {
            vertices.clone().flat_map(|from| self.neighbors(from)).for_each(|to| surplus[to] -= 1);
        } else {
            surplus.iter_mut().for_each(|degree| *degree %= 2);
        }
        let loose_ends: i64 = surplus.iter().map(|surplus| surplus.abs()).sum();
        let best = vertices.min_by_key(|&vertex| (-surplus[vertex], self[vertex].is_empty()));
        best.filter(|_| loose_ends <= 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::tests::samples;
    use std::collections::HashSet;

    fn graphs() -> impl Iterator<Item = Graph<i64>> {
        let small = samples(0).filter(|(_, edges)| edges.len() < 7);
        small.flat_map(|(n, edges)| [Graph::directed(n, &edges), Graph::undirected(n, &edges)])
    }

    /// Every walk that repeats no edge.
    fn trails(graph: &Graph<i64>) -> Vec<Walk> {
        let alone = |vertex| Walk { vertices: vec![vertex], edges: vec![] };
        let (mut all, mut next): (Vec<_>, _) = ((0..graph.vertex_count()).map(alone).collect(), 0);
        while let Some(walk) = all.get(next).cloned() {
            let onward = graph.numbered_edges(walk.vertices[walk.edges.len()]);
            for (to, edge) in HashSet::<_>::from_iter(onward) {
                if !walk.edges.contains(&edge) {
                    let vertices = [&walk.vertices[..], &[to]].concat();
                    all.push(Walk { vertices, edges: [&walk.edges[..], &[edge]].concat() });
                }
            }
            next += 1;
        }
        all
    }

    fn is_closed(walk: &Walk) -> bool {
        walk.vertices.first() == walk.vertices.last()
    }

    #[test]
    fn cycles_and_euler_trails_are_among_all_trails() {
        for graph in graphs() {
            let (mut cycles, mut whole) = (trails(&graph), trails(&graph));
            cycles.retain(|walk| {
                is_closed(walk) && HashSet::<_>::from_iter(&walk.vertices).len() == walk.edges.len()
            });
            assert!(graph.find_cycle().map_or(cycles.is_empty(), |cycle| cycles.contains(&cycle)));
            whole.retain(|walk| walk.edges.len() == graph.edge_count());
            let trail = graph.euler_trail();
            assert!(trail.as_ref().map_or(whole.is_empty(), |trail| whole.contains(trail)));
            assert_eq!(trail.iter().any(is_closed), whole.iter().any(is_closed));
        }
    }
}
