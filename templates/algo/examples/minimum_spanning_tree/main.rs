//! The edges of a lightest spanning tree. Each edge's number rides in its weight's low bits.
//! O(m log m).

use algo::prelude::*;

const NUMBERS: u64 = 1 << 20;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let edges = (0..m).map(|number| (io.int(), io.int(), io.int::<u64>() * NUMBERS + number));
    let tree = Graph::undirected(n, edges).spanning_tree().unwrap();
    io.println(tree.iter().map(|edge| edge.2 / NUMBERS).sum::<u64>());
    io.print_row(tree.iter().map(|edge| edge.2 % NUMBERS));
}
