//! Problems on trees, given as edges or as the parents of vertices 2 to n. The root is vertex 1.

use algo::prelude::*;

use super::{Problem, Setup, distances, neighbours, print_edges};

/// It stands for the size of the stack, so that the smallest input is the same on every machine.
const DEEPEST_CALL: usize = 1000;

pub const ALL: &[Problem] = &[
    // The diameter, taken to pass through the root. A longer path has a top below the root, with
    // two arms that are each longer than the way up: six vertices.
    Problem {
        name: "diameter",
        generate: print_tree,
        brute: |io| {
            let next = read_tree(io);
            io.println(
                (0..next.len()).flat_map(|from| distances(&next, from)).flatten().max().unwrap(),
            );
        },
        solve: |io, bug| {
            let next = read_tree(io);
            let (mut height, mut best) = (vec![0; next.len()], 0);
            for (child, parent) in bottom_up(&next) {
                if !bug || parent == 0 {
                    best = best.max(height[parent] + height[child] + 1);
                }
                height[parent] = height[parent].max(height[child] + 1);
            }
            io.println(best);
        },
        smallest: || "6\n1 2\n2 3\n3 4\n2 5\n5 6\n".into(),
        setup: Setup::Plain,
    },
    // Count the leaves, for n ≥ 2. A root of degree 1 is counted too. No valid input is smaller.
    Problem {
        name: "root-as-leaf",
        generate: print_tree,
        brute: |io| {
            let next = read_tree(io);
            let depth = distances(&next, 0);
            let is_leaf = |&v: &usize| next[v].iter().all(|&to| depth[to] < depth[v]);
            io.println((0..next.len()).filter(is_leaf).count());
        },
        solve: |io, bug| {
            let next = read_tree(io);
            io.println(
                next.iter().skip(if bug { 0 } else { 1 }).filter(|it| it.len() == 1).count(),
            );
        },
        smallest: || "2\n1 2\n".into(),
        setup: Setup::Plain,
    },
    // The largest independent set, taken to be the larger colour class. That is right for a star,
    // and any other tree of up to five vertices has two separate edges, so at most n - 2.
    Problem {
        name: "colour-classes",
        generate: |io, random, size| print_tree(io, random, size.min(12)),
        brute: |io| {
            let n: usize = io.read();
            let edges = io.edges(n - 1);
            let is_free = |set: &u32| edges.iter().all(|(a, b)| (set >> a) & (set >> b) & 1 == 0);
            io.println((0..1 << n).filter(is_free).map(u32::count_ones).max().unwrap());
        },
        solve: |io, bug| {
            let next = read_tree(io);
            let mut is_taken = vec![true; next.len()];
            for (child, parent) in bottom_up(&next) {
                is_taken[parent] &= !is_taken[child];
            }
            let odd = distances(&next, 0).iter().flatten().filter(|&depth| depth % 2 == 1).count();
            let taken = is_taken.iter().filter(|&&it| it).count();
            io.println(if bug { odd.max(next.len() - odd) } else { taken });
        },
        smallest: || "6\n1 2\n1 3\n1 4\n2 5\n2 6\n".into(),
        setup: Setup::Plain,
    },
    // The subtrees' sizes, added up from n down as if parents came first. A parent that comes later
    // is not the root, so there are three vertices.
    Problem {
        name: "late-parent",
        generate: |io, random, size| {
            let n = random.range(2..=size.max(2));
            let mut order = Vec::from_iter(1..=n);
            random.shuffle(&mut order[1..]);
            let mut parent = vec![0; n + 1];
            for i in 1..n {
                parent[order[i]] = random.pick(&order[..i]);
            }
            io.println(n);
            io.print_row(&parent[2..]);
        },
        brute: |io| {
            let parent = read_parents(io);
            let below =
                |top| (0..parent.len()).filter(|&v| way_up(&parent, v).contains(&top)).count();
            io.print_row((0..parent.len()).map(below));
        },
        solve: |io, bug| {
            let parent = read_parents(io);
            let edges = Vec::from_iter((1..parent.len()).rev().map(|v| (v, parent[v])));
            let mut size = vec![1; parent.len()];
            for (v, above) in if bug { edges } else { bottom_up(&neighbours(size.len(), &edges)) } {
                size[above] += size[v];
            }
            io.print_row(size);
        },
        smallest: || "3\n3 1\n".into(),
        setup: Setup::Plain,
    },
    // The vertex k < n steps above v, or the root. The table of jumps has floor(log2 n) levels,
    // which is enough for n ≤ 2.
    Problem {
        name: "few-levels",
        generate: |io, random, size| {
            let n = print_parents(io, random, size);
            let queries = random.range(1..=size);
            io.println(queries);
            for _ in 0..queries {
                io.print_row([random.range(1..=n), random.range(0..n)]);
            }
        },
        brute: |io| {
            let parent = read_parents(io);
            for _ in 0..io.read::<usize>() {
                let (v, k) = (io.index(), io.read::<usize>());
                io.println((0..k).fold(v, |v, _| parent[v]) + 1);
            }
        },
        solve: |io, bug| {
            let mut jumps = vec![read_parents(io)];
            let levels = jumps[0].len().ilog2() as usize + usize::from(!bug);
            for last in 0..levels - 1 {
                jumps.push(jumps[last].iter().map(|&v| jumps[last][v]).collect());
            }
            for _ in 0..io.read::<usize>() {
                let (v, k) = (io.index(), io.read::<usize>());
                let bits = (0..levels).filter(|level| k >> level & 1 == 1);
                io.println(bits.fold(v, |v, level| jumps[level][v]) + 1);
            }
        },
        smallest: || "3\n1 1\n1\n2 2\n".into(),
        setup: Setup::Plain,
    },
    // The height, by a recursion that is too deep for a path of 1,001 vertices. Parents come before
    // their children, so there is one such path.
    Problem {
        name: "deep-recursion",
        generate: |io, random, size| {
            print_parents(io, random, size);
        },
        brute: |io| {
            let parent = read_parents(io);
            let mut depth = vec![1; parent.len()];
            (1..parent.len()).for_each(|v| depth[v] += depth[parent[v]]);
            io.println(depth.iter().max().unwrap());
        },
        solve: |io, bug| {
            fn height(children: &[Vec<usize>], v: usize, room: usize) -> usize {
                assert!(room > 0, "the stack is full");
                1 + children[v].iter().map(|&it| height(children, it, room - 1)).max().unwrap_or(0)
            }
            let parent = read_parents(io);
            let mut children = vec![Vec::new(); parent.len()];
            (1..parent.len()).for_each(|v| children[parent[v]].push(v));
            io.println(height(&children, 0, if bug { DEEPEST_CALL } else { usize::MAX }));
        },
        smallest: || {
            let parents = Vec::from_iter((1..=DEEPEST_CALL).map(|v| v.to_string()));
            format!("{}\n{}\n", DEEPEST_CALL + 1, parents.join(" "))
        },
        setup: Setup::Size(5000),
    },
];

