//! A square root modulo a prime. Expected O(log p) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (value, prime) = io.read();
        io.println(sqrt_mod(value, prime).map_or(-1, |root| root as i64));
    }
}
