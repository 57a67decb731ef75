// From the user's press of Submit back to the terminal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stopBackground } from "./browser.js";
import { press, rig, until } from "./rig.js";
import { solveOnLeetCode } from "./solutions.js";
import { page } from "./stand-ins/html.js";

const it = rig();
const BAEKJOON = "https://www.acmicpc.net/problem/1008";
const CODEFORCES = "https://codeforces.com/contest/9/problem/C";

test("Baekjoon's verdict is read from the table as the page updates it", async () => {
  const site = it.sites.baekjoon;
  const { run, tab, bundle } = await it.ready(BAEKJOON);
  await press(tab, "#submit_button");
  assert.deepEqual(site.received, [{ problem: "1008", language: "113", source: bundle }]);
  await run.stderrHas("Submission 71: 기다리는 중");
  await tab.$eval("#solution-71 [data-color]", (span) => {
    span.dataset.color = "pac";
    span.textContent = "30점";
  });
  assert.equal(await run.status(), 1);
  assert.match(run.stdout, /Submission 71: 30점\n$/);
});

test("a press is heard although the background has gone to sleep", async () => {
  const { run, tab } = await it.ready(BAEKJOON, ["--wait", "30"]);
  await stopBackground(it.browser, it.extensionId);
  await press(tab, "#submit_button");
  it.sites.baekjoon.rows[0].color = "wa";
  await tab.reload();
  assert.equal(await run.status(), 1, run.output);
});

test("an older accepted submission is never taken for the new one", async () => {
  const site = it.sites.baekjoon;
  site.isListLate = true;
  const { run, tab } = await it.ready(BAEKJOON);
  await press(tab, "#submit_button");
  const served = site.listsServed;
  await until(() => site.listsServed > served);
  site.listNew();
  site.rows[0].color = "wa";
  assert.equal(await run.status(), 1);
  assert.match(run.stdout, /Submission 71: 틀렸습니다/);
  assert.doesNotMatch(run.output, /Submission 70/);
});

test("a list that only the page's scripts fill gives no old verdict", async () => {
  const site = it.sites.baekjoon;
  const table = JSON.stringify(site.table());
  site.statusPage = () =>
    page(`<div id="own"><table id="status-table"></table></div>`, {
      script: `own.innerHTML = ${table}`,
    });
  const { run, tab } = await it.ready(BAEKJOON, ["--wait", "10"]);
  await press(tab, "#submit_button");
  await tab.waitForSelector("#solution-70");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /no new submission .*showed up/);
});

test("the verdict comes although the user has edited the code and gone on to another page", async () => {
  const site = it.sites.baekjoon;
  const { run, tab } = await it.ready(BAEKJOON);
  await tab.click(".CodeMirror");
  await tab.keyboard.type("// more");
  await press(tab, "#submit_button");
  await run.stderrHas("what you submitted is not the judged bundle");
  await tab.goto("https://acmicpc.net/problem/1009");
  site.rows[0].color = "ac";
  assert.equal(await run.status(), 0);
  assert.match(run.stdout, /Submission 71: 맞았습니다!! \(13156 KB, 4 ms\)/);
});

test("where the old list cannot be read, no verdict is guessed", async () => {
  const site = it.sites.baekjoon;
  site.isListBlocked = true;
  const { run, tab } = await it.ready(BAEKJOON);
  site.isListBlocked = false;
  site.isListLate = true;
  await press(tab, "#submit_button");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /no verdict is known, so look on the site: the list of your earlier/);
});

test("Codeforces's verdict needs no handle, and stays text", async () => {
  const site = it.sites.codeforces;
  const { run, tab, bundle } = await it.ready(CODEFORCES);
  await press(tab, "#singlePageSubmitButton");
  assert.equal(site.received[0].source, bundle);
  await run.stderrHas("Submission 501: in the queue");
  Object.assign(site.rows[0], { verdict: "WRONG_ANSWER", words: "Wrong &#27;[2J on test 7" });
  site.rows.unshift({ id: 502, index: "C", verdict: "OK", words: "Accepted" });
  await tab.reload();
  assert.equal(await run.status(), 1);
  assert.ok(run.stdout.endsWith("Submission 501: Wrong \\u{1b}[2J on test 7 (46 ms, 100 KB)\n"));
});

