//! The longest path in a weighted tree. O(n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let n = io.read();
    let tree = Graph::undirected(n, io.vec::<(usize, usize, u64)>(n - 1));
    let (length, path) = tree.diameter();
    writeln!(io, "{length} {}", path.len());
    io.print_row(path);
}
