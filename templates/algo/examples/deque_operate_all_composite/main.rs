//! Functions ax + b that come and go at both ends, to be applied in order. Amortised O(1) a query.

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let mut deque = SlidingFold::new(|(a, b): (Mint, Mint), (c, d)| (a * c, b * c + d));
    for _ in 0..io.read::<usize>() {
        match io.read::<u8>() {
            0 => deque.push_front(io.read()),
            1 => deque.push_back(io.read()),
            2 => _ = deque.pop_front(),
            3 => _ = deque.pop_back(),
            _ => {
                let x: Mint = io.read();
                io.println(deque.fold().map_or(x, |(a, b)| a * x + b));
            }
        }
    }
}
