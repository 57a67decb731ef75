// LeetCode: GraphQL, Monaco with a draft for each language, and a result that the page polls for.

import { setTimeout as sleep } from "node:timers/promises";
import { BOT_CHECK, options, page } from "./html.js";

export function question(number, title, method) {
  const code = `impl Solution {\n    pub fn ${method}(bowls: Vec<i32>) -> i32 {\n        \n    }\n}`;
  return {
    questionFrontendId: String(number),
    title,
    content: `<p>Count them.</p><pre><strong>Input:</strong> bowls = [1,2]\n<strong>Output:</strong> 2\n</pre>`,
    codeSnippets: [
      { langSlug: "cpp", code: "class Solution {};" },
      { langSlug: "rust", code },
    ],
    exampleTestcaseList: ["[1,2]"],
    metaData: JSON.stringify({ name: method }),
  };
}

/** It goes from one problem to another with no new page, and saves each draft as it changes. */
const SCRIPT = `
  const post = (path, body) =>
    fetch(path, { method: "POST", body: JSON.stringify(body) }).then((reply) => reply.json());
  async function poll(id) {
    const reply = await fetch("/submissions/detail/" + id + "/v2/check/").then((it) => it.json());
    if (reply.state === "SUCCESS") result.textContent = "Result of " + id;
    else setTimeout(poll, 300, id);
  }
  const slug = () => location.pathname.split("/problems/")[1].split("/")[0];
  async function submit() {
    const body = { lang: language.value, typed_code: editor.getValue() };
    const { submission_id } = await post("/problems/" + slug() + "/submit/", body);
    if (!submission_id) return;
    history.replaceState({}, "", "/problems/" + slug() + "/submissions/" + submission_id + "/");
    setTimeout(poll, 1000, submission_id);
  }
  const models = {};
  function draft(name) {
    const key = slug() + " " + name;
    if (!models[key]) {
      const text = localStorage[key] ?? "// my " + name + " draft\\r\\n";
      models[key] = monaco.editor.createModel(text, name);
      models[key].onDidChangeContent(() => (localStorage[key] = models[key].getValue()));
    }
    return models[key];
  }
  require.config({ paths: { vs: "/npm/monaco-editor/min/vs" } });
  require(["vs/editor/editor.main"], () => {
    history.replaceState({}, "", "/problems/" + slug() + "/description/");
    window.editor = monaco.editor.create(code, { model: draft(language.value) });
    editor.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter, submit);
    language.onchange = onpopstate = () => editor.setModel(draft(language.value));
    send.onclick = submit;
    run.onclick = () => poll("runcode_1700_a");
    next.onclick = () => {
      history.pushState({}, "", "/problems/stir-soup/");
      onpopstate();
    };
  });`;

export class LeetCode {
  host = "leetcode.com";
  questions = { "count-bowls": question(41, "Count Bowls", "count_bowls") };
  /** Those of the running contest, which only its own query gives, and only after a login. */
  contest = {};
  isBlocked = false;
  isLoggedIn = true;
  language = "rust";
  received = [];
  /** By id. One that is missing is still being judged. */
  results = { runcode_1700_a: { status_code: 10 } };
  nextId = 901;
  /** How long it takes to answer a submission, in ms. */
  answerDelay = 0;

  async answer({ url: { pathname }, method, headers, body }) {
    if (pathname === "/accounts/login/") return this.login(method);
    if (pathname === "/graphql/") return this.graphql(headers, JSON.parse(body));
    const id = /^\/submissions\/detail\/(\w+)\/v2\/check\/$/.exec(pathname)?.[1];
    if (id)
      return { json: { state: this.results[id] ? "SUCCESS" : "STARTED", ...this.results[id] } };
    if (pathname.endsWith("/submit/")) {
      if (!this.isLoggedIn) return { status: 403, json: {} };
      this.received.push(JSON.parse(body));
      const json = { submission_id: this.nextId++ };
      await sleep(this.answerDelay);
      return { json };
    }
    const shown = pathname.includes("/problems/") ? this.problemPage() : page("<h1>Contest</h1>");
    return { ...shown, headers: { "Set-Cookie": "csrftoken=own; Path=/" } };
  }

  login(method) {
    this.isLoggedIn = method === "POST";
    if (this.isLoggedIn) return { redirect: "/problems/count-bowls/" };
    return page(`<form method="post"><button id="login">Sign In</button></form>`);
  }

  graphql(headers, { query, variables }) {
    if (this.isBlocked || headers["x-csrftoken"] !== "own") return BOT_CHECK;
    const data = {
      userStatus: { isSignedIn: this.isLoggedIn },
      question: this.questions[variables.titleSlug] ?? null,
      contestQuestionList: Object.keys(this.contest).map((titleSlug) => ({ titleSlug })),
      contestQuestion: this.isLoggedIn ? { question: this.contest[variables.questionSlug] } : null,
    };
    const field = /\{\s*(\w+)/.exec(query)[1];
    return { json: { data: { [field]: data[field] } } };
  }

  problemPage() {
    const names = [...new Set([this.language, "cpp", "rust"])];
    const body = `<select id="language">${options(names.map((name) => [name, name]))}</select>
      <button id="run">Run</button><button id="next">Next</button>
      <button id="send" data-e2e-locator="console-submit-button">Submit</button>
      <div id="code" style="height: 400px"></div><p id="result"></p>`;
    return page(body, { uses: ["monaco-editor/min/vs/loader.js"], script: SCRIPT });
  }
}
