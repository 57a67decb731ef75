//! Add to a vertex, or sum a subtree, which is one range in preorder. O(log n) a query.

use ac_library::FenwickTree;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let values: Vec<i64> = io.ints(n);
    let tree = RootedTree::from_parents([0].into_iter().chain(io.ints(n - 1)));
    let mut sums = FenwickTree::new(n, 0i64);
    (0..n).for_each(|at| sums.add(at, values[tree.order[at]]));
    for _ in 0..queries {
        match (io.int::<u8>(), io.int::<usize>()) {
            (0, vertex) => sums.add(tree.entry[vertex], io.int::<i64>()),
            (_, vertex) => io.println_int(sums.sum(tree.subtree(vertex))),
        }
    }
}
