// A user who does not wait: two tabs, Back, Next, and a press before the site is ready.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { press, rig, until } from "./rig.js";
import { ECHO, solveOnLeetCode } from "./solutions.js";

const it = rig();
const BAEKJOON = "https://www.acmicpc.net/problem/1008";
const CODEFORCES = "https://codeforces.com/contest/9/problem/C";

/** Clicks without waiting for the page that follows, in a tab that need not be in front. */
const click = (tab, button) => tab.$eval(button, (element) => element.click());

test("two tabs that submit a second apart each get their own verdict from a slow list", async () => {
  const site = it.sites.baekjoon;
  const first = await it.ready(BAEKJOON);
  const second = await it.ready(BAEKJOON, [], `// mended\n${ECHO}`);
  site.listDelay = 3000;
  await click(first.tab, "#submit_button");
  await until(() => site.received.length === 1);
  await sleep(1000);
  await click(second.tab, "#submit_button");
  await until(() => site.received.length === 2);
  [site.rows[1].color, site.rows[0].color] = ["wa", "ac"];
  assert.deepEqual([await first.run.status(), await second.run.status()], [1, 0]);
  assert.match(first.run.stdout, /Submission 71: 틀렸습니다/);
  assert.match(second.run.stdout, /Submission 72: 맞았습니다/);
});

test("two requests that are under way together are undecided", async () => {
  const site = it.sites.codeforces;
  const jobs = [await it.ready(CODEFORCES), await it.ready(CODEFORCES, [], `// mended\n${ECHO}`)];
  site.answerDelay = 2000;
  await Promise.all(jobs.map(({ tab }) => click(tab, "#singlePageSubmitButton")));
  for (const { run } of jobs) {
    assert.equal(await run.status(), 2, run.output);
    assert.doesNotMatch(run.output, /Submission \d/);
  }
});

test("what is submitted by hand in another tab is not the job's", async () => {
  const site = it.sites.baekjoon;
  const { run, tab } = await it.ready(BAEKJOON);
  const other = await it.open("https://acmicpc.net/submit/1008");
  await press(other, "#submit_button");
  site.rows[0].color = "ac";
  await until(() => other.evaluate(() => localStorage["ladle-shown"].includes('"id":71')));
  await click(tab, "#submit_button");
  await run.stderrHas("Submission 72: 기다리는 중");
});

test("a submission from elsewhere that comes with the job's makes it undecided", async () => {
  const site = it.sites.baekjoon;
  const { run, tab } = await it.ready(BAEKJOON);
  site.rows.unshift({ id: 71, problem: 1008, color: "ac" });
  await click(tab, "#submit_button");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /something else was submitted too/);
});

test("a double click is followed to its last submission", async () => {
  const site = it.sites.codeforces;
  const { run, tab } = await it.ready(CODEFORCES);
  site.answerDelay = 1000;
  await tab.$eval("#singlePageSubmitButton", (button) => {
    button.click();
    setTimeout(() => button.click(), 300);
  });
  await run.stderrHas("in the queue");
  assert.match(run.stderr, new RegExp(`Submission ${site.rows[0].id}: in the queue`));
});

for (const isCached of [true, false]) {
  const form = isCached ? "comes from the back/forward cache" : "loads again";
  test(`the verdict comes after Back, when the form ${form}`, async () => {
    const site = it.sites.baekjoon;
    site.afterEditor = `(window.news = new BroadcastChannel("news")).onmessage = () => {}`;
    const { run, tab } = await it.ready(BAEKJOON);
    await tab.evaluate(() => (window.isFirstLoad = true));
    await press(tab, "#submit_button");
    // A message for a cached page drops it from the cache.
    if (!isCached) await tab.evaluate(() => new BroadcastChannel("news").postMessage(""));
    // Firefox's driver does not hear of a page that comes from the cache.
    await tab.evaluate(() => void setTimeout(() => history.back()));
    const look = () =>
      tab.evaluate(() => window.editor && { isFirstLoad: window.isFirstLoad === true });
    assert.deepEqual(await until(() => look().catch(() => {})), { isFirstLoad: isCached });
    site.rows[0].color = "wa";
    assert.equal(await run.status(), 1, run.output);
    assert.match(run.stdout, /Submission 71: 틀렸습니다/);
  });
}

test("the verdict comes when the user leaves before the list has loaded", async () => {
  const site = it.sites.baekjoon;
  const { run, tab } = await it.ready(BAEKJOON);
  site.listDelay = 4000;
  await click(tab, "#submit_button");
  await until(() => site.received.length === 1);
  await tab.goto("https://acmicpc.net/problem/1009");
  site.rows[0].color = "wa";
  assert.equal(await run.status(), 1, run.output);
});

test("a press as soon as the banner says so is followed, though the list is slow", async () => {
  const site = it.sites.baekjoon;
  site.listDelay = 2500;
  it.solve("p", BAEKJOON, ECHO);
  const { run, tab } = await it.submit("p");
  await it.banner(tab, "Press Submit");
  await click(tab, "#submit_button");
  await until(() => site.received.length === 1);
  site.rows[0].color = "wa";
  assert.equal(await run.status(), 1, run.output);
  assert.match(run.stdout, /Submission 71: 틀렸습니다/);
});

test("a press before the banner is followed, if the list shows it being judged", async () => {
  it.sites.baekjoon.listDelay = 2500;
  it.solve("p", BAEKJOON, ECHO);
  const { run, tab, bundle } = await it.submit("p");
  await until(() => tab.evaluate((text) => window.editor?.getValue() === text, bundle));
  await click(tab, "#submit_button");
  await run.stderrHas("Submission 71: 기다리는 중");
});

const WRONG = { status_code: 11, last_testcase: "[5,5,5]", expected_output: "1", code_output: "3" };

async function readyOnLeetCode() {
  solveOnLeetCode(it);
  const job = await it.submit("p");
  await job.run.stdoutHas("Filled");
  return job;
}

test("on LeetCode, another problem's submission in the same tab is not the job's", async () => {
  const site = it.sites.leetcode;
  Object.assign(site.results, { 901: WRONG, 902: { status_code: 10 } });
  const { run, tab } = await readyOnLeetCode();
  await tab.click("#next");
  await tab.click("#send");
  await until(() => site.received.length === 1);
  await tab.evaluate(() => history.back());
  await until(() => tab.$eval("#result", (line) => line.textContent === "Result of 901"));
  await tab.click("#send");
  assert.equal(await run.status(), 0, run.output);
  assert.doesNotMatch(run.output, /Submission 901/);
  assert.ok(!it.has("judge-tests/cases/p/2.in"));
  assert.equal(site.received[0].typed_code, "// my rust draft\r\n");
});

test("on LeetCode, Next right after Submit loses neither the verdict nor the input", async () => {
  const site = it.sites.leetcode;
  Object.assign(site, { answerDelay: 700, results: { 901: WRONG } });
  const { run, tab } = await readyOnLeetCode();
  await tab.click("#send");
  await tab.click("#next");
  assert.equal(await run.status(), 1, run.output);
  assert.equal(it.read("judge-tests/cases/p/2.in"), "[5,5,5]\n");
});

test("on LeetCode, a page that is left before the answer is undecided", async () => {
  const site = it.sites.leetcode;
  site.answerDelay = 10_000;
  const { run, tab } = await readyOnLeetCode();
  await tab.click("#send");
  await until(() => site.received.length === 1);
  await tab.goto("https://leetcode.com/contest/weekly-9/");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the page was left before LeetCode had answered/);
});
