// Solutions whose text an editor could spoil: Korean, a tab, markup, and spaces at a line's end.

const COMMENT = "// 풀이: 수프를 나눈다 🥣 </textarea> &amp; `$&` \n";

export const ECHO = `${COMMENT}fn main() {\n\tprintln!("7");\n}\n`;

export const COUNT_BOWLS = `struct Solution;
impl Solution {
    ${COMMENT}    pub fn count_bowls(bowls: Vec<i32>) -> i32 {
        bowls.len() as i32
    }
}
fn main() {}
`;

export function solveOnLeetCode(it) {
  it.solve("p", "https://leetcode.com/problems/count-bowls/", COUNT_BOWLS, ["[1,2]\n", "2\n"]);
}
