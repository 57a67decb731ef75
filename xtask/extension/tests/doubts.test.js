// Presses that the site was not seen to take. Each waits out the time in which a list may be late.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox } from "./browser.js";
import { press, rig, until } from "./rig.js";

const it = rig();
const CODEFORCES = "https://codeforces.com/contest/9/problem/C";
const BUTTON = "#singlePageSubmitButton";
const WRONG = { verdict: "WRONG_ANSWER", words: "Wrong answer" };

/** Has the site answer its next POST with 502, having made the submission or not. */
function failOnce(site, isRecorded) {
  const answer = site.answer.bind(site);
  site.answer = async (request) => {
    if (request.method !== "POST") return answer(request);
    site.answer = answer;
    if (isRecorded) await answer(request);
    return { status: 502, body: "<h1>Bad Gateway</h1>" };
  };
}

test("a submission that is answered with an error page is followed", async () => {
  const site = it.sites.codeforces;
  const { run, tab } = await it.ready(CODEFORCES);
  failOnce(site, true);
  await press(tab, BUTTON);
  await run.stderrHas("the site answered with status 502");
  Object.assign(site.rows[0], WRONG);
  assert.equal(await run.status(), 1, run.output);
});

test("a press that was lost does not take what is then submitted by hand", async () => {
  const site = it.sites.codeforces;
  const { run, tab } = await it.ready(CODEFORCES);
  failOnce(site, false);
  await press(tab, BUTTON);
  const other = await it.open("https://codeforces.com/contest/9/submit/C");
  await other.select("[name=submittedProblemIndex]", "C");
  await press(other, BUTTON);
  Object.assign(site.rows[0], { verdict: "OK", words: "Accepted" });
  assert.equal(await run.status(), 2, run.output);
  assert.doesNotMatch(run.output, /Submission 501/);
});

const skip = isFirefox && "Firefox asks before it sends a form again, where no driver can answer";
test("a press that was lost is followed once its error page is reloaded", { skip }, async () => {
  const site = it.sites.codeforces;
  const { run, tab } = await it.ready(CODEFORCES);
  failOnce(site, false);
  await press(tab, BUTTON);
  await run.stderrHas("the site has not listed it; you may press Submit again");
  tab.on("dialog", (dialog) => dialog.accept());
  await tab.reload();
  await run.stderrHas("Submission 501: in the queue");
});

test("a second press that is refused as a duplicate leaves the first one's verdict", async () => {
  const site = it.sites.codeforces;
  const { run, tab } = await it.ready(CODEFORCES);
  site.answerDelay = 5000;
  await tab.$eval(BUTTON, (button) => {
    button.click();
    setTimeout(() => button.click(), 1500);
  });
  await until(() => site.received.length === 1);
  site.refuses = true;
  Object.assign(site.rows[0], WRONG);
  assert.equal(await run.status(), 1, run.output);
});

test("a late row of what was just submitted by hand is not the job's", async () => {
  const site = it.sites.baekjoon;
  site.isListLate = true;
  await press(await it.open("https://acmicpc.net/submit/1008"), "#submit_button");
  const { run, tab } = await it.ready("https://www.acmicpc.net/problem/1008");
  site.rows.unshift({ id: 71, problem: 1008, color: "ac" });
  await press(tab, "#submit_button");
  const served = site.listsServed;
  await until(() => site.listsServed > served);
  site.listNew();
  assert.equal(await run.status(), 2, run.output);
  assert.doesNotMatch(run.output, /Submission 71/);
});

test("the list on show gives the verdict where the site refuses to be asked for it", async () => {
  const site = it.sites.codeforces;
  const answer = site.answer.bind(site);
  site.answer = (request) =>
    request.headers["sec-fetch-mode"] === "navigate" ? answer(request) : { status: 403 };
  const { run, tab } = await it.ready(CODEFORCES);
  await press(tab, BUTTON);
  await run.stderrHas("is refused (status 403)");
  Object.assign(site.rows[0], WRONG);
  await tab.reload();
  assert.equal(await run.status(), 1, run.output);
});

test("a login that has expired is asked for, and the form is filled again", async () => {
  const site = it.sites.baekjoon;
  const { run, tab, bundle } = await it.ready("https://www.acmicpc.net/problem/1008");
  site.isLoggedIn = false;
  await press(tab, "#submit_button");
  await run.stderrHas("the list of your submissions leads to /login");
  await press(tab, "#login");
  await it.banner(tab, "Press Submit");
  await press(tab, "#submit_button");
  await run.stderrHas("Submission 71");
  assert.equal(site.received[0].source, bundle);
});
