// What the tabs of one site tell each other, through its `localStorage`: each press of
// Submit, and the newest id of each list that a tab has shown. It holds no code, and lasts an hour.

import { isOwnList, newestOf, readRows } from "./rows.js";
import { thisSite } from "./sites.js";
import { parsed } from "./time.js";

const PRESS = "ladle-press-";
/** While this is there, `content.js` calls `noteShownList` on every page. */
const SHOWN = "ladle-shown";
const STRAYS = "ladle-strays";
/** Of the lists, and of the strays. */
const ENTRIES_KEPT = 50;
const LIFETIME_MS = 60 * 60_000;

/**
 * @param {string} ticket
 * @param {Press} press
 */
export function publish(ticket, press) {
  const hasNoRow = press.ending?.kind === "refused" || press.checks.problem === "wrong";
  if (hasNoRow) localStorage.removeItem(PRESS + ticket);
  else write(PRESS + ticket, press);
}

/**
 * @param {string} ticket
 * @returns {Neighbours}
 */
export function neighboursOf(ticket) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PRESS));
  return {
    presses: keys.filter((key) => key !== PRESS + ticket).flatMap((key) => read(key) ?? []),
    strays: read(STRAYS)?.strays ?? [],
  };
}

/**
 * Notes a press that no job follows.
 * @param {string} problem
 * @param {number} at
 */
export function noteStray(problem, at) {
  const strays = [...(read(STRAYS)?.strays ?? []), { problem, at }].slice(-ENTRIES_KEPT);
  write(STRAYS, { at: Date.now(), strays });
}

/**
 * @param {number} since
 * @returns {number} The newest id that any tab has shown from then on, or 0.
 */
export function newestShown(since) {
  return Math.max(0, ...shownLists().map(({ id, at }) => (at >= since ? id : 0)));
}

/** @returns {{ id: number, at: number }[]} */
function shownLists() {
  return read(SHOWN)?.lists ?? [];
}

/** Has the site's other tabs note the lists that they show, from now on. */
export function collectLists() {
  write(SHOWN, { at: Date.now(), lists: shownLists() });
}

export async function noteShownList() {
  const site = thisSite();
  await parsed();
  const entry = read(SHOWN);
  if (!entry) return void neighboursOf(""); // Reading drops those that have expired too.
  if (!site.list || !isOwnList(site.list, location)) return;
  const rows = readRows(site, site.list, document);
  if (!Array.isArray(rows)) return;
  const shown = { id: newestOf(rows), at: Date.now() };
  write(SHOWN, { ...entry, lists: [...shownLists(), shown].slice(-ENTRIES_KEPT) });
}

/**
 * @param {string} key
 * @returns {any}
 */
function read(key) {
  const entry = JSON.parse(localStorage.getItem(key) ?? "null");
  if (entry && Date.now() - entry.at < LIFETIME_MS) return entry;
  localStorage.removeItem(key);
  return undefined;
}

/**
 * @param {string} key
 * @param {{ at: number, lists?: object[], strays?: object[] }} entry
 */
function write(key, entry) {
  try {
    localStorage.setItem(key, JSON.stringify(entry));
  } catch {
    // The site has filled its storage. Other tabs then find a row too many, and say so.
  }
}
