//! Each turn joins a uniformly random pair of the n ≤ 20 vertices, which may be joined already.
//! Given `n m` and the m edges there at the start, print the expected number of turns until the
//! graph is connected, modulo 998244353.
//!
//! Only the sizes of the components matter, and 20 has just 627 partitions. A turn may change
//! nothing, so this is a Markov chain with cycles, solved here in ac-library-rs's modular integers.

use ac_library::{Dsu, ModInt998244353 as Mint};
use algo::io::Io;
use algo::probability::{Chain, Dist};
use itertools::Itertools;

fn turn(sizes: &[usize]) -> Dist<Vec<usize>, Mint> {
    let inside: usize = sizes.iter().map(|size| size * (size - 1) / 2).sum();
    let merges = (0..sizes.len()).tuple_combinations().map(|(a, b)| {
        let mut merged = sizes.to_vec();
        merged[a] += sizes[b];
        merged.remove(b);
        merged.sort();
        (merged, Mint::new(sizes[a] * sizes[b]))
    });
    Dist::weighted(merges.chain([(sizes.to_vec(), Mint::new(inside))]))
}

fn main() {
    let mut io = Io::stdio();
    let (vertices, edges) = io.read();
    let mut components = Dsu::new(vertices);
    for (a, b) in io.edges(edges) {
        components.merge(a, b);
    }
    let sizes = components.groups().iter().map(Vec::len).sorted().collect_vec();
    let chain = Chain::new(sizes, |sizes| (sizes.len() > 1).then(|| turn(sizes)));
    io.println(chain.expected_steps().unwrap());
}
