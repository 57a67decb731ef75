// Codeforces: a textarea that Ace mirrors, and a button that waits for the problem to be chosen.

import { setTimeout as sleep } from "node:timers/promises";
import { fields, options, page } from "./html.js";

const LANGUAGES = [
  [89, "GNU G++20 13.2 (64 bit)"],
  [98, "Rust 1.89.0 (2024)"],
  [75, "Rust 1.89.0 (2021)"],
];

export class Codeforces {
  host = "codeforces.com";
  /** The newest is first. */
  rows = [{ id: 500, index: "C", verdict: "OK", words: "Accepted" }];
  received = [];
  /** It has seen this code before. */
  refuses = false;
  /** In ms. The submission is made at its start. */
  answerDelay = 0;

  async answer({ url: { pathname }, method, body }) {
    if (/\/problem\//.test(pathname)) return this.problemPage();
    if (/\/(my|status)$/.test(pathname)) return this.statusPage();
    if (!pathname.includes("/submit")) return page("<h1>Contest</h1>");
    const isProblemset = pathname.startsWith("/problemset");
    if (method === "GET") return this.form(isProblemset);
    if (this.refuses)
      return this.form(isProblemset, "You have submitted exactly the same code before");
    const sent = fields(body);
    this.received.push(sent);
    const index = sent.submittedProblemIndex ?? sent.submittedProblemCode.at(-1);
    this.rows.unshift({ id: this.rows[0].id + 1, index });
    await sleep(this.answerDelay);
    return {
      redirect: isProblemset ? "/problemset/status?my=on" : pathname.replace(/submit.*/, "my"),
    };
  }

  problemPage() {
    const limit = (name, value) =>
      `<div class="${name}"><div class="property-title">${name} per test</div>${value}</div>`;
    const line = (text) => `<div class="test-example-line">${text}</div>`;
    return page(`<div class="problem-statement"><div class="header"><div class="title">C. Stock</div>
      ${limit("time-limit", "2 seconds")}${limit("memory-limit", "256 megabytes")}
      ${limit("input-file", "input.txt")}${limit("output-file", "standard output")}</div>
      <p>Your answer is correct if its absolute error does not exceed 
      <span class="MathJax">10−4<math><msup><mn>10</mn><mn>−4</mn></msup></math></span><script type="math/tex">10^{-4}</script>.</p>
      <div class="input"><div class="title">Input</div><pre>${["2", "", "1 2"].map(line).join("")}</pre></div>
      <div class="output"><div class="title">Output</div><pre>\n0.5<br>1.5<br></pre></div></div>`);
  }

  form(isProblemset, error = "") {
    const tasks = options([
      ["", "Choose problem"],
      ["C", "C - Stock"],
      ["D", "D - Broth"],
    ]);
    const problem = isProblemset
      ? `<input name="submittedProblemCode" value="19C">`
      : `<select name="submittedProblemIndex">${tasks}</select>`;
    const form = `<form method="post" action="?csrf_token=own">${problem}<select name="programTypeId">${options(LANGUAGES)}</select>
      <textarea id="sourceCodeTextarea" name="source" hidden></textarea>
      <div id="editor" style="height: 300px"></div>
      <span class="error for__source">${error}</span>
      <input type="submit" id="singlePageSubmitButton" value="Submit" disabled></form>`;
    const script = `window.editor = ace.edit("editor");
      editor.session.setNewLineMode("windows");
      editor.on("change", () => (sourceCodeTextarea.value = editor.getValue()));
      document.forms[0][0].onchange = () => (singlePageSubmitButton.disabled = false);`;
    return page(form, { uses: ["ace-builds/src-min-noconflict/ace.js"], script });
  }

  statusPage() {
    const cell = ({ verdict, words }) =>
      verdict
        ? `<span class="submissionVerdictWrapper" submissionVerdict="${verdict}">${words}</span>`
        : "In queue";
    const row = (it) => `<tr data-submission-id="${it.id}"><td><a href="#">${it.id}</a>
      <td><a href="/contest/9/problem/${it.index}">${it.index}</a><td>${cell(it)}
      <td class="time-consumed-cell">46&nbsp;ms<td class="memory-consumed-cell">100&nbsp;KB`;
    return page(`<table class="status-frame-datatable">${this.rows.map(row).join("")}</table>`);
  }
}
