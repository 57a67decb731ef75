//! A largest matching in a bipartite graph. O(m √n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (left, right, m) = io.read();
    let pairs = bipartite_matching(left, right, &io.vec(m));
    io.println(pairs.len());
    pairs.iter().for_each(|(a, b)| writeln!(io, "{a} {b}"));
}
