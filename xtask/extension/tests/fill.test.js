// From `submit` into the form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox, openFromOutside } from "./browser.js";
import { press, rig, until } from "./rig.js";
import { ECHO, solveOnLeetCode } from "./solutions.js";

const it = rig();
const BAEKJOON = "https://www.acmicpc.net/problem/1008";

const editorText = (tab) => tab.evaluate(() => window.editor?.getValue());
const formFields = (tab) => tab.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));

/** Submits problem `p`, and gives the tab once its editor holds the bundle. */
async function filled(language) {
  const { run, tab, bundle } = await it.submit("p", "--no-follow");
  assert.equal(await run.status(), 0);
  const bytes = Buffer.byteLength(bundle);
  const line = `Filled the form${language}, and read the same ${bytes} bytes back.`;
  assert.ok(run.stdout.includes(line), run.output);
  assert.ok(bundle.includes("풀이: 수프를 나눈다 🥣"));
  assert.equal(await editorText(tab), bundle);
  return { run, tab, bundle };
}

test("Baekjoon's CodeMirror is filled, Rust shows in Chosen, and nothing is submitted", async () => {
  it.solve("p", BAEKJOON, ECHO);
  const { tab } = await filled(" as Rust 2021");
  assert.equal(
    await tab.$eval(".chosen-single", (widget) => widget.textContent.trim()),
    "Rust 2021",
  );
  assert.equal(await tab.evaluate(() => location.href), "https://acmicpc.net/submit/1008");
  await it.banner(tab, "Press Submit");
  await it.screenshot(tab, "filled-baekjoon");
  assert.deepEqual(it.sites.baekjoon.received, []);
});

test("Codeforces's Ace is filled, with the problem and the edition chosen", async () => {
  for (const [path, field] of [
    ["group/g/contest/9/problem/D", { submittedProblemIndex: "D" }],
    ["problemset/problem/9/C", { submittedProblemCode: "9C" }],
  ]) {
    it.solve("p", `https://codeforces.com/${path}`, ECHO);
    const { tab, bundle } = await filled(" as Rust 1.89.0 (2021)");
    assert.deepEqual(await formFields(tab), { ...field, programTypeId: "75", source: bundle });
    assert.equal(await tab.$eval("#singlePageSubmitButton", (button) => button.disabled), false);
    await it.screenshot(tab, "filled-codeforces");
  }
});

test("both of AtCoder's editors are filled, and the language of the right task", async () => {
  it.solve("p", "https://atcoder.jp/contests/c/tasks/c_b", ECHO);
  const { tab, bundle } = await filled(" as Rust (rustc 1.89.0)");
  assert.deepEqual(await formFields(tab), {
    task: "c_b",
    c_a: "5001",
    c_b: "6088",
    sourceCode: bundle,
  });
});

test("LeetCode's Monaco is filled only once it is in Rust, and the draft is kept", async () => {
  solveOnLeetCode(it);
  it.sites.leetcode.language = "cpp";
  const { run, tab, bundle } = await it.submit("p", "--no-follow");
  await run.stderrHas("Pick Rust on the page");
  await it.banner(tab, "Choose Rust");
  await tab.select("#language", "rust");
  assert.equal(await run.status(), 0);
  assert.equal(await editorText(tab), bundle);
  assert.equal(await tab.evaluate(() => window.draft("cpp").getValue()), "// my cpp draft\r\n");
  const kept = "judge-tests/saved/drafts/p.rs";
  assert.equal(it.read(kept), "// my rust draft\r\n");
  assert.ok(run.stdout.includes(`Kept what the editor held in ${kept}`), run.output);
  await it.banner(tab, kept);
  await it.screenshot(tab, "filled-leetcode");
  await tab.click("#code");
  await tab.evaluate(() => window.editor.trigger("test", "undo"));
  await it.banner(tab, "does not hold the judged bundle");
  assert.equal(await editorText(tab), "// my rust draft\r\n");
});

