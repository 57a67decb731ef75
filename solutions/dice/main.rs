//! Baekjoon 17367: throw a die up to N times, and be paid for the last three throws.
//!
//! The state is those three faces. With k throws left it is worth the better of its prize and the
//! average, with k − 1 left, of the six states it leads to. O(6⁴ N).

use algo::io::{fixed, Io};
use algo::probability::{optimal_stopping, Dist};

fn prize(&(a, b, c): &(u32, u32, u32)) -> f64 {
    let mut faces = [a, b, c];
    faces.sort();
    f64::from(match faces {
        [low, _, high] if low == high => 10_000 + 1000 * high,
        [low, pair, high] if low == pair || pair == high => 1000 + 100 * pair,
        [_, _, high] => 100 * high,
    })
}

pub fn best_prize(throws: usize) -> f64 {
    let throw = |&(_, b, c): &_| Dist::uniform((1..=6).map(|face| (b, c, face)));
    let first_three = throw(&(0, 0, 0)).step(throw).step(throw);
    optimal_stopping(&first_three, throws - 3, throw, prize)
}

fn main() {
    let mut io = Io::stdio();
    let throws = io.read();
    io.println(fixed(best_prize(throws), 12));
}
