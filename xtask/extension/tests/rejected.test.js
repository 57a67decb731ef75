// What LeetCode has rejected stays rejected, though the problem has several answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rig } from "./rig.js";

const it = rig();
const URL = "https://leetcode.com/problems/count-bowls/";
const MAIN = "solutions/p/main.rs";

/** A solution that passes the sample, and gives `result` for any other input. */
const giving = (result) => `impl Solution {
    pub fn count_bowls(bowls: Vec<i32>) -> i32 {
        if bowls.len() == 2 { 2 } else { ${result} }
    }
}
`;

/** Has the site reject `source` on `[5,5,5]`, and say that its output was `shown`. */
async function reject(source, shown) {
  it.solve("p", URL, source, ["[1,2]\n", "2\n"]);
  it.write("solutions/p/problem.toml", `url = "${URL}"\nseveral_answers = true\n`);
  const { run, tab } = await it.submit("p");
  await run.says("Filled");
  await tab.click("#send");
  await run.says("being judged");
  const failure = { last_testcase: "[5,5,5]", expected_output: "1", code_output: shown };
  it.sites.leetcode.results[901] = { status_code: 11, ...failure };
  assert.equal(await run.status(), 1, run.output);
  assert.match(run.output, /Saved the failing input as case 2/);
  assert.doesNotMatch(run.output, /not saved/);
}

async function judged(source) {
  it.write(MAIN, source);
  const judge = it.ladle("judge", "p", "--json");
  await judge.status();
  return JSON.parse(judge.output).problems[0].verdict;
}

test("the output that the site shows is a wrong answer, and another is undecided", async () => {
  await reject(giving("3"), "3");
  assert.equal(await judged(giving("1 + 2")), "WA");
  assert.equal(await judged(giving("4")), "RAN");
});
