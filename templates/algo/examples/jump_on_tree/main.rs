//! The k-th vertex on a path, by climbing heavy chains from one end. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let graph = Graph::undirected(n, io.vec::<(usize, usize)>(n - 1));
    let tree = HeavyLight::new(&RootedTree::new(&graph, 0));
    for _ in 0..queries {
        let (from, to, steps) = io.read();
        io.println_int(tree.jump(from, to, steps).map_or(-1, |vertex| vertex as i64));
    }
}
