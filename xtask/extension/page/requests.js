// Hears of the page's own request to submit, whichever button or key caused it.

import { SUBMIT_PATH } from "./sites.js";

/**
 * Calls `sent` with the path of each such request as it leaves. If that gives a function, it is
 * called with the reply. A form that loads a new page has none.
 * @param {(path: string) => ((reply: SiteReply) => void) | undefined} sent
 */
export function onSubmitRequest(sent) {
  /** @type {Map<number, (reply: SiteReply) => void>} */
  const unanswered = new Map();
  window.addEventListener("ladle-request", (event) => {
    /** @type {RequestNotice} */
    const { number, address, reply } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    if (reply) return unanswered.get(number)?.(reply);
    const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : null;
    if (url?.origin !== location.origin || !SUBMIT_PATH.test(url.pathname)) return;
    const replied = sent(url.pathname);
    if (!replied) return;
    unanswered.set(number, replied);
    event.preventDefault();
  });
}
