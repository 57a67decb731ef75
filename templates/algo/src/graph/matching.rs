//! Maximum matching in a bipartite graph, by Hopcroft and Karp.
//!
//! ```
//! let pairs = algo::graph::bipartite_matching(2, 3, &[(0, 0), (0, 2), (1, 0)]);
//! assert_eq!(pairs, [(0, 2), (1, 0)]);
//! ```

use super::Graph;
use std::mem::replace;

/// As many of `edges` as can be taken with no end in common, in increasing order. An edge joins one
/// of `0..left` to one of `0..right`. O((n + m) √n), and no recursion.
#[track_caller]
pub fn bipartite_matching(
    left: usize,
    right: usize,
    edges: &[(usize, usize)],
) -> Vec<(usize, usize)> {
    for &(a, b) in edges {
        assert!(
            a < left && b < right,
            "edge {a}-{b} leaves 0..{left} and 0..{right}: is it 1-based?"
        );
    }
    let graph = Graph::directed(left.max(right), edges.iter().map(|&(a, b)| (a, b, ())));
    let (mut owner, mut free) = (vec![NONE; right], Vec::from_iter(0..left));
    let mut path = Vec::new();
    loop {
        let (mut layer, before) = (layers(&graph, &owner, &free), free.len());
        free.retain(|&start| {
            // Each step is a left vertex, the right vertex that led to it, and its untried edges.
            // Leaving a vertex's layer behind keeps later searches of this round out of it.
            layer[start] = NONE;
            path.push((start, 0, graph.neighbors(start)));
            loop {
                let next_layer = path.len() as u32;
                let Some((_, _, untried)) = path.last_mut() else { return true };
                let leads_on =
                    |&to: &usize| owner[to] == NONE || layer[owner[to] as usize] == next_layer;
                match untried.find(leads_on) {
                    Some(mut to) if owner[to] == NONE => {
                        while let Some((vertex, way_in, _)) = path.pop() {
                            owner[replace(&mut to, way_in)] = vertex as u32;
                        }
                        return false;
                    }
                    Some(to) => {
                        let next = owner[to] as usize;
                        layer[next] = NONE;
                        path.push((next, to, graph.neighbors(next)));
                    }
                    None => drop(path.pop()),
                }
            }
        });
        if free.len() == before {
            break;
        }
    }
    let matched = (0..right).filter(|&to| owner[to] != NONE);
    let mut pairs: Vec<_> = matched.map(|to| (owner[to] as usize, to)).collect();
    pairs.sort_unstable();
    pairs
}

const NONE: u32 = u32::MAX;

/// For each left vertex, the fewest matched edges on an alternating path to it from a free one.
fn layers(graph: &Graph<()>, owner: &[u32], free: &[usize]) -> Vec<u32> {
    let (mut layer, mut queue, mut next) = (vec![NONE; graph.vertex_count()], free.to_vec(), 0);
    free.iter().for_each(|&start| layer[start] = 0);
    while let Some(&from) = queue.get(next) {
        for partner in graph.neighbors(from).map(|to| owner[to]) {
            if partner != NONE && layer[partner as usize] == NONE {
                layer[partner as usize] = layer[from] + 1;
                queue.push(partner as usize);
            }
        }
        next += 1;
    }
    layer
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    fn most(edges: &[(usize, usize)]) -> usize {
        let Some((&(a, b), rest)) = edges.split_first() else { return 0 };
        let apart: Vec<_> =
            rest.iter().copied().filter(|edge| edge.0 != a && edge.1 != b).collect();
        most(rest).max(1 + most(&apart))
    }

    #[test]
    fn matches_trying_every_subset() {
        let mut random = crate::random::Random::new(1);
        for round in 0..600 {
            let (left, right) = (random.range(1..8), random.range(1..8));
            let edge = |_| (random.range(0..left), random.range(0..right));
            let edges: Vec<_> = (0..round % 16).map(edge).collect();
            let pairs = super::bipartite_matching(left, right, &edges);
            assert!(pairs.iter().all(|pair| edges.contains(pair)));
            let (lefts, rights): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
            assert_eq!([pairs.len(), lefts.len(), rights.len()], [most(&edges); 3]);
        }
    }
}