fn print_tree(io: &mut Io, random: &mut Random, size: usize) {
    let n = random.range(2..=size.max(2));
    io.println(n);
    print_edges(io, &random.tree(n));
}

/// Gives n.
fn print_parents(io: &mut Io, random: &mut Random, size: usize) -> usize {
    let n = random.range(2..=size.max(2));
    io.println(n);
    io.print_row((2..=n).map(|v| random.range(1..v)));
    n
}

fn read_tree(io: &mut Io) -> Vec<Vec<usize>> {
    let n: usize = io.read();
    neighbours(n, &io.edges(n - 1))
}

/// The root is its own parent.
fn read_parents(io: &mut Io) -> Vec<usize> {
    let n: usize = io.read();
    [vec![0], io.indices(n - 1)].concat()
}

fn way_up(parent: &[usize], from: usize) -> Vec<usize> {
    std::iter::successors(Some(from), |&v| (v > 0).then(|| parent[v])).collect()
}

/// Each vertex but the root with its parent, the deepest first.
fn bottom_up(next: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let depth = distances(next, 0);
    let parent = |v: usize| *next[v].iter().min_by_key(|&&to| depth[to]).unwrap();
    let mut edges = Vec::from_iter((1..next.len()).map(|v| (v, parent(v))));
    edges.sort_by_key(|&(v, _)| std::cmp::Reverse(depth[v]));
    edges
}
