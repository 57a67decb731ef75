// AtCoder: Ace beside a plain field, and a list of languages for each task.

import { fields, options, page } from "./html.js";

/** As KaTeX draws it. */
const FORMULA =
  `<span class="katex"><math><semantics><msup><mn>10</mn><mn>−9</mn></msup>` +
  `<annotation>10^{-9}</annotation></semantics></math><span class="katex-html">10−9</span></span>`;

export class AtCoder {
  host = "atcoder.jp";
  hasJapanese = true;
  rows = [];
  received = [];

  answer({ url: { pathname }, method, body }) {
    if (pathname.includes("/tasks/")) return this.problemPage();
    if (pathname.endsWith("/submissions/me")) return this.statusPage();
    if (method === "GET") return this.form();
    this.received.push(fields(body));
    this.rows.unshift({ id: 31 + this.rows.length, style: "default", words: "WJ" });
    return { redirect: "/contests/c/submissions/me" };
  }

  problemPage() {
    const sample = (heading, text) =>
      !this.hasJapanese && heading.includes("例")
        ? ""
        : `<section><h3>${heading} <span>Copy</span></h3><pre>${text}</pre></section>`;
    return page(`<div><span class="h2">B - 汁 <a href="#">Editorial</a></span><hr>
      <p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p><div id="task-statement">
      <p>絶対誤差または相対誤差が ${FORMULA} 以下であれば正解となる。</p>
      ${sample("入力", "N\n")}${sample("入力例 1", "3\n")}${sample("出力例 1", "1.5\n")}<pre>why</pre>
      ${sample("Sample Input 1", "3\n")}${sample("Sample Output 1", "1.5\n")}</div></div>`);
  }

  form() {
    const languages = options([
      [5001, "C++ 20 (gcc 12.2)"],
      [6088, "Rust (rustc 1.89.0)"],
    ]);
    const select = (task) =>
      `<div id="select-lang-${task}"><select name="${task}">${languages}</select></div>`;
    const form = `<form method="post">
      <select id="select-task" name="task">${options([
        ["c_a", "A"],
        ["c_b", "B"],
      ])}</select>
      ${select("c_a")}${select("c_b")}<div id="editor" style="height: 300px"></div>
      <textarea id="plain-textarea" name="sourceCode" hidden></textarea>
      <button id="submit">Submit</button></form>`;
    const script = `window.editor = ace.edit("editor");`;
    return page(form, { uses: ["ace-builds/src-min-noconflict/ace.js"], script });
  }

  statusPage() {
    const row = ({ id, style, words }) => `<tr><td>today<td><a href="/contests/c/tasks/c_b">B</a>
      <td>me<td><a href="/contests/c/submissions/me?f.Language=6088">Rust</a>
      <td class="submission-score" data-id="${id}">0<td>90 Byte<td><span class="label label-${style}">${words}</span>
      <td>1 ms<td>2048 KiB<td><a href="/contests/c/submissions/${id}">Detail</a>`;
    const table = this.rows.length > 0 ? `<table>${this.rows.map(row).join("")}</table>` : "None";
    return page(`<div class="panel-submission">${table}</div>`);
  }
}
