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
 * Up to three tabs submit to one problem. Either the list runs late, or others submit too: with
 * both at once, nothing could tell.
 */
function simulate(random) {
  const lag = random(2) * random(6000);
  const made = [{ at: -100_000 }];
  const presses = Array.from({ length: 1 + random(3) }, () => {
    const at = random(9000);
    const answeredAt = at + 2 + random(2) * random(3000);
    const press = { at, answeredAt, problem: "C", id: null, seen: 0, repeats: 0, hasLanded: true };
    made.push({ at: at + 1 + random(answeredAt - at - 1), press });
    return press;
  });
  if (lag === 0 && random(3) === 0) made.push({ at: random(12_000) });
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
    // With no list from before, a row that is judged already cannot be told from an old one.
    const hasFloor = presses.length > 1 || all.length > 2 || random(3) > 0;
    press.floor = hasFloor ? rowsAt(press.at - 1 - random(5000)).at(-1).id : null;
    press.lateFloor = hasFloor ? null : rowsAt(press.at - 1000 + random(3000)).at(-1).id;
  }
  return { presses, all, rowsAt };
}

/** Each tab looks at a fresh list now and then, and knows of the others what has happened by then. */
function follow({ presses, rowsAt }, random) {
  for (let now = 0; now < 30_000; now += 500) {
    for (const own of presses) {
      if (own.answeredAt > now || own.id !== null || own.ending || random(3) > 0) continue;
      const others = presses
        .filter((it) => it !== own && it.at <= now)
        .map((it) => ({ ...it, answeredAt: it.answeredAt <= now ? it.answeredAt : null }));
      const askedAt = Math.max(own.answeredAt, now - random(3000));
      const list = { rows: rowsAt(askedAt + random(now - askedAt)), askedAt };
      const finding = ownRow(own, others, list, now);
      if (finding.kind === "own") own.id = finding.id;
      if (finding.kind === "undecided") own.ending = finding;
    }
  }
}

test("a press is given its own row or none, and its own when it is alone", () => {
  const random = seeded(1);
  let [found, undecided] = [0, 0];
  for (let round = 0; round < 20_000; round++) {
    const site = simulate(random);
    follow(site, random);
    for (const { press, id } of site.all.filter((it) => it.press)) {
      const isAlone = site.all.length === 2 && press.floor !== null;
      if (press.id !== null || isAlone) assert.equal(press.id, id, JSON.stringify(site.all));
      if (press.id === null) undecided += 1;
      else found += 1;
    }
  }
  assert.ok(found > 2 * undecided && undecided > 0, `${found} found, ${undecided} undecided`);
});
