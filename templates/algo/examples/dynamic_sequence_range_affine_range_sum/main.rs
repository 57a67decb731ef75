//! Insert, remove, reverse a range, map one by ax + b, or sum one. Expected O(log n) a query.

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

#[derive(Clone)]
struct Sum(Mint);

impl Summary<Mint> for Sum {
    fn of(item: &Mint) -> Sum {
        Sum(*item)
    }

    fn join(&self, right: &Sum) -> Sum {
        Sum(self.0 + right.0)
    }

    fn reverse(&mut self) {}
}

#[derive(Clone)]
struct Affine(Mint, Mint);

impl RangeUpdate<Mint, Sum> for Affine {
    fn change(&self, item: &mut Mint) {
        *item = self.0 * *item + self.1;
    }

    fn change_summary(&self, sum: &mut Sum, len: usize) {
        sum.0 = self.0 * sum.0 + self.1 * Mint::raw(len as u32);
    }

    fn then(&self, later: &Affine) -> Affine {
        Affine(later.0 * self.0, later.0 * self.1 + later.1)
    }
}

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut values: Sequence<Mint, Sum, Affine> = io.vec(n).into_iter().collect();
    for _ in 0..queries {
        match io.read::<(u8, usize)>() {
            (0, at) => values.insert(at, io.read()),
            (1, at) => _ = values.remove(at),
            (2, start) => values.reverse(start..io.read()),
            (3, start) => values.update(start..io.read(), Affine(io.read(), io.read())),
            (_, start) => {
                let sum = values.fold(start..io.read()).unwrap();
                io.println(sum.0);
            }
        }
    }
}
