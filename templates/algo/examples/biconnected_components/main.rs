//! The groups of vertices that no cut vertex separates. O(n + m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let blocks = Graph::undirected(n, io.vec::<(usize, usize)>(m)).biconnected_components();
    io.println(blocks.len());
    for vertices in blocks {
        io.print_row([vertices.len()].into_iter().chain(vertices));
    }
}
