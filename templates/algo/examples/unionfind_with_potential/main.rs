//! Learn differences between unknowns, reject those that contradict, and answer what follows.
//! Amortised O(α(n)) a query.

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut unknowns = PotentialDsu::<Mint>::new(n);
    for _ in 0..queries {
        let (kind, to, from): (u8, usize, usize) = io.read();
        if kind == 0 {
            let holds = unknowns.merge(from, to, io.read());
            io.println(u8::from(holds));
        } else {
            io.println(unknowns.difference(from, to).map_or(-1, |known| known.val() as i64));
        }
    }
}
