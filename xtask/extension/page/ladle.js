// Talks to ladle through the background, since a page's own requests are turned away.

/**
 * ladle's reply. Where there is none, the error's message is for the user.
 * @param {Letter} letter
 * @returns {Promise<unknown>}
 */
export async function post(letter) {
  /** @type {Answer} */
  const answer = await chrome.runtime.sendMessage(letter);
  if (!answer.ok) throw new Error(answer.why);
  return answer.body;
}
