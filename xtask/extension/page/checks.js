// The user's submissions on LeetCode, whose page polls an address for each one's result.
// The browser's record of requests gives that address, so the page's own code is left alone.

import { LEETCODE_API } from "./sites.js";
import { oneLine } from "./text.js";

/**
 * A submission that the page has asked about, and the page's address when it first did.
 * @typedef {{ id: number, url: string, problem: string }} Check
 */

const PATIENCE_MS = 10_000;
const FETCH_INTERVAL_MS = 1_000;

/** @returns {import("./job.js").Submissions} */
export function checkedSubmissions() {
  /** @type {Check[]} */
  const checks = [];
  let lastFetch = -Infinity;
  return {
    async watch(pressed) {
      const start = performance.now();
      const observer = new PerformanceObserver((entries) => {
        for (const { name: url, startTime: time } of entries.getEntries()) {
          const { origin, pathname } = new URL(url);
          if (origin !== location.origin) continue;
          const id = Number(LEETCODE_API.checkPath.exec(pathname)?.groups?.id);
          if (id && !checks.some((check) => check.id === id)) {
            checks.push({ id, url, problem: location.href });
          }
          // Ctrl-Enter submits with no click.
          if (LEETCODE_API.submitPath.test(pathname) && time > start) pressed();
        }
      });
      observer.observe({ type: "resource", buffered: true });
    },

    before: () => ({ newest: Math.max(0, ...checks.map(({ id }) => id)), list: null }),

    async latest({ id, newest }) {
      const check =
        id === null
          ? checks.findLast((it) => it.id > newest)
          : (checks.find((it) => it.id === id) ?? fromEarlierPage(id));
      if (!check || performance.now() - lastFetch < FETCH_INTERVAL_MS) return [];
      lastFetch = performance.now();
      const result = await fetch(check.url, { signal: AbortSignal.timeout(PATIENCE_MS) })
        .then((response) => response.json())
        .catch(() => undefined);
      return result ? [{ id: check.id, problem: check.problem, ...outcomeOf(result) }] : [];
    },
  };
}

/**
 * The user has gone on to another page. ladle knows the submission's problem already.
 * @param {number} id
 * @returns {Check}
 */
function fromEarlierPage(id) {
  return { id, url: location.origin + LEETCODE_API.checkOf(id), problem: "" };
}

/**
 * @param {Record<string, any>} result
 * @returns {Omit<Submission, "id" | "problem">}
 */
function outcomeOf(result) {
  if (result.state !== "SUCCESS") return { state: "pending", verdict: "being judged" };
  const isAccepted = result.status_code === 10;
  const words = LEETCODE_API.statuses[result.status_code] ?? String(result.status_msg ?? "Failed");
  const passed =
    result.total_testcases && `${result.total_correct} of ${result.total_testcases} passed`;
  const details = isAccepted
    ? [result.status_runtime, result.status_memory]
    : [passed, result.compile_error, result.runtime_error];
  const detail = oneLine(details.filter(Boolean).join(", "));
  const input = String(result.last_testcase ?? "");
  const failure = {
    input,
    expected: String(result.expected_output ?? ""),
    output: typeof result.code_output === "string" ? result.code_output : null,
    isWrongAnswer: result.status_code === 11,
  };
  return {
    state: isAccepted ? "accepted" : "rejected",
    verdict: detail ? `${words} (${detail})` : words,
    failure: input && !isAccepted ? failure : undefined,
  };
}
