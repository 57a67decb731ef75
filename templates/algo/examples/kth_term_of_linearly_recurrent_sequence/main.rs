//! Term k ≤ 1e18 of a recurrence with d coefficients. O(d log d log k).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (order, k) = io.read();
    let [first, coefficients] = [(); 2].map(|_| Series::new(io.ints::<u32>(order)));
    io.println(nth_term(&first, &coefficients, k));
}
