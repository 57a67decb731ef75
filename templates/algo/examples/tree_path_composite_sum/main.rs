//! Each edge applies bx + c to what crosses it. For every root, sum what arrives from all vertices.
//! A subtree is its sum and its number of vertices, and rerooting does the rest. O(n).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let values: Vec<Mint> = io.read();
    let edges: Vec<(usize, usize, (Mint, Mint))> = io.vec(values.len() - 1);
    let totals = Graph::undirected(values.len(), edges).reroot(
        (Mint::new(0), Mint::new(0)),
        |left, right| (left.0 + right.0, left.1 + right.1),
        |&(sum, count), vertex| (sum + values[vertex], count + 1),
        |&(sum, count), (b, c)| (b * sum + c * count, count),
    );
    io.print_row(totals.iter().map(|total| total.0));
}
