//! The vertices and edges of any cycle in an undirected graph. O(n + m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let graph = Graph::undirected(n, io.vec::<(usize, usize)>(m));
    let Some(cycle) = graph.find_cycle() else { return io.println(-1) };
    io.println(cycle.edges.len());
    io.print_row(&cycle.vertices[..cycle.edges.len()]);
    io.print_row(cycle.edges);
}
