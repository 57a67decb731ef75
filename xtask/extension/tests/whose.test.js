// A simulated site knows which press made each row, and `ownRow` may never name another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ownRow } from "../page/whose.js";

/** Gives whole numbers below a bound. */
function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * Up to three tabs submit to one problem. The list may run late, and the user may submit by hand too.
 */
function simulate(random) {
  const lag = random(2) * random(14_000);
  const made = [{ at: -100_000 }];
  const presses = Array.from({ length: 1 + random(3) }, () => {
    const at = 10_000 + random(random(2) ? 9000 : 60_000);
    const answeredAt = at + 2 + random(2) * random(3000);
    const press = { at, answeredAt, problem: "C", id: null, seen: 0, repeats: 0, place: "list" };
    if (random(5) === 0) press.place = "away";
    if (press.place === "away" && random(2) === 0) return press; // It never arrived.
    if (random(5) === 0) press.quitsAt = answeredAt;
    made.push({ at: at + 1 + random(answeredAt - at - 1), press });
    return press;
  });
  const byHandAt = random(3) === 0 ? 5000 + random(20_000) : 0;
  if (byHandAt) made.push({ at: byHandAt + random(3000) });
  made.sort((a, b) => a.at - b.at);
  const all = made.map((it, index) => ({ ...it, id: index + 1, judging: random(8000) }));
  const rowsAt = (time) =>
    all
      .filter(({ at }) => at + lag <= time)
      .map(({ id, at, judging }) => ({
        id,
        problem: "C",
        state: time < at + judging ? "pending" : "accepted",
      }));
  for (const press of presses) {
    const hasFloor = random(4) > 0;
    press.floorAt = hasFloor ? press.at - 1 - random(9000) : 0;
    press.floor = hasFloor ? rowsAt(press.floorAt).at(-1).id : null;
    press.lateFloor = hasFloor ? null : rowsAt(press.at - 1000 + random(3000)).at(-1).id;
  }
  return { presses, all, rowsAt, byHandAt };
}

/** Each tab looks at a fresh list now and then, and knows of the others what has happened by then. */
function follow({ presses, rowsAt, byHandAt }, random) {
  for (let now = 0; now < 110_000; now += 500) {
    for (const own of presses) {
      if (own.quitsAt < now) continue;
      if (own.answeredAt > now || own.id !== null || own.ending || random(3) > 0) continue;
      const others = presses
        .filter((it) => it !== own && it.at <= now && it.ending?.kind !== "refused")
        .map((it) => ({ ...it, answeredAt: it.answeredAt <= now ? it.answeredAt : null }));
      const askedAt = Math.max(own.answeredAt, now - random(3000));
      const list = { rows: rowsAt(askedAt + random(now - askedAt)), askedAt };
      const finding = ownRow(
        own,
        {
          presses: others,
          strays: byHandAt && byHandAt <= now ? [{ problem: "C", at: byHandAt }] : [],
        },
        list,
        now,
      );
      if (finding.kind === "doubt") Object.assign(own, finding.changes);
      if (finding.kind === "own") Object.assign(own, { id: finding.id, foundAt: now });
      if (finding.why) own.ending = finding;
    }
  }
}

test("a press is given its own row or none, and its own when it is alone", () => {
  const random = seeded(1);
  let [found, undecided] = [0, 0];
  for (let round = 0; round < 20_000; round++) {
    const site = simulate(random);
    follow(site, random);
    for (const press of site.presses) {
      const id = site.all.find((it) => it.press === press)?.id ?? null;
      const isAlone =
        site.presses.length === 1 && !site.byHandAt && press.floorAt > 0 && !press.quitsAt;
      if (press.id !== null || isAlone) assert.equal(press.id, id, JSON.stringify(site));
      if (press.id !== null) found += 1;
      if (press.ending) undecided += 1;
    }
  }
  assert.ok(found > 5000 && undecided > 5000, `${found} found, ${undecided} undecided`);
});

test("an old press that has made no row holds up a later one only for a while", () => {
  const common = { problem: "C", id: null, floor: 1, seen: 0, repeats: 0, place: "list" };
  const old = { ...common, floorAt: 1000, at: 2000, answeredAt: 2100 };
  const own = { ...common, floorAt: 4000, at: 5000, answeredAt: 5100 };
  const rows = [2, 1].map((id) => ({ id, problem: "C", state: "accepted" }));
  const at = (askedAt) => ownRow(own, { presses: [old], strays: [] }, { rows, askedAt }, askedAt);
  assert.deepEqual([at(6000).kind, at(21_000)], ["doubt", { kind: "own", id: 2 }]);
});
