//! Add to a vertex, or sum a path. A path is O(log n) ranges of a Fenwick tree, so O(log² n) a
//! query.

use ac_library::FenwickTree;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let values: Vec<i64> = io.ints(n);
    let graph = Graph::undirected(n, io.vec::<(usize, usize)>(n - 1));
    let tree = HeavyLight::new(&RootedTree::new(&graph, 0));
    let mut sums = FenwickTree::new(n, 0i64);
    tree.arrange(&values).into_iter().enumerate().for_each(|(at, value)| sums.add(at, value));
    for _ in 0..queries {
        let (kind, vertex): (u8, usize) = (io.int(), io.int());
        if kind == 0 {
            sums.add(tree.position[vertex], io.int::<i64>());
        } else {
            let path = tree.path(vertex, io.int()).into_iter();
            io.println_int(path.map(|stretch| sums.sum(stretch.positions)).sum::<i64>());
        }
    }
}
