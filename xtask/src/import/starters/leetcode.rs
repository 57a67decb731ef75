struct Solution;

impl Solution {
    pub fn solve(n: i32) -> i32 {
        n
    }
}

fn main() {
    let _ = Solution::solve;
}
