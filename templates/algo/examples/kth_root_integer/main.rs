//! The k-th root of a 64-bit number, rounded down, by binary search. O(64 / k) powers a query.

use algo::prelude::*;

fn root(value: u64, k: u32) -> u64 {
    let largest = u64::MAX >> (64 - 64u32.div_ceil(k));
    last_true(0..=largest, |x| x.checked_pow(k).is_some_and(|power| power <= value)).unwrap()
}

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (value, k) = io.read();
        io.println(root(value, k));
    }
}
