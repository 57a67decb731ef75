//! Reverse a range, or sum one. Expected O(log n) a query.

use algo::prelude::*;

#[derive(Clone)]
struct Sum(u64);

impl Summary<u32> for Sum {
    fn of(item: &u32) -> Sum {
        Sum(u64::from(*item))
    }

    fn join(&self, right: &Sum) -> Sum {
        Sum(self.0 + right.0)
    }

    fn reverse(&mut self) {}
}

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut values: Sequence<u32, Sum> = io.ints(n).into_iter().collect();
    for _ in 0..queries {
        match io.read::<(u8, usize, usize)>() {
            (0, start, end) => values.reverse(start..end),
            (_, start, end) => io.println_int(values.fold(start..end).map_or(0, |sum| sum.0)),
        }
    }
}