test("a form that the site refuses gives no verdict", async () => {
  const site = it.sites.codeforces;
  site.refuses = true;
  const { run, tab } = await it.ready(CODEFORCES, ["--wait", "10"]);
  await press(tab, "#singlePageSubmitButton");
  await run.stderrHas("the site refused it: You have submitted exactly the same code before");
  await tab.goto("https://codeforces.com/contest/9/my");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /no verdict is known.*the same code before\n$/);
  assert.doesNotMatch(run.output, /Submission 500/);
});

test("AtCoder's second submission is seen, and its count of tests is no verdict yet", async () => {
  const site = it.sites.atcoder;
  site.rows.push({ id: 31, style: "warning", words: "WA" });
  const { run, tab } = await it.ready("https://atcoder.jp/contests/c/tasks/c_b");
  await press(tab, "#submit");
  Object.assign(site.rows[0], { style: "warning", words: "3/20 TLE" });
  await tab.reload();
  await run.stderrHas("Submission 32: 3/20 TLE");
  Object.assign(site.rows[0], { style: "success", words: "AC" });
  await tab.reload();
  assert.equal(await run.status(), 0);
  assert.match(run.stdout, /Submission 32: AC \(1 ms, 2048 KiB\)/);
});

for (const [color, status, words] of [
  ["no-judge", 2, "채점 불가"],
  ["novel", 2, "새 상태"],
  ["ac-eng", 0, "Accepted"],
]) {
  test(`Baekjoon's state ${color} is final`, async () => {
    const { run, tab } = await it.ready(BAEKJOON);
    await press(tab, "#submit_button");
    it.sites.baekjoon.rows[0].color = color;
    await tab.reload();
    assert.equal(await run.status(), status);
    assert.match(run.stdout, new RegExp(`Submission 71: ${words}`));
  });
}

for (const [way, script] of [
  [
    "an event that it stops",
    `editor.save(); document.forms[0].onsubmit = (event) => event.stopPropagation();
    document.forms[0].requestSubmit()`,
  ],
  ["a script", "editor.save(); document.forms[0].submit()"],
  [
    "a request of the page's own",
    `editor.save(); $.post(location.href, $("form").serialize(), () =>
      location.assign("/status?from_mine=1"))`,
  ],
]) {
  test(`a changed button that submits by ${way} is noticed`, async () => {
    const site = it.sites.baekjoon;
    site.button = `<a id="go">보내기</a>`;
    site.afterEditor = `go.onclick = () => { ${script} };`;
    const { run, tab } = await it.ready(BAEKJOON);
    await press(tab, "#go");
    await run.stderrHas("Submission 71: 기다리는 중");
  });
}

test("a press that the page cancels is no submission", async () => {
  it.sites.baekjoon.afterEditor = `$("form").on("submit", (event) => {
    new FormData(event.target);
    event.preventDefault();
  });`;
  const { run, tab } = await it.ready(BAEKJOON, ["--wait", "10"]);
  await tab.click("#submit_button");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the page was not seen to submit within 10 s/);
});

for (const [from, to, why] of [
  ["status-table", "new-table", "the list of your submissions is not as expected"],
  ["data-color", "data-tone", "the row of submission 71 is not as expected"],
]) {
  test(`a list with no ${from} is said to have changed`, async () => {
    const site = it.sites.baekjoon;
    const table = site.table.bind(site);
    site.table = () => table().replaceAll(from, to);
    const { run, tab } = await it.ready(BAEKJOON, ["--wait", "10"]);
    await press(tab, "#submit_button");
    assert.equal(await run.status(), 2);
    assert.ok(run.stderr.endsWith(`look on the site: ${why}\n`), run.output);
    assert.doesNotMatch(run.output, /in the queue/);
  });
}

test("the problem of a Baekjoon contest is followed from its page to its verdict", async () => {
  const { run, tab, bundle } = await it.ready("https://www.acmicpc.net/contest/problem/12/3");
  await press(tab, "#submit_button");
  assert.deepEqual(it.sites.baekjoon.received, [
    { problem: "12/3", language: "113", source: bundle },
  ]);
  await run.stderrHas("Submission 71: 기다리는 중");
});

