//! A queue of functions ax + b, to be applied in order. Amortised O(1) a query.

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let mut queue = SlidingFold::new(|(a, b): (Mint, Mint), (c, d)| (a * c, b * c + d));
    for _ in 0..io.read::<usize>() {
        match io.read::<u8>() {
            0 => queue.push_back(io.read()),
            1 => _ = queue.pop_front(),
            _ => {
                let x: Mint = io.read();
                io.println(queue.fold().map_or(x, |(a, b)| a * x + b));
            }
        }
    }
}
