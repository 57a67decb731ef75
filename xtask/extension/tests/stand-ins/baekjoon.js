// Baekjoon: CodeMirror 5, a language behind Chosen, and a status table.

import { setTimeout as sleep } from "node:timers/promises";
import { BOT_CHECK, fields, options, page } from "./html.js";

const WORDS = {
  wait: "기다리는 중",
  judging: "채점 중",
  ac: "맞았습니다!!",
  wa: "틀렸습니다",
  pac: "30점",
  "ac-eng": "Accepted",
  "no-judge": "채점 불가",
  novel: "새 상태",
};

/** A contest's problem has a number such as `12/3`. */
const linkTo = (kind, number) => `${/\//.test(number) ? "/contest" : ""}/${kind}/${number}`;

export class Baekjoon {
  host = "acmicpc.net";
  problem = { title: "수프 나누기", labels: [], output: "첫째 줄에 답을 출력한다.", answer: "3\n" };
  languages = [
    [84, "C++17"],
    [94, "Rust 2018"],
    [113, "Rust 2021"],
  ];
  /** The newest is first. */
  rows = [{ id: 70, problem: 1008, color: "ac" }];
  received = [];
  isLoggedIn = true;
  hasEditor = true;
  editorDelay = 0;
  /** The page's own code, which runs once `editor` is made. */
  afterEditor = "";
  isListBlocked = false;
  /** A new submission is not in the list until `listNew` is called. */
  isListLate = false;
  listsServed = 0;
  /** A list has the rows from the end of this time, in ms. */
  listDelay = 0;
  /** A check stands at the form's address, until its own form is sent there. */
  hasBotCheck = false;
  button = `<button id="submit_button">제출</button>`;

  answer({ url, method, body }) {
    const [, kind, number] = /^(?:\/contest)?\/(\w+)\/?(.*)/.exec(url.pathname) ?? [];
    if (url.host.startsWith("www.")) return { redirect: url.href.replace("www.", "") };
    if (kind === "problem") return this.problemPage(number);
    if (kind === "status" && !this.isLoggedIn) return { redirect: "/login" };
    if (kind === "status") return this.statusPage();
    if (kind === "login") return this.login(method, url);
    if (kind !== "submit") return undefined;
    if (!this.isLoggedIn) return { redirect: `/login?next=${url.pathname}` };
    if (this.hasBotCheck) return this.botCheck(method, url);
    if (method === "GET") return this.form(number);
    this.received.push({ problem: number, ...fields(body) });
    if (!this.isListLate) this.listNew();
    return { redirect: `/status?user_id=me&problem_id=${number}&from_mine=1` };
  }

  listNew() {
    this.rows.unshift({
      id: this.rows[0].id + 1,
      problem: this.received.at(-1).problem,
      color: "wait",
    });
  }

  botCheck(method, url) {
    this.hasBotCheck = method === "GET";
    if (!this.hasBotCheck) return { redirect: url.pathname };
    return page(`<form method="post"><button id="human">사람입니다</button></form>`);
  }

  login(method, url) {
    this.isLoggedIn = method === "POST";
    if (this.isLoggedIn) return { redirect: url.searchParams.get("next") };
    return page(`<form method="post"><input name="user"><button id="login">로그인</button></form>`);
  }

  problemPage(number) {
    const { title, labels, output, answer } = this.problem;
    const label = (name) => `<span class="problem-label problem-label-${name}">${name}</span>`;
    return page(`<h1>${number}번 - <span id="problem_title">${title}</span> ${labels.map(label).join("")}</h1>
      <ul class="problem-menu"><li><a href="${linkTo("submit", number)}">제출</a></ul>
      <table id="problem-info"><tr><th>시간 제한<th>메모리 제한<tr><td>0.5 초 (추가 시간 없음)<td>128 MB</table>
      <div id="problem-body"><p>수프를 나눈다.</p><p>${output}</p>
      <pre id="sample-input-1">1 &lt;3 \n 한\n</pre><pre id="sample-output-1">${answer}</pre>
      <pre id="sample-input-2"></pre><pre id="sample-output-2">0</pre></div>`);
  }

  form(number) {
    const menu = `<a href="/status?from_mine=1&problem_id=${number}&user_id=me">내 제출</a>`;
    const form = `${menu}<form method="post">
      <select name="language" id="language" style="width: 200px">${options(this.languages)}</select>
      <textarea name="source" hidden></textarea>${this.button}</form>`;
    if (!this.hasEditor) return page(`${form}<div contenteditable>새 편집기</div>`);
    const uses = ["jquery/dist/jquery.js", "chosen-js/chosen.jquery.js", "chosen-js/chosen.css"];
    uses.push("codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css");
    const script = `$("#language").chosen();
      setTimeout(() => {
        window.editor = CodeMirror.fromTextArea($("textarea")[0], { lineNumbers: true });
        ${this.afterEditor}
      }, ${this.editorDelay});`;
    return page(form, { uses, script });
  }

  async statusPage() {
    await sleep(this.listDelay);
    this.listsServed += 1;
    return this.isListBlocked ? BOT_CHECK : page(this.table());
  }

  table() {
    const row = ({ id, problem, color }) => `<tr id="solution-${id}"><td>${id}<td>me
      <td><a href="${linkTo("problem", problem)}">${problem}</a>
      <td class="result"><span class="result-text" data-color="${color}">${WORDS[color]}</span>
      <td class="memory">${color === "ac" ? '13156<span class="kb-text"></span>' : ""}
      <td class="time">${color === "ac" ? '4<span class="ms-text"></span>' : ""}`;
    return `<table id="status-table"><tr><th>제출 번호</tr>${this.rows.map(row).join("")}</table>`;
  }
}
