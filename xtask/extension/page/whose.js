// Which row of a list a press of Submit has made, on a site whose reply names no id.
//
// Ids only grow. If the presses that have no id yet were answered one after another, and the list
// has just as many new rows of the problem, then the first row is the first press's, and so on.
//
// That is believed at once if the site answered each press with a list that had the rows. In any
// doubt, as after an error page or with a list that runs late, it must hold of a later list.

/** A list that is asked for this long after an answer has that press's row, if it made one. */
const LISTED_WITHIN_MS = 15_000;
/** A press of another tab that has had no answer for this long is in a tab that was closed. */
const ANSWERED_WITHIN_MS = 30_000;
const SOMETHING_ELSE = "something else was submitted too, and may be taken for it";

/**
 * With `doubt`, the press is to take on these changes, and look again.
 * @typedef {{ kind: "own", id: number } | { kind: "wait" } | Ending
 *   | { kind: "doubt", changes: Partial<Press> }} Finding
 */

/**
 * @param {Press} own
 * @param {Neighbours} neighbours
 * @param {List} list
 * @param {number} now
 * @returns {Finding}
 */
export function ownRow(own, { presses, strays }, list, now) {
  const rows = list.rows
    .filter(({ problem }) => problem === own.problem)
    .sort((a, b) => a.id - b.id);
  if (list.askedAt < (own.answeredAt ?? Infinity)) return { kind: "wait" };
  if (own.floor === null) return inferredFloor(own, rows);
  const rivals = presses.filter(({ problem }) => problem === own.problem);
  const found = rivals.filter(({ id }) => id !== null);
  const open = openPresses(own, rivals, now);
  const lastAnswer = Math.max(...open.map(({ answeredAt }) => answeredAt ?? Infinity));
  if (list.askedAt < lastAnswer) return { kind: "wait" };
  const abandoned = rivals.filter((press) => press.answeredAt === null && !open.includes(press));
  const hasStray = [...strays, ...abandoned].some((stray) => mayBeNewTo(open[0] ?? own, stray));

  const finding = match(own, open, found, rows);
  const isSure = open.every((press) => hasLanded(press) && !press.isDoubted && !press.repeats);
  if (list.askedAt < lastAnswer + LISTED_WITHIN_MS) {
    if (!finding && !own.isDoubted) return { kind: "doubt", changes: { isDoubted: true } };
    return finding && isSure && !hasStray ? finding : { kind: "wait" };
  }
  // Only a press that surely has a row of its own cannot have been given a stray's.
  if (finding) return isSure || !hasStray ? finding : undecided(SOMETHING_ELSE);

  // Some press has made no row. A recent one that the site was seen to take is believed first.
  const believed = open.filter(
    (press) => hasLanded(press) && (press.answeredAt ?? 0) > own.floorAt,
  );
  if (hasLanded(own)) {
    if (hasStray) return undecided(SOMETHING_ELSE);
    return match(own, believed, found, rows) ?? { kind: "wait" };
  }
  const withOwn = open.filter((press) => press === own || believed.includes(press));
  if (match(own, withOwn, found, rows)) return undecided(SOMETHING_ELSE);
  return { kind: "refused", why: own.refusal ?? "the site has not listed it" };
}

/**
 * Whether a press that nobody follows may have a row that `press` finds new.
 * @param {Press} press
 * @param {Neighbours["strays"][number]} stray
 */
function mayBeNewTo({ problem, floorAt, at }, stray) {
  /** @param {string} name `9/C` ends as the form's `C` and `9C` do. */
  const plain = (name) => name.replace("/", "").toUpperCase();
  const isRecent = stray.at + ANSWERED_WITHIN_MS > (floorAt || at);
  return isRecent && plain(problem).endsWith(plain(stray.problem));
}

/**
 * Whether the site answered it by going on to the list.
 * @param {Press} press
 */
export function hasLanded({ place }) {
  return place === "list";
}

/**
 * With no list from before the press, its row is one that a list which was loading then did not
 * have, or else the newest, if that is still being judged.
 * @param {Press} own
 * @param {Row[]} rows The oldest is first.
 * @returns {Finding}
 */
function inferredFloor(own, rows) {
  const newest = rows.at(-1) ?? { id: 1, state: "pending" };
  const isNew = newest.id > (own.lateFloor ?? Infinity) || newest.state === "pending";
  if (hasLanded(own) && isNew) {
    return { kind: "doubt", changes: { floor: newest.id - 1, isDoubted: true } };
  }
  return undecided(
    "the list of your earlier submissions was not read before you pressed Submit, so the new " +
      "one cannot be told from them",
  );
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
 * @param {Row[]} listed The problem's. The oldest is first.
 * @returns {Finding | undefined}
 */
function match(own, open, found, listed) {
  const first = open[0] ?? own;
  // An inferred floor holds only for a press that is alone.
  if (open.length > 1 && open.some(({ floorAt }) => floorAt === 0)) {
    return undecided(SOMETHING_ELSE);
  }
  // What was found before the list that gave the floor is below the floor.
  const claims = found.filter(({ foundAt = 0 }) => foundAt >= first.floorAt);
  const earlierIds = claims.filter(({ at }) => at < first.at).map(({ id }) => id ?? 0);
  const floor = Math.max(first.floor ?? 0, first.seen, ...earlierIds);
  const rows = listed.filter((row) => row.id > floor && !claims.some(({ id }) => id === row.id));
  if (rows.length < open.length) return undefined;
  // Each press of a double click may have made a row, and the last is that of the last press.
  const spare = rows.length - open.length;
  if (spare > (open.length === 1 ? own.repeats : 0)) return undecided(SOMETHING_ELSE);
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
 * @param {string} why
 * @returns {Ending}
 */
function undecided(why) {
  return { kind: "undecided", why };
}
