//! The groups of vertices that no bridge separates. O(n + m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let components =
        Graph::undirected(n, io.vec::<(usize, usize)>(m)).two_edge_connected_components();
    io.println(components.len());
    for vertices in components {
        io.print_row([vertices.len()].into_iter().chain(vertices));
    }
}
