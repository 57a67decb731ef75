// Which row of a list a press of Submit has made, on a site whose reply names no id.
//
// Ids only grow. If the presses that have no id yet were answered one after another, and the list
// has just as many new rows of the problem, then the first row is the first press's, and so on.
// Anything else is waited on, or is undecided.

/** A press that came this long before another has its row in every list that the later one reads. */
const LISTED_WITHIN_MS = 60_000;
/** A press of another tab that has had no answer for this long is in a tab that was closed. */
const ANSWERED_WITHIN_MS = 30_000;

/**
 * `early`: this list was asked for too soon to tell. `unlisted`: rows are still missing.
 * @typedef {{ kind: "own", id: number } | { kind: "early" | "unlisted" } | Ending} Finding
 */

/**
 * @param {Press} own
 * @param {Press[]} others Those of the other tabs.
 * @param {List} list
 * @param {number} now
 * @returns {Finding}
 */
export function ownRow(own, others, list, now) {
  const rivals = others.filter(({ problem }) => problem === own.problem);
  /** @param {Press} press */
  const isOpen = ({ id, at, answeredAt }) =>
    id === null &&
    at > own.at - LISTED_WITHIN_MS &&
    (answeredAt !== null || now - at < ANSWERED_WITHIN_MS);
  const open = [own, ...rivals.filter(isOpen)].sort((a, b) => a.at - b.at);
  if (open.some(({ answeredAt }) => answeredAt === null || answeredAt > list.askedAt)) {
    return { kind: "early" };
  }

  const first = open[0] ?? own;
  const earlierIds = rivals.filter(({ at }) => at < first.at).map(({ id }) => id ?? 0);
  const floor = Math.max(first.floor ?? 0, first.seen, ...earlierIds);
  const unclaimed = list.rows
    .filter(({ id, problem }) => problem === own.problem && id > floor)
    .filter((row) => !rivals.some(({ id }) => id === row.id))
    .sort((a, b) => a.id - b.id);
  if (unclaimed.length < open.length) return { kind: "unlisted" };
  const rows = first.floor === null ? recentRows(unclaimed, open, first.lateFloor) : unclaimed;
  if (rows.length < open.length) {
    return undecided(
      "the list of your earlier submissions was not read before you pressed Submit, so the new " +
        "one cannot be told from them",
    );
  }
  // Each press of a double click may have made a row, and the last is that of the last press.
  const spare = rows.length - open.length;
  if (spare > (open.length === 1 ? own.repeats : 0)) {
    return undecided("something else was submitted to this problem too, and may be taken for it");
  }
  const ids = rows.slice(spare).map(({ id }) => id);
  const isInTurn = open.slice(1).every((later, before) => {
    const wasAnswered = (open[before]?.answeredAt ?? Infinity) <= later.at;
    return wasAnswered || (ids[before] ?? Infinity) <= (later.floor ?? 0);
  });
  const id = ids[open.indexOf(own)];
  if (isInTurn && id !== undefined) return { kind: "own", id };
  return undecided("another tab submitted to this problem before the site had answered");
}

/**
 * With no list from before the press: the rows that a list which was loading then did not have,
 * or else the newest ones, as far as they are still being judged.
 * @param {Row[]} rows The oldest is first.
 * @param {Press[]} presses
 * @param {number | null} lateFloor
 * @returns {Row[]}
 */
function recentRows(rows, presses, lateFloor) {
  if (!presses.every(({ hasLanded }) => hasLanded)) return [];
  const later = rows.filter(({ id }) => id > (lateFloor ?? Infinity));
  if (later.length > 0) return later;
  return rows.slice(rows.findLastIndex(({ state }) => state !== "pending") + 1);
}

/**
 * @param {string} why
 * @returns {Ending}
 */
function undecided(why) {
  return { kind: "undecided", why };
}
