// Talks to ladle through the background, since a page's own requests are turned away.

import { onRestore, sleep } from "./time.js";

const RETRIES = 10;
const RETRY_MS = 300;

/**
 * ladle's reply. Where there is none, the error's message is for the user.
 * @param {Letter} letter
 * @returns {Promise<unknown>}
 */
export async function post(letter) {
  const answer = await askBackground(letter);
  if (!answer.ok) throw new Error(answer.why);
  return answer.body;
}

/**
 * The browser drops a message while it stops or starts the background, or leaves the page. That is
 * not ladle's refusal, which would end the tab's part in a job.
 * @param {Letter} letter
 * @returns {Promise<Answer>}
 */
async function askBackground(letter) {
  for (let retries = RETRIES; ; retries--) {
    try {
      return await sendOnce(letter);
    } catch (error) {
      if (retries === 0) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/**
 * An answer that came while the page lay in the back/forward cache is lost without a word.
 * @param {Letter} letter
 * @returns {Promise<Answer>}
 */
function sendOnce(letter) {
  const ended = new AbortController();
  /** @type {Promise<Answer>} */
  const answer = new Promise((resolve, reject) => {
    onRestore(() => reject(new Error("the page was left")), ended.signal);
    chrome.runtime.sendMessage(letter).then(resolve, reject);
  });
  return answer.finally(() => ended.abort());
}
