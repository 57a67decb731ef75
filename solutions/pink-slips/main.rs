//! Codeforces 1543C, Need for Pink Slips.
//!
//! Each miss gives the pink slip at least v/2 more or removes an item, so the draws end within
//! about 20 and the whole tree can be walked. Whether an item is used up decides who shares its
//! chance, so the chances are exact decimals; only the expectation is a float.

use algo::io::{fixed, Io};
use algo::number::Decimal;

/// The pink slip has whatever chance `cash` and `marker` leave.
pub fn expected_draws(cash: Decimal, marker: Decimal, volatility: Decimal) -> f64 {
    let mut draws = 1.0;
    for (drawn, other) in [(cash, marker), (marker, cash)] {
        if drawn > Decimal::ZERO {
            let taken = drawn.min(volatility);
            let other = if other > Decimal::ZERO { other + taken / 2 } else { other };
            draws += drawn.to_f64() * expected_draws(drawn - taken, other, volatility);
        }
    }
    draws
}

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (cash, marker, _, volatility): (_, _, Decimal, _) = io.read();
        io.println(fixed(expected_draws(cash, marker, volatility), 12));
    }
}
