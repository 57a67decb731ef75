// What the tabs of one site tell each other, through its `localStorage`: each job's press of
// Submit, and the newest submission that any tab has seen. It holds no code, and lasts an hour.

import { isOwnList, newestOf, readRows } from "./rows.js";
import { thisSite } from "./sites.js";
import { parsed } from "./time.js";

const PRESS = "ladle-press-";
/** While this is there, `content.js` calls `noteShownList` on every page. */
const NEWEST = "ladle-newest";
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
 * @returns {Press[]}
 */
export function pressesOfOthers(ticket) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PRESS));
  return keys.filter((key) => key !== PRESS + ticket).flatMap((key) => read(key) ?? []);
}

/** @returns {number} */
export function newestSeen() {
  return read(NEWEST)?.id ?? 0;
}

/** Has the site's other tabs note the lists that they show, from now on. */
export function collectLists() {
  write(NEWEST, { id: newestSeen(), at: Date.now() });
}

export async function noteShownList() {
  const site = thisSite();
  await parsed();
  const newest = read(NEWEST);
  if (!newest) return void pressesOfOthers(""); // Reading drops those that have expired too.
  if (!site.list || !isOwnList(site.list, location)) return;
  const rows = readRows(site, site.list, document);
  if (typeof rows === "string") return;
  write(NEWEST, { ...newest, id: Math.max(newest.id, newestOf(rows)) });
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
 * @param {{ at: number, id: number | null }} entry
 */
function write(key, entry) {
  try {
    localStorage.setItem(key, JSON.stringify(entry));
  } catch {
    // The site has filled its storage. Other tabs then find a row too many, and say so.
  }
}
