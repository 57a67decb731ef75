//! Learn the ratios of unknown 2 × 2 matrices, whose determinants are 1. Amortised O(α(n)) a query.

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

type Square = [Mint; 4];

fn product([a, b, c, d]: Square, [e, f, g, h]: Square) -> Square {
    [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h]
}

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let identity = [1, 0, 0, 1].map(Mint::new);
    let mut unknowns =
        PotentialDsu::with_group(n, identity, product, |[a, b, c, d]| [d, -b, -c, a]);
    for _ in 0..queries {
        let (kind, to, from): (u8, usize, usize) = io.read();
        if kind == 0 {
            let holds = unknowns.merge(from, to, io.array());
            io.println(u8::from(holds));
        } else if let Some(ratio) = unknowns.difference(from, to) {
            io.print_row(ratio);
        } else {
            io.println(-1);
        }
    }
}
