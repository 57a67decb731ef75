// The tab's last press of Submit. It outlasts the page, since a press or a hurried user ends that.

const KEY = "ladle-attempt";
const ARRIVALS = "ladle-arrivals";

/**
 * It is read anew each time, as a page that Back has restored knows nothing of later ones.
 * @param {string} ticket
 * @returns {Attempt | null}
 */
export function lastAttempt(ticket) {
  return JSON.parse(sessionStorage.getItem(`${KEY}-${ticket}`) ?? "null");
}

/**
 * @param {string} ticket
 * @param {Attempt} attempt
 */
export function saveAttempt(ticket, attempt) {
  sessionStorage.setItem(`${KEY}-${ticket}`, JSON.stringify(attempt));
}

/**
 * @param {FormChecks} checks
 * @returns {Attempt}
 */
export function newAttempt(checks) {
  return { at: Date.now(), checks, answeredAt: null, id: null, ending: null };
}

/**
 * The pages that `content.js` has seen load in this tab since the last call.
 * @returns {Arrival[]}
 */
export function takeArrivals() {
  const arrivals = JSON.parse(sessionStorage.getItem(ARRIVALS) ?? "[]");
  sessionStorage.removeItem(ARRIVALS);
  return arrivals;
}