test("a slow editor is waited for, and a draft that comes later is kept and gives way", async () => {
  it.sites.baekjoon.editorDelay = 3000;
  const { run, tab, bundle } = await it.ready(BAEKJOON);
  await tab.evaluate(() => window.editor.setValue("// a saved draft"));
  await until(async () => (await editorText(tab)) === bundle);
  assert.equal(it.read("judge-tests/saved/drafts/p.rs"), "// a saved draft");

  run.child.kill();
  await run.status();
  await tab.evaluate(() => window.editor.setValue("// one that nothing can keep"));
  await it.banner(tab, "does not hold the judged bundle");
  assert.equal(await editorText(tab), "// one that nothing can keep");
});

test("a draft that the page has yet to load from its autosave is kept too", async () => {
  it.sites.baekjoon.afterEditor = `localStorage.code = JSON.stringify("// not shown yet");
    editor.on("change", () => (localStorage.code = JSON.stringify(editor.getValue())));`;
  const { run } = await it.ready(BAEKJOON);
  await run.stdoutHas("Kept what the editor held");
  assert.equal(it.read("judge-tests/saved/drafts/p.rs"), "// not shown yet");
});

test("a draft that cannot be saved is not replaced", async () => {
  it.sites.baekjoon.afterEditor = `editor.setValue("// mine")`;
  it.solve("p", BAEKJOON, ECHO);
  it.write("judge-tests/saved/drafts", "a file in the folder's place");
  const { run, tab } = await it.submit("p");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the editor's text cannot be saved/);
  assert.equal(await editorText(tab), "// mine");
});

const skip = isFirefox && "Firefox does not tell where a new tab is going";
test("a site that does not answer is not taken for a missing extension", { skip }, async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.answer = () => new Promise(() => {});
  const { run, url } = await it.offer("p", "--wait", "10");
  it.tabs.push(await openFromOutside(it.browser, url));
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the form was not ready in 10 s/);
});

test("an editor that changes the text is caught", async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.afterEditor = `editor.on("beforeChange", (_, change) =>
    change.update(null, null, change.text.map((line) => line.trimEnd())));`;
  const { run, tab } = await it.submit("p", "--no-follow");
  await run.stderrHas("the editor changed the bundle");
  await it.banner(tab, "Copy this job's bundle");
  assert.doesNotMatch(run.output, /Filled/);
});

test("another edition is never chosen in place of the bundle's", async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.languages.pop();
  const { run, tab } = await filled("");
  assert.match(run.stdout, /Pick Rust 2021, and press Submit/);
  assert.equal((await formFields(tab)).language, "84");
});

test("a changed page offers its own job's bundle, whatever was copied since", async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.hasEditor = false;
  const { run, tab, bundle } = await it.submit("p");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the page is not as expected/);
  assert.match(
    run.stdout,
    /paste, and submit. This bundle is in judge-tests.saved.submissions.p.rs/,
  );
  await it.banner(tab, "Copy this job's bundle");
  await it.screenshot(tab, "changed");
  await tab.click("ladle-banner button");
  await it.banner(tab, "Copied");
  await tab.evaluate(() => {
    document.onpaste = ({ clipboardData }) => (window.pasted = clipboardData.getData("text"));
  });
  await tab.click("[contenteditable]");
  await tab.keyboard.down("Control");
  await tab.keyboard.press("v");
  assert.equal(await until(() => tab.evaluate(() => window.pasted)), bundle);
});

test("a bot check at the form's address is waited out, and its own form is no press", async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.hasBotCheck = true;
  const { run, tab, bundle } = await it.submit("p");
  await run.stderrHas("If it is a bot check or a login, pass it");
  assert.ok(!(await tab.content()).includes("풀이"));
  await press(tab, "#human");
  await run.stdoutHas("Filled");
  assert.equal(await editorText(tab), bundle);
  assert.doesNotMatch(run.output, /Waiting for the verdict/);
});

test("another language or problem draws a warning, and the other problem no verdict", async () => {
  const { run, tab } = await it.ready("https://codeforces.com/contest/9/problem/C");
  await tab.select("[name=programTypeId]", "98");
  await run.stderrHas("the form's language is no longer Rust 2021");
  await tab.select("[name=submittedProblemIndex]", "D");
  await run.stderrHas("the form is now for another problem");
  await it.banner(tab, "Choose problem C and Rust 2021");
  await press(tab, "#singlePageSubmitButton");
  assert.equal(await run.status(), 2);
  assert.match(run.stderr, /the form was sent for another problem\n$/);
});

