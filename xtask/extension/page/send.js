// A click on the button: sends the page's problem, or its contest, to `ladle listen`.

import { messageOf, say } from "./banner.js";
import { post } from "./ladle.js";
import { readProblem } from "./problem.js";
import { readQuestions } from "./questions.js";
import { thisSite } from "./sites.js";
import { parsed } from "./time.js";

/** @returns {Promise<Outcome>} */
export async function send() {
  const outcome = await deliver().catch((error) => ({ ok: false, text: messageOf(error) }));
  say(outcome.ok ? "good" : "bad", outcome.text);
  return outcome;
}

/** @returns {Promise<Outcome>} */
async function deliver() {
  await parsed();
  const { problem } = thisSite();
  /** @type {Problem[]} */
  const problems = problem ? [readProblem(problem)] : [];
  /** @type {string[]} */
  const unread = [];
  for (const result of problem ? [] : await readQuestions()) {
    if (result.status === "fulfilled") problems.push(result.value);
    else unread.push(messageOf(result.reason));
  }
  const { stored, errors } = /** @type {{ stored: string[], errors: string[] }} */ (
    problems.length > 0 ? await post({ body: { problems } }) : { stored: [], errors: [] }
  );
  const sent = stored.length > 0 ? [`Sent ${stored.join(", ")}.`] : [];
  const failures = new Set([...unread, ...errors]);
  return { ok: failures.size === 0, text: [...sent, ...failures].join("\n") };
}
