// All that is known of each site's pages. When a site changes, this is the file to mend.

/** @type {Site} */
const BAEKJOON = {
  host: /(^|\.)acmicpc\.net$/,
  problem: {
    path: /\/problem\/(\d+\/)?\d+\/?$/,
    title: "#problem_title",
    statement: "#problem-body",
    timeLimit: "#problem-info td:nth-child(1)",
    memoryLimit: "#problem-info td:nth-child(2)",
    inputs: "pre[id^=sample-input-]",
    outputs: "pre[id^=sample-output-]",
    interactive: ".problem-label-interactive",
    checker: ".problem-label-spj",
    unusual: ".problem-label-func, .problem-label-two-steps",
  },
  form: {
    editor: { kind: "codemirror", element: ".CodeMirror", textarea: "textarea[name=source]" },
    button: "#submit_button",
    language: "select[name=language], select#language",
  },
  list: {
    address: () =>
      document.querySelector("a[href*='from_mine=1']")?.getAttribute("href") ?? undefined,
    own: /^\/status\?.*\bfrom_mine=1/,
    table: "#status-table",
    id: "td:first-child",
    problem: "a[href*='/problem/']",
    verdict: "[data-color]",
    figures: ".time, .memory",
    state(verdict) {
      const color = verdict.getAttribute("data-color") ?? "";
      if (color === "ac") return "accepted";
      return /^(pac|wa|tle|mle|ole|rte|ce|pe)$/.test(color) ? "rejected" : "pending";
    },
  },
};

/** @type {Site} */
const CODEFORCES = {
  host: /(^|\.)codeforces\.com$/,
  problem: {
    path: /\/(problem|gymProblem)\/(\d+\/)?\w+\/?$/,
    title: ".problem-statement .header .title",
    statement: ".problem-statement",
    timeLimit: ".time-limit",
    memoryLimit: ".memory-limit",
    inputs: ".input pre",
    outputs: ".output pre",
    interactive: /^\s*(Interaction|Протокол взаимодействия)\s*$|This is an interactive problem/m,
    inputFile: ".input-file",
    outputFile: ".output-file",
  },
  form: {
    editor: { kind: "ace", element: "#editor", textarea: "#sourceCodeTextarea" },
    button: "#singlePageSubmitButton",
    language: "select[name=programTypeId]",
    task: "select[name=submittedProblemIndex]",
    code: {
      field: "input[name=submittedProblemCode]",
      // The problems of acmsguru, which is contest 99999, go by their numbers alone.
      value: (contest, task) => (contest === "99999" ? task : contest + task),
    },
  },
  list: {
    address() {
      const base = location.pathname.replace(/\/submit\b.*/, "");
      return base.startsWith("/problemset") ? `${base}/status?my=on` : `${base}/my`;
    },
    own: /\/my\/?(\?|$)|\/status\?.*\bmy=on/,
    table: ".status-frame-datatable",
    id: "td:first-child",
    problem: "a[href*='/problem/']",
    verdict: ".submissionVerdictWrapper",
    figures: ".time-consumed-cell, .memory-consumed-cell",
    state(verdict) {
      const word = verdict.getAttribute("submissionverdict") ?? "";
      if (word === "OK") return "accepted";
      return /^(TESTING|SUBMITTED|null|)$/.test(word) ? "pending" : "rejected";
    },
  },
};

/** @type {Site} */
const ATCODER = {
  host: /^atcoder\.jp$/,
  problem: {
    path: /\/tasks\/[\w-]+\/?$/,
    title: "span.h2",
    statement: "#task-statement",
    timeLimit: "span.h2 ~ p",
    memoryLimit: "span.h2 ~ p",
    inputs: [/入力例/, /Sample Input|Input Example/],
    outputs: [/出力例/, /Sample Output|Output Example/],
    interactive: /インタラクティブ|[Ii]nteractive (task|problem)/,
  },
  form: {
    editor: { kind: "ace", element: "#editor", textarea: "#plain-textarea" },
    button: "#submit",
    language: "[id='select-lang-{task}'] select",
    task: "#select-task",
  },
  list: {
    address: () => location.pathname.replace(/\/submit\b.*/, "/submissions/me"),
    own: /\/submissions\/me\b/,
    table: ".panel-submission",
    id: "a[href*='/submissions/']",
    problem: "a[href*='/tasks/']",
    verdict: ".label",
    figures: "td:nth-child(8), td:nth-child(9)",
    state(verdict) {
      // While it is judged, the label counts the tests and has the colour of the worst so far.
      const isCounting = /\d\s*\/\s*\d|^W[JR]$/.test(verdict.textContent.trim());
      if (isCounting || verdict.matches(".label-default")) return "pending";
      return verdict.matches(".label-success") ? "accepted" : "rejected";
    },
  },
};

/** @type {Site} */
const LEETCODE = {
  host: /^leetcode\.(com|cn)$/,
  form: { editor: { kind: "monaco" }, button: "[data-e2e-locator=console-submit-button]" },
};

/** LeetCode's addresses and queries. `question.graphql` has the query for a problem. */
export const LEETCODE_API = {
  problemPath: /^(\/contest\/(?<contest>[\w-]+))?\/problems\/(?<slug>[\w-]+)/,
  contestPath: /^\/contest\/(?<contest>[\w-]+)\/?$/,
  graphql: "/graphql/",
  contestQuery: `query contestQuestionList($contestSlug: String!) {
    contestQuestionList(contestSlug: $contestSlug) { titleSlug }
  }`,
  // While a contest runs, the usual query gives null for its problems.
  contestQuestionQuery: `query contestQuestion($contestSlug: String!, $questionSlug: String!) {
    contestQuestion(contestSlug: $contestSlug, questionSlug: $questionSlug) {
      question {
        questionFrontendId title content codeSnippets { langSlug code } exampleTestcaseList metaData
      }
    }
  }`,
  submitPath: /\/problems\/[\w-]+\/submit\/?$/,
  // The id of a run of the examples is no number, and does not match.
  checkPath: /^\/submissions\/detail\/(?<id>\d+)\/(v\d+\/)?check\/?$/,
  checkOf: (/** @type {number} */ id) => `/submissions/detail/${id}/v2/check/`,
  /** @type {Record<number, string>} */
  statuses: {
    10: "Accepted",
    11: "Wrong Answer",
    12: "Memory Limit Exceeded",
    13: "Output Limit Exceeded",
    14: "Time Limit Exceeded",
    15: "Runtime Error",
    20: "Compile Error",
  },
};

/** @returns {Site} */
export function thisSite() {
  const site = [BAEKJOON, CODEFORCES, ATCODER, LEETCODE].find((it) => it.host.test(location.host));
  if (!site) throw new Error(`${location.host} is not a site that ladle knows.`);
  return site;
}
