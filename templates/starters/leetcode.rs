#[allow(unused_imports)]
use algo::prelude::*;

struct Solution;

impl Solution {
    pub fn solve(n: i32) -> i32 {
        n
    }
}

fn main() {
    algo::leetcode::run(Solution::solve);
}
