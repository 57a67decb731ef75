//! A set with ranks, k-th values and neighbours. About O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut set = SortedList::from_iter(io.ints::<i32>(n));
    for _ in 0..queries {
        let (kind, x): (u8, i32) = (io.int(), io.int());
        let value = |rank: Option<usize>| *rank.and_then(|rank| set.nth(rank)).unwrap_or(&-1);
        match kind {
            0 if set.contains(&x) => {}
            0 => set.insert(x),
            1 => _ = set.remove(&x),
            2 => io.println_int(value(Some(x as usize - 1))),
            3 => io.println_int(set.rank(&(x + 1))),
            4 => io.println_int(value(set.rank(&(x + 1)).checked_sub(1))),
            _ => io.println_int(value(Some(set.rank(&x)))),
        }
    }
}
