// Which row of a list a press of Submit has made, on a site whose reply names no id.
//
// Ids only grow. If the presses that have no id yet were answered one after another, and the list
// has just as many new rows of the problem, then the first row is the first press's, and so on.
// Anything else is waited on, or is undecided.

/** A list that is asked for this long after an answer has that press's row, if it made one. */
const LISTED_WITHIN_MS = 15_000;
/** A press of another tab that has had no answer for this long is in a tab that was closed. */
const ANSWERED_WITHIN_MS = 30_000;

/** @typedef {{ kind: "own", id: number } | { kind: "wait" } | Ending} Finding */

/**
 * @param {Press} own
 * @param {Press[]} others Those of the other tabs.
 * @param {List} list
 * @param {number} now
 * @returns {Finding}
 */
export function ownRow(own, others, list, now) {
  const rivals = others.filter(({ problem }) => problem === own.problem);
  const found = rivals.filter(({ id }) => id !== null);
  const open = openPresses(own, rivals, now);
  const lastAnswer = Math.max(...open.map(({ answeredAt }) => answeredAt ?? Infinity));
  if (list.askedAt < lastAnswer) return { kind: "wait" };
  const finding = match(own, open, found, list.rows);
  if (finding) return finding;

  if (list.askedAt < lastAnswer + LISTED_WITHIN_MS) return { kind: "wait" };
  // Some press has made no row. One that the site was seen to take is believed before an old one.
  if (own.hasLanded) {
    const recent = open.filter(({ answeredAt }) => (answeredAt ?? 0) > own.floorAt);
    return match(own, recent, found, list.rows) ?? { kind: "wait" };
  }
  if (open.length > 1) return undecided("the site has not taken every tab's submission");
  return { kind: "refused", why: "the site does not list it" };
}

/**
 * `own`, and the presses with no id whose rows may be new to it, or to one of those. In their order.
 * @param {Press} own
 * @param {Press[]} rivals
 * @param {number} now
 * @returns {Press[]}
 */
function openPresses(own, rivals, now) {
  const open = [own];
  const unfound = rivals.filter(({ id }) => id === null);
  for (const press of unfound.sort((a, b) => (b.answeredAt ?? now) - (a.answeredAt ?? now))) {
    const earliestList = Math.min(...open.map(({ floorAt, at }) => floorAt || at));
    const isOpen =
      press.answeredAt === null
        ? now < press.at + ANSWERED_WITHIN_MS
        : earliestList < press.answeredAt + LISTED_WITHIN_MS;
    if (isOpen) open.push(press);
  }
  return open.sort((a, b) => a.at - b.at);
}

/**
 * Pairs the presses with the new rows. Gives nothing while there are too few of those.
 * @param {Press} own
 * @param {Press[]} open The presses with no id, in their order. `own` is one of them.
 * @param {Press[]} found Those that have one.
 * @param {Row[]} listed
 * @returns {Finding | undefined}
 */
function match(own, open, found, listed) {
  const first = open[0] ?? own;
  // What was found before the list that gave the floor is below the floor.
  const claims = found.filter(({ foundAt = 0 }) => foundAt >= first.floorAt);
  const earlierIds = claims.filter(({ at }) => at < first.at).map(({ id }) => id ?? 0);
  const floor = Math.max(first.floor ?? 0, first.seen, ...earlierIds);
  const unclaimed = listed
    .filter(({ id, problem }) => problem === own.problem && id > floor)
    .filter((row) => !claims.some(({ id }) => id === row.id))
    .sort((a, b) => a.id - b.id);
  if (unclaimed.length < open.length) return undefined;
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
