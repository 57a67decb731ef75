//! The edges of any cycle in a directed graph. O(n + m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let graph = Graph::directed(n, io.vec::<(usize, usize)>(m));
    let Some(cycle) = graph.find_cycle() else { return io.println(-1) };
    io.println(cycle.edges.len());
    io.print_lines(cycle.edges);
}
