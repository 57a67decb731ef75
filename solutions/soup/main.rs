//! LeetCode 808, Soup Servings.
//!
//! Every serving is a multiple of 25 mL, so count in those units and recurse on what is left of
//! each soup. A drains faster on average: from 5000 mL on, the answer is within 3.3e-6 of 1.
//! That leaves at most 200 × 200 states.

use algo::probability::memoize;

pub struct Solution;

impl Solution {
    pub fn soup_servings(n: i32) -> f64 {
        if n >= 5000 {
            return 1.0;
        }
        let mut score = memoize(|score, (a, b): (i32, i32)| match (a <= 0, b <= 0) {
            (true, true) => 0.5,
            (true, false) => 1.0,
            (false, true) => 0.0,
            (false, false) => (0..4).map(|k| score((a - 4 + k, b - k)) / 4.0).sum(),
        });
        let units = (n + 24) / 25;
        score((units, units))
    }
}

fn main() {
    algo::leetcode::run(Solution::soup_servings);
}
