// What LeetCode has rejected stays rejected, though the problem has several answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rig } from "./rig.js";

const it = rig();
const URL = "https://leetcode.com/problems/count-bowls/";
const MAIN = "solutions/p/main.rs";
const RECORD = "judge-tests/cases/p/rejected.jsonl";

/** A solution that passes the sample, and gives `result` for any other input. */
const giving = (result) => `impl Solution {
    pub fn count_bowls(bowls: Vec<i32>) -> i32 {
        if bowls.len() == 2 { 2 } else { ${result} }
    }
}
`;

/** Has the site reject `source` on `[5,5,5]`. `meanwhile` runs while it is being judged. */
async function reject(source, { shown, meanwhile } = {}) {
  it.solve("p", URL, source, ["[1,2]\n", "2\n"]);
  it.write("solutions/p/problem.toml", `url = "${URL}"\nseveral_answers = true\n`);
  const { run, tab } = await it.submit("p");
  await run.stdoutHas("Filled");
  await tab.click("#send");
  await run.stderrHas("being judged");
  meanwhile?.();
  const failure = { last_testcase: "[5,5,5]", expected_output: "1", code_output: shown };
  it.sites.leetcode.results[901] = { status_code: 11, ...failure };
  assert.equal(await run.status(), 1, run.output);
  assert.match(run.stdout, /Saved the failing input as case 2/);
  assert.doesNotMatch(run.output, /not saved/);
}

async function judged(source) {
  it.write(MAIN, source);
  const judge = it.ladle("judge", "p", "--json");
  await judge.status();
  return JSON.parse(judge.stdout).problems[0].verdict;
}

test("the output that the site shows is a wrong answer, and another is undecided", async () => {
  await reject(giving("3"), { shown: "3" });
  assert.equal(await judged(giving("1 + 2")), "WA");
  assert.equal(await judged(giving("4")), "RAN");
});

test("an output that the site does not show is reproduced", async () => {
  await reject(giving("3"));
  assert.deepEqual(JSON.parse(it.read(RECORD)), {
    input: "[5,5,5]",
    output: "3",
    reproduced: true,
  });
});

test("it is not reproduced by a solution that has been edited since", async () => {
  await reject(giving("3"), { meanwhile: () => it.write(MAIN, giving("4")) });
  assert.ok(!it.has(RECORD));
});

test("it is not reproduced if it varies from run to run", async () => {
  await reject(giving("std::process::id() as i32"));
  assert.ok(!it.has(RECORD));
});

test("it is not reproduced if it depends on the cases before it", async () => {
  const counter = "thread_local!(static CALLS: std::cell::Cell<i32> = 7.into());\n";
  const count = "CALLS.set(CALLS.get() + 1); if bowls";
  await reject(counter + giving("CALLS.get()").replace("if bowls", count));
  assert.ok(!it.has(RECORD));
});