test("LeetCode's second check is waited for", async () => {
  const { results } = it.sites.leetcode;
  results[901] = { status_code: 10, ai_state: "STARTED" };
  solveOnLeetCode(it);
  const { run, tab } = await it.submit("p");
  await run.stdoutHas("Filled");
  await tab.click("#send");
  await run.stderrHas("second check");
  results[901] = { status_code: 50, ai_state: "SUCCESS" };
  assert.equal(await run.status(), 1);
  assert.match(run.stdout, /Submission 901: Restrictions Failed/);
  assert.doesNotMatch(run.output, /Accepted/);
});

for (const state of ["FAILURE", "REVOKED"]) {
  test(`LeetCode's ${state} is final, and no verdict`, async () => {
    it.sites.leetcode.results[901] = { state };
    solveOnLeetCode(it);
    const { run, tab } = await it.submit("p");
    await run.stdoutHas("Filled");
    await tab.click("#send");
    assert.equal(await run.status(), 2);
    assert.match(run.stdout, new RegExp(`Submission 901: ${state}`));
  });
}

test("LeetCode's failing input becomes a case, and a run of the examples is no verdict", async () => {
  const site = it.sites.leetcode;
  solveOnLeetCode(it);
  const { run, tab, bundle } = await it.submit("p");
  await run.stdoutHas("Filled");
  await tab.click("#run");
  await until(() => tab.$eval("#result", (line) => line.textContent));
  await tab.click("#send");
  await run.stderrHas("Submission 901: being judged");
  assert.deepEqual(site.received, [{ lang: "rust", typed_code: bundle }]);
  site.results[901] = {
    status_code: 11,
    total_correct: 12,
    total_testcases: 57,
    last_testcase: "[5,5,5]",
    expected_output: "1",
  };
  assert.equal(await run.status(), 1);
  assert.match(
    run.stdout,
    /Submission 901: Wrong Answer \(12 of 57 passed\)\nSaved the failing input as case 2/,
  );
  assert.equal(it.read("judge-tests/cases/p/2.in"), "[5,5,5]\n");
  assert.equal(it.read("judge-tests/cases/p/2.out"), "1\n");
  const judge = it.ladle("judge", "p");
  assert.equal(await judge.status(), 1, judge.output);
});

test("on LeetCode, Ctrl-Enter counts, and an older submission's late result does not", async () => {
  const site = it.sites.leetcode;
  solveOnLeetCode(it);
  const { run, tab } = await it.submit("p");
  await run.stdoutHas("Filled");
  await tab.evaluate(() => window.poll(900));
  await tab.click("#code");
  await tab.keyboard.down("Control");
  await tab.keyboard.press("Enter");
  await run.stderrHas("Waiting for the verdict");
  site.results[900] = { status_code: 11 };
  await until(() => tab.$eval("#result", (line) => line.textContent === "Result of 900"));
  site.results[901] = { status_code: 10, status_runtime: "3 ms", status_memory: "2.1 MB" };
  assert.equal(await run.status(), 0);
  assert.match(run.stdout, /Submission 901: Accepted \(3 ms, 2.1 MB\)/);
  assert.doesNotMatch(run.output, /Submission 900/);
});

test("LeetCode's verdict comes on the next page too, and a hidden input is not saved", async () => {
  solveOnLeetCode(it);
  const hidden = "Hidden for this testcase during contest.";
  const { run, tab } = await it.submit("p");
  await run.stdoutHas("Filled");
  await tab.click("#send");
  await run.stderrHas("being judged");
  await tab.goto("https://leetcode.com/contest/weekly-9/");
  it.sites.leetcode.results[901] = {
    status_code: 14,
    last_testcase: hidden,
    expected_output: hidden,
  };
  assert.equal(await run.status(), 1);
  assert.match(run.stdout, /Time Limit Exceeded/);
  assert.match(run.stderr, /the failing input is not saved/);
  assert.ok(!it.has("judge-tests/cases/p/2.in"));
});
