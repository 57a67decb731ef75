//! Binomial coefficients modulo a prime that the input gives. O(1) a query, after O(n).

use ac_library::ModInt;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (count, prime) = io.read();
    ModInt::set_modulus(prime);
    let queries: Vec<(usize, usize)> = io.vec(count);
    let table = Factorials::<ModInt>::new(queries.iter().map(|query| query.0).max().unwrap());
    queries.into_iter().for_each(|(n, k)| io.println_int(table.choose(n, k).val()));
}
