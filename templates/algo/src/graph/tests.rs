use super::*;
use crate::random::Random;

pub type Edges = Vec<(usize, usize, i64)>;

/// Small graphs, with loops and parallel edges.
pub fn samples(least_weight: i64) -> impl Iterator<Item = (usize, Edges)> {
    let mut random = Random::new(1);
    (0..500).map(move |_| {
        let (n, m) = (random.range(1..7), random.range(0..9));
        let edge = |_| (random.range(0..n), random.range(0..n), random.range(least_weight..9));
        (n, (0..m).map(edge).collect())
    })
}

/// Distances by walking every simple path; `None` if one closes into a negative cycle.
fn every_path(graph: &Graph<i64>, source: usize) -> Option<Vec<Option<i64>>> {
    let mut best = vec![None; graph.vertex_count()];
    let mut pending = vec![vec![(source, 0)]];
    while let Some(path) = pending.pop() {
        let (at, length) = path[path.len() - 1];
        best[at] = Some(best[at].map_or(length, |best: i64| best.min(length)));
        for &(to, weight) in graph.edges_from(at) {
            match path.iter().find(|step| step.0 == to) {
                Some(&(_, before)) if length + weight < before => return None,
                Some(_) => {}
                None => pending.push([&path[..], &[(to, length + weight)]].concat()),
            }
        }
    }
    Some(best)
}

fn assert_paths_are_real(graph: &Graph<i64>, paths: &Paths<i64>) {
    for (target, &distance) in paths.distance.iter().enumerate() {
        let length = paths.path_to(target).map(|path| {
            assert_eq!((path[0], path[path.len() - 1]), (0, target));
            let hop = |ends: &[usize]| {
                let edges = graph.edges_from(ends[0]).iter().filter(|edge| edge.0 == ends[1]);
                edges.map(|edge| edge.1).min().unwrap()
            };
            path.windows(2).map(hop).sum()
        });
        assert_eq!(length, distance);
    }
}

#[test]
fn edges_added_late_join_their_lists_in_order() {
    let mut random = Random::new(4);
    for (n, mut edges) in samples(0) {
        let mut graph = Graph::undirected(n, &edges);
        for weight in 0..random.range(0..30) {
            edges.push((random.range(0..n), random.range(0..n), weight));
            graph.add_edge(edges[edges.len() - 1]);
        }
        let mut lists = vec![Vec::new(); n];
        for (number, &(a, b, weight)) in edges.iter().enumerate() {
            lists[a].push((b, weight, number));
            lists[b].push((a, weight, number));
        }
        assert_eq!(graph.edge_count(), edges.len());
        for (vertex, list) in lists.iter().enumerate() {
            assert!(graph[vertex].iter().copied().eq(list.iter().map(|arc| (arc.0, arc.1))));
            assert!(graph.numbered_edges(vertex).eq(list.iter().map(|arc| (arc.0, arc.2))));
        }
    }
}

#[test]
fn zero_one_bfs_matches_every_path() {
    for (n, edges) in samples(0) {
        let graph = Graph::directed(n, edges.iter().map(|edge| (edge.0, edge.1, edge.2 % 2)));
        let paths = graph.zero_one_bfs([0]);
        assert_eq!(Some(&paths.distance), every_path(&graph, 0).as_ref());
        assert_paths_are_real(&graph, &paths);
    }
}

#[test]
#[should_panic(expected = "use dijkstra")]
fn zero_one_bfs_refuses_other_weights() {
    Graph::directed(3, [(0, 1, 1), (1, 2, 2)]).zero_one_bfs([0]);
}

