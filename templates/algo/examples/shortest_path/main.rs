//! A shortest path between two vertices, by Dijkstra's algorithm. O(m log m).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m, from, to): (usize, usize, usize, usize) = io.read();
    let paths = Graph::directed(n, io.vec::<(usize, usize, u64)>(m)).dijkstra([from]);
    let Some(path) = paths.path_to(to) else { return io.println(-1) };
    writeln!(io, "{} {}", paths.distance[to].unwrap(), path.len() - 1);
    path.windows(2).for_each(|edge| io.print_row(edge));
}
