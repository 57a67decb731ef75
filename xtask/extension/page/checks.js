// Follows a submission on LeetCode, whose reply to the page's own request gives its id.

import { lastAttempt, newAttempt, saveAttempt } from "./attempt.js";
import { LEETCODE_API } from "./sites.js";
import { oneLine } from "./text.js";

const PATIENCE_MS = 10_000;
const FETCH_INTERVAL_MS = 1_000;

/**
 * @param {Site} site
 * @param {string} ticket
 * @returns {Follower}
 */
export function checkFollower({ problemAt }, ticket) {
  /** @type {Progress | undefined} */
  let reading;
  let nextFetch = 0;

  const earlier = lastAttempt(ticket);
  if (earlier && earlier.id === null && !earlier.ending) {
    const why = "the page was left before LeetCode had answered";
    saveAttempt(ticket, { ...earlier, ending: { kind: "undecided", why } });
  }
  const ownId = () => lastAttempt(ticket)?.id ?? null;

  return {
    async prepare() {},

    sent(path, job, checks) {
      if (ownId() !== null || problemAt(path) !== problemAt(job.problem)) return undefined;
      const attempt = newAttempt(checks);
      reading = undefined;
      saveAttempt(ticket, attempt);
      return (reply) => {
        // Of a double click, the first that the site takes counts.
        if (ownId() !== null) return;
        if (reply.status === 0) {
          reading = { kind: "unreadable", why: "the page's request got no answer" };
          return;
        }
        const id = idIn(reply.text);
        /** @type {Ending | null} */
        const ending = id === null ? { kind: "refused", why: refusal(reply.status) } : null;
        reading = undefined;
        saveAttempt(ticket, { ...attempt, answeredAt: Date.now(), id, ending });
      };
    },

    async poll() {
      const id = ownId();
      if (id === null || performance.now() < nextFetch) return;
      nextFetch = Infinity;
      reading = await check(id);
      nextFetch = performance.now() + FETCH_INTERVAL_MS;
    },

    reading: () => reading,
    isTaken: () => ownId() !== null,
  };
}

/**
 * @param {string} reply
 * @returns {number | null}
 */
function idIn(reply) {
  try {
    const id = Number(JSON.parse(reply).submission_id);
    return Number.isSafeInteger(id) && id > 0 ? id : null;
  } catch {
    return null;
  }
}

/** @param {number} status */
function refusal(status) {
  if (status < 400) return "LeetCode's answer names no submission";
  const advice = status === 401 || status === 403 ? "; if you are logged out, log in" : "";
  return `LeetCode refused it with status ${status}${advice}`;
}

/**
 * @param {number} id
 * @returns {Promise<Progress>}
 */
async function check(id) {
  let response;
  for (const path of LEETCODE_API.checkPaths) {
    const address = location.origin + path.replace("{id}", String(id));
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(address, { cache: "no-store", signal }).catch(() => undefined);
    if (response?.status !== 404) break;
  }
  if (!response) return { kind: "unreadable", why: "LeetCode does not answer" };
  const result = await response.json().catch(() => undefined);
  if (typeof result?.state !== "string") {
    return { kind: "unreadable", why: `LeetCode gives no result (status ${response.status})` };
  }
  return { kind: "found", submission: { id, ...outcomeOf(result) } };
}

/**
 * @param {Record<string, any>} result
 * @returns {Omit<Submission, "id">}
 */
function outcomeOf(result) {
  const { state, ai_state: secondCheck, status_code: code } = result;
  if (state === "FAILURE" || state === "REVOKED") return { state: "unjudged", verdict: state };
  if (state !== "SUCCESS") return { state: "pending", verdict: "being judged" };
  if (secondCheck === "PENDING" || secondCheck === "STARTED") {
    return { state: "pending", verdict: "in LeetCode's second check" };
  }
  const known = LEETCODE_API.statuses[code];
  if (!known) return { state: "unjudged", verdict: String(result.status_msg ?? `status ${code}`) };
  const isAccepted = code === 10;
  const passed =
    result.total_testcases && `${result.total_correct} of ${result.total_testcases} passed`;
  const details = isAccepted
    ? [result.status_runtime, result.status_memory]
    : [passed, result.compile_error, result.runtime_error];
  const detail = oneLine(details.filter(Boolean).join(", "));
  const failure = {
    input: String(result.last_testcase ?? ""),
    expected: String(result.expected_output ?? ""),
    output: typeof result.code_output === "string" ? result.code_output : null,
    isWrongAnswer: code === 11,
  };
  return {
    state: isAccepted ? "accepted" : "rejected",
    verdict: detail ? `${known} (${detail})` : known,
    failure: failure.input && !isAccepted ? failure : undefined,
  };
}
