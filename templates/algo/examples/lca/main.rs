//! The lowest common ancestor of pairs of vertices. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let tree = RootedTree::from_parents([0].into_iter().chain(io.ints(n - 1)));
    for _ in 0..queries {
        let ancestor = tree.lca(io.int(), io.int());
        io.println_int(ancestor);
    }
}