#[test]
fn dijkstra_and_bfs_match_every_path() {
    for (n, edges) in samples(0) {
        let graph = Graph::directed(n, edges.clone());
        let paths = graph.dijkstra([0]);
        assert_eq!(Some(&paths.distance), every_path(&graph, 0).as_ref());
        assert_paths_are_real(&graph, &paths);

        let unit = Graph::directed(n, edges.iter().map(|&(from, to, _)| (from, to, 1)));
        let [first, last] = [0, n - 1].map(|source| every_path(&unit, source).unwrap());
        let hops = graph.bfs([0, n - 1]).distance;
        let by_rule = bfs([0, n - 1], |&at| graph.neighbors(at));
        let costs = dijkstra([0], |&at| graph.edges_from(at).to_vec());
        for at in 0..n {
            let nearest = first[at].into_iter().chain(last[at]).min();
            assert_eq!(hops[at], nearest.map(|hops| hops as usize));
            assert_eq!(by_rule.get(&at).copied(), hops[at]);
            assert_eq!(costs.get(&at).copied(), paths.distance[at]);
        }
    }
}

#[test]
fn negative_weights_match_every_path() {
    for (n, edges) in samples(-4) {
        let graph = Graph::directed(n, edges);
        let paths = graph.bellman_ford([0]);
        paths.iter().for_each(|paths| assert_paths_are_real(&graph, paths));
        assert_eq!(paths.map(|paths| paths.distance), every_path(&graph, 0));
        assert_eq!(graph.floyd_warshall(), (0..n).map(|at| every_path(&graph, at)).collect());
    }
}

#[test]
fn the_topological_order_is_the_first_that_works() {
    let mut random = Random::new(2);
    let cyclic = samples(0).map(|(n, edges)| (n, edges.iter().map(|e| (e.0, e.1)).collect()));
    for (n, edges) in cyclic.chain((0..=15).map(|m| (6, random.dag(6, m)))) {
        let mut order = Vec::new();
        for _ in 0..n {
            let done = |vertex: &usize| order.contains(vertex);
            let ready = |at: &usize| !done(at) && edges.iter().all(|e| e.1 != *at || done(&e.0));
            let next = (0..n).find(ready);
            order.extend(next);
        }
        let expected = (order.len() == n).then_some(order);
        assert_eq!(Graph::directed(n, edges).topological_order(), expected);
    }
    assert!(Graph::directed(9, random.dag(9, 30)).topological_order().is_some());
}

#[test]
fn the_spanning_tree_is_the_lightest_subset() {
    for (n, edges) in samples(-4) {
        let spans = |edges: &Edges| {
            let connected =
                || !Graph::undirected(n, edges.clone()).bfs([0]).distance.contains(&None);
            edges.len() == n - 1 && connected()
        };
        let weight = |edges: Edges| edges.iter().map(|edge| edge.2).sum::<i64>();
        let subset =
            |mask| (0..edges.len()).filter(|i| mask >> i & 1 == 1).map(|i| edges[i]).collect();
        let lightest = (0..1 << edges.len()).map(subset).filter(spans).map(weight).min();
        let tree = Graph::undirected(n, edges).spanning_tree();
        assert_eq!(tree.filter(spans).map(weight), lightest);
    }
}

#[test]
fn ancestors_match_climbing() {
    let mut random = Random::new(3);
    for n in 1..70 {
        let (graph, root) = (Graph::undirected(n, random.tree(n)), random.range(0..n));
        let (tree, from_root) = (RootedTree::new(&graph, root), graph.bfs([root]));
        let line = |vertex| from_root.path_to(vertex).unwrap();
        for _ in 0..20 {
            let (a, b) = (random.range(0..n), random.range(0..n));
            assert_eq!(Some(tree.lca(a, b)), line(a).into_iter().rfind(|at| line(b).contains(at)));
            assert_eq!(tree.ancestor(a, b), line(a).into_iter().nth_back(b));
            assert_eq!(Some(tree.distance(a, b)), graph.bfs([a]).distance[b]);
        }
        let (place, sizes) = (random.range(0..n), tree.subtree_sizes());
        let top = tree.order[place];
        let below: Vec<_> =
            tree.order.iter().copied().filter(|&at| line(at).contains(&top)).collect();
        assert_eq!(tree.order[place..][..sizes[top]], below);
        assert_eq!(tree.subtree(top), place..place + below.len());
        assert!((0..n).all(|at| tree.is_ancestor(top, at) == below.contains(&at)));
        let children = below[1..].iter().copied().filter(|&at| tree.parent[at] == top);
        assert!(tree.children(top).eq(children));
        assert_eq!(RootedTree::from_parents(tree.parent.clone()).depth, tree.depth);
    }
}

