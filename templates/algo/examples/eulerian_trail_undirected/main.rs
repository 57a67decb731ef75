//! A walk that takes every edge of an undirected graph once. O(n + m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (n, m) = io.read();
        let trail = Graph::undirected(n, io.vec::<(usize, usize)>(m)).euler_trail();
        io.yes_no(trail.is_some());
        if let Some(Walk { vertices, edges }) = trail {
            io.print_row(vertices);
            io.print_row(edges);
        }
    }
}
