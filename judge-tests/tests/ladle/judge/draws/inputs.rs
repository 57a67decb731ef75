//! The inputs of a generator on `algo::Random`. The tests call this too, with nothing recorded.

use algo::random::Random;

fn row<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

fn ends(edges: Vec<(usize, usize)>) -> String {
    row(edges.into_iter().flat_map(|(a, b)| [a, b]))
}

pub fn input(kind: &str, random: &mut Random, size: usize) -> String {
    let n = random.range(1..=if kind == "capped" { size.min(5) } else { size });
    let body = match kind {
        "repeat" | "falling" | "capped" => row(random.vec(n, 1..=1_000_000)),
        "word" => random.string(n, "abc"),
        "fork" | "path" => ends(random.tree(n)),
        "cycle" => {
            let edges = random.range(n - 1..=(n * (n - 1) / 2).min(2 * n));
            ends(random.connected_graph(n, edges))
        }
        "tests" => {
            let mut test = || {
                let len = random.range(1..=size);
                format!("{len} {}", row(random.vec(len, 1..=999)))
            };
            Vec::from_iter((0..n).map(|_| test())).join("\n")
        }
        "picky" => {
            let values = random.vec(n + 9, 1..=1_000_000);
            assert!(values.iter().any(|&value| value != values[0]));
            row(values)
        }
        _ => everything(random, n),
    };
    format!("{kind}\n{n}\n{body}\n")
}

/// Calls each method, and panics unless it keeps its promise.
fn everything(random: &mut Random, n: usize) -> String {
    let sorted = |mut items: Vec<usize>| {
        items.sort();
        items.dedup();
        items
    };
    let all = Vec::from_iter(0..n);
    let (again, values) = (random.clone().vec(n, -5..=5), random.vec(n, -5..=5));
    assert!(again == values && values.iter().all(|value| (-5..=5).contains(value)));
    assert!(random.chance(1.0) && !random.chance(0.0));
    let (float, coin, bits) = (random.float(), random.chance(0.3), random.next_u64());
    assert!((0.0..1.0).contains(&float));

    let (permutation, mut shuffled) = (random.permutation(n), all.clone());
    random.shuffle(&mut shuffled);
    assert!(sorted(permutation.clone()) == all && sorted(shuffled.clone()) == all);
    let distinct = random.distinct(n, 3..3 + 2 * n);
    assert!(
        sorted(distinct.clone()).len() == n
            && distinct.iter().all(|&it| (3..3 + 2 * n).contains(&it))
    );

    let count = random.range(n - 1..=(n * (n - 1) / 2).min(2 * n));
    let (tree, connected) = (random.tree(n), random.connected_graph(n, count));
    let (graph, dag) = (random.graph(n, count), random.dag(n, count));
    for (edges, count) in [(&tree, n - 1), (&connected, count), (&graph, count), (&dag, count)] {
        let pairs = edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| a.min(b) * n + a.max(b));
        assert!(edges.len() == count && sorted(pairs.collect()).len() == count);
    }
    for edges in [&tree, &connected] {
        let mut part = all.clone();
        for &(a, b) in edges {
            let (old, new) = (part[a], part[b]);
            part.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
        }
        assert_eq!(sorted(part).len(), 1);
    }
    let mut depth = vec![0; n];
    (0..n).flat_map(|_| &dag).for_each(|&(a, b)| depth[b] = depth[b].max(depth[a] + 1));
    assert!(depth.iter().all(|&it| it < n));

    let word = format!("{}{}", random.string(n, "xyz"), random.pick(&["a", "b"]));
    let lists = [permutation, shuffled, distinct].map(row).join("\n");
    let graphs = [tree, connected, graph, dag].map(ends).join("\n");
    format!("{}\n{float} {coin} {bits} {word}\n{lists}\n{graphs}", row(values))
}