#[test]
#[should_panic(expected = "cycle")]
fn a_cycle_is_no_tree() {
    RootedTree::new(&Graph::undirected(3, [(0, 1), (1, 2), (2, 0)]), 0);
}

#[test]
fn the_way_back_may_overflow() {
    let graph = Graph::undirected(3, [(0, 1, 1_000_000_000), (1, 2, 1_000_000_000)]);
    let expected = [0, 1_000_000_000, 2_000_000_000].map(Some);
    for paths in [graph.dijkstra([0]), graph.zero_one_bfs([0]), graph.bellman_ford([0]).unwrap()] {
        assert_eq!(paths.distance, expected);
        assert_eq!(paths.path_to(2), Some(vec![0, 1, 2]));
    }
    assert_eq!(graph.floyd_warshall().unwrap()[0], expected);
}

/// Asserts that `search` gives `expected`, or panics if an `i8` does not hold all of that.
#[track_caller]
fn assert_fits_or_panics(
    expected: &Option<Vec<Option<i64>>>,
    search: impl FnOnce() -> Option<Vec<Option<i8>>> + std::panic::UnwindSafe,
) {
    let fits = expected.iter().flatten().flatten().all(|&length| i8::try_from(length).is_ok());
    let widen = |all: Vec<Option<i8>>| all.iter().map(|length| length.map(i64::from)).collect();
    match std::panic::catch_unwind(search) {
        Ok(found) => assert_eq!(&found.map(widen), expected),
        Err(panic) => {
            let message = panic.downcast::<String>().unwrap();
            assert!(!fits && message.contains("a distance does not fit in i8"), "{message}");
        }
    }
}

#[test]
fn only_the_distances_have_to_fit() {
    for least in [0, -8] {
        for (n, edges) in samples(least) {
            let wide = Graph::directed(n, edges.iter().map(|&(a, b, weight)| (a, b, 15 * weight)));
            let graph = Graph::directed(n, edges.iter().map(|&(a, b, w)| (a, b, 15 * w as i8)));
            let table: Option<Vec<_>> = (0..n).map(|at| every_path(&wide, at)).collect();
            let (table, first) = (table.map(|rows| rows.concat()), every_path(&wide, 0));
            assert_fits_or_panics(&table, || Some(graph.floyd_warshall()?.concat()));
            assert_fits_or_panics(&first, || Some(graph.bellman_ford([0])?.distance));
            if least == 0 {
                assert_fits_or_panics(&first, || Some(graph.dijkstra([0]).distance));
                assert_fits_or_panics(&first, || {
                    let costs = dijkstra([0], |&at| graph[at].to_vec());
                    Some((0..n).map(|at| costs.get(&at).copied()).collect())
                });
            }
        }
    }
}

#[test]
#[should_panic(expected = "a distance does not fit in u8")]
fn a_count_of_ones_never_wraps() {
    Graph::directed(257, (0..256).map(|at| (at, at + 1, 1u8))).zero_one_bfs([0]);
}

#[test]
fn a_weight_need_not_be_a_machine_number() {
    let third = crate::number::Fraction::new(1, 3);
    let graph = Graph::directed(3, [(0, 1, third), (1, 2, third), (0, 2, 1.into())]);
    assert_eq!(graph.dijkstra([0]).distance[2], Some(third + third));
    assert_eq!(graph.floyd_warshall().unwrap()[0][2], Some(third + third));
}