test("on LeetCode a user is told to log in, and the editor is filled again after it", async () => {
  solveOnLeetCode(it);
  it.sites.leetcode.isLoggedIn = false;
  const { run, tab, bundle } = await it.submit("p");
  await run.stderrHas("you are logged out");
  await it.banner(tab, "You are logged out");
  await tab.click("#send");
  await run.stderrHas("LeetCode refused it with status 403");
  await tab.goto("https://leetcode.com/accounts/login/");
  await tab.evaluate(() => (localStorage["count-bowls rust"] = "// the account's draft"));
  await press(tab, "#login");
  await run.stdoutHas("back. Press Submit");
  assert.equal(await editorText(tab), bundle);
  assert.equal(it.read("judge-tests/saved/drafts/p.2.rs"), "// the account's draft");
  await tab.click("#send");
  await run.stderrHas("Submission 901");
});

test("a logged-out user logs in, and then finds the form filled", async () => {
  it.solve("p", BAEKJOON, ECHO);
  it.sites.baekjoon.isLoggedIn = false;
  const { run, tab, bundle } = await it.submit("p", "--no-follow");
  await run.stderrHas("The browser shows https://acmicpc.net/login. Log in there");
  assert.ok(!(await tab.content()).includes("풀이"));
  await press(tab, "#login");
  assert.equal(await run.status(), 0);
  assert.equal(await editorText(tab), bundle);
});

test("two jobs for one form each reach their own tab, and an older tab gets neither", async () => {
  const older = await it.open("https://codeforces.com/group/g/contest/9/submit");
  const offers = [];
  for (const index of ["C", "D"]) {
    it.solve(
      index,
      `https://codeforces.com/group/g/contest/9/problem/${index}`,
      `// ${index}\n${ECHO}`,
    );
    offers.push({ index, ...(await it.offer(index, "--no-follow")) });
  }
  await older.reload();
  for (const { index, run, url, bundle } of offers.reverse()) {
    const tab = await it.open(url);
    assert.equal(await run.status(), 0);
    assert.equal(await editorText(tab), bundle);
    assert.equal((await formFields(tab)).submittedProblemIndex, index);
  }
  assert.equal(await editorText(older), "");
});

test("a job goes to one tab, and only to its own problem's form", async () => {
  it.solve("p", BAEKJOON, ECHO);
  const { run, url, bundle } = await it.offer("p");
  const other = await it.open(url.replace("1008", "1009"));
  await run.stderrHas("The browser shows https://acmicpc.net/submit/1009");
  const first = await it.open(url);
  await run.stdoutHas("Filled");
  const second = await it.open(url);
  await run.stderrHas("is not filled twice");
  assert.equal(await editorText(first), bundle);
  await second.waitForSelector(".CodeMirror");
  assert.deepEqual([await editorText(other), await editorText(second)], ["", ""]);
});

test("a web page that knows the ticket can neither read a solution nor plant a problem", async () => {
  it.solve("p", BAEKJOON, ECHO);
  const listen = await it.listen();
  const { run, url } = await it.offer("p", "--no-follow");
  const ticket = url.split("=")[1];
  const stranger = await it.open(`https://page.test/#ladle=${ticket}`);
  const take = {
    ticket,
    tab: 1,
    page: "https://acmicpc.net/submit/1008",
    report: { kind: "take" },
  };
  const task = { name: "planted", tests: [] };
  const problems = [{ task, hasChecker: false, isUnusual: false }];
  const requests = [
    [`http://127.0.0.1:${parseInt(ticket)}/v2/job`, take],
    [`http://127.0.0.1:${it.pairing.ports[0]}/v2/problems`, { problems }],
    [`chrome-extension://${it.extensionId}/pairing.json`],
  ];
  for (const [address, body] of requests) {
    const attempt = (to, sent) =>
      fetch(to, { method: sent ? "POST" : "GET", body: sent, signal: AbortSignal.timeout(3000) })
        .then((reply) => reply.text())
        .catch(() => "refused");
    assert.equal(await stranger.evaluate(attempt, address, JSON.stringify(body)), "refused");
  }
  await it.open(url);
  assert.equal(await run.status(), 0);
  assert.match(run.stdout, /Filled/);
  assert.doesNotMatch(listen.output, /planted/);
});
