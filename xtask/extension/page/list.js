// Follows a submission on a site that answers its form by going on to a list of submissions.

import { lastAttempt, newAttempt, saveAttempt } from "./attempt.js";
import { refusalOf, useEditor } from "./form.js";
import { collectLists, newestShown, pressesOfOthers, publish } from "./ledger.js";
import { fetchRows, isOwnList, newestOf, readRows } from "./rows.js";
import { SUBMIT_PATH } from "./sites.js";
import { loading, onRestore } from "./time.js";
import { ownRow } from "./whose.js";

/** The site is asked this seldom. A list that is on show brings itself up to date. */
const FETCH_INTERVAL_MS = 4_000;

/** When this page was asked for. After a form's redirect, that is when the site had answered. */
const ASKED_AT = Date.now() - performance.now() + (loading()?.redirectEnd ?? 0);

/** @implements {Follower} */
export class ListFollower {
  #site;
  #selectors;
  #ticket;
  /** @type {number | null} */
  #floor = null;
  #floorAt = 0;
  /** @type {List | string | undefined} The last list that was read, or why none was. */
  #list;
  /** What the table on show held at the last look. */
  #shown = "";
  #hasFetchedRows = false;
  /** @type {number | undefined} */
  #nextFetch;
  /** Whether this page came in answer to the press, and may be the form again. */
  #isAnswer = false;

  /**
   * @param {Site} site
   * @param {ListSelectors} selectors
   * @param {string} ticket
   */
  constructor(site, selectors, ticket) {
    this.#site = site;
    this.#selectors = selectors;
    this.#ticket = ticket;
    this.#arrive();
    onRestore(() => {
      this.#nextFetch = 0;
      this.#update({ answeredAt: this.#press()?.answeredAt ?? Date.now() });
    });
  }

  prepare() {
    collectLists();
    const note = async () => {
      const askedAt = Date.now();
      if (this.isTaken()) return;
      const rows = await fetchRows(this.#site, this.#selectors, this.#selectors.address());
      if (typeof rows === "string") return;
      const press = this.#press();
      if (press && press.at >= askedAt) this.#update({ lateFloor: newestOf(rows) });
      else if (askedAt > this.#floorAt) [this.#floor, this.#floorAt] = [newestOf(rows), askedAt];
    };
    // The user may have submitted elsewhere meanwhile.
    window.addEventListener("focus", note);
    return note();
  }

  /** @type {Follower["sent"]} */
  sent(_path, job, checks) {
    // A bot check posts to the form's address too.
    const hasEditor = "texts" in useEditor(this.#site.form);
    if (job.role !== "form" || !hasEditor || this.isTaken()) return undefined;
    const { problemAt } = this.#site;
    const last = this.#press();
    /** @type {Press} */
    const press = {
      ...newAttempt(checks),
      problem: problemAt(location.pathname) ?? problemAt(job.problem) ?? "",
      list: this.#selectors.address() ?? null,
      floor: this.#floor,
      floorAt: this.#floorAt,
      lateFloor: null,
      seen: newestShown(this.#floorAt || ASKED_AT),
      repeats: last ? last.repeats + 1 : 0,
      hasLanded: false,
    };
    if (checks.problem === "wrong") {
      press.ending = { kind: "undecided", why: "the form was sent for another problem" };
    }
    [this.#list, this.#isAnswer, this.#nextFetch] = [undefined, false, undefined];
    this.#save(press);
    return ({ status }) => {
      if (this.#press()?.at !== press.at) return;
      const isRefused = status >= 400 && status < 500;
      if (isRefused) this.#refuse(`the site refused it with status ${status}`);
      else this.#update({ answeredAt: Date.now() });
    };
  }

  poll() {
    const press = this.#press();
    if (!press || document.readyState === "loading") return;
    if (press.answeredAt === null) {
      if (!this.#isAnswer || "needs" in useEditor(this.#site.form)) return;
      const said = refusalOf(this.#site.form);
      return this.#refuse(said ? `the site refused it: ${said}` : "the site showed the form again");
    }
    const isOnShow = this.#readShown(press);
    this.#nextFetch ??= performance.now() + (isOnShow ? FETCH_INTERVAL_MS : 0);
    if (performance.now() >= this.#nextFetch) this.#fetch(press);
    if (press.id === null && typeof this.#list === "object") this.#identify(press, this.#list);
  }

  /** @type {Follower["reading"]} */
  reading() {
    const list = this.#list;
    if (typeof list === "string") return { kind: "unreadable", why: list };
    const ownId = this.#press()?.id;
    const row = list?.rows.find(({ id }) => id === ownId);
    if (!row) return undefined;
    const { id, state, verdict } = row;
    if (state) return { kind: "found", submission: { id, state, verdict } };
    return { kind: "unreadable", why: `the row of submission ${id} is not as expected` };
  }

  isTaken() {
    const press = this.#press();
    return press !== undefined && (press.hasLanded || press.id !== null);
  }

  /** Notes what this page, having loaded after a press, shows of the site's answer. */
  #arrive() {
    const press = this.#press();
    if (!press || this.isTaken()) return;
    const type = loading()?.type;
    const answeredAt = press.answeredAt ?? ASKED_AT;
    if (isOwnList(this.#selectors, location) && type !== "back_forward") {
      this.#update({ answeredAt, hasLanded: true, list: press.list ?? location.href });
    } else if (SUBMIT_PATH.test(location.pathname) && type === "navigate") {
      this.#isAnswer = true;
    } else {
      this.#update({ answeredAt });
    }
  }

  /**
   * Reads the table on show, if it counts. An empty list from before the press may be one that only
   * the page's scripts fill, whose old rows would pass for new. So that needs a fetch with rows.
   * @param {Press} press
   * @returns {boolean}
   */
  #readShown(press) {
    const counts = press.floor !== 0 || this.#hasFetchedRows;
    if (!counts || !isOwnList(this.#selectors, location)) return false;
    const rows = readRows(this.#site, this.#selectors, document);
    const shown = JSON.stringify(rows);
    if (shown !== this.#shown) {
      // A page from the history may be older than the press.
      const askedAt = loading()?.type === "back_forward" ? 0 : ASKED_AT;
      this.#list = typeof rows === "string" ? rows : { rows, askedAt };
    }
    this.#shown = shown;
    return true;
  }

  /** @param {Press} press */
  async #fetch(press) {
    const askedAt = Date.now();
    this.#nextFetch = Infinity;
    const rows = await fetchRows(this.#site, this.#selectors, press.list);
    this.#nextFetch = performance.now() + FETCH_INTERVAL_MS;
    this.#hasFetchedRows ||= typeof rows !== "string" && rows.length > 0;
    this.#list = typeof rows === "string" ? rows : { rows, askedAt };
  }

  /**
   * @param {Press} press
   * @param {List} list
   */
  #identify(press, list) {
    const finding = ownRow(press, pressesOfOthers(this.#ticket), list, Date.now());
    if (finding.kind === "own") this.#update({ id: finding.id, foundAt: Date.now() });
    else if (finding.kind !== "wait") this.#update({ ending: finding });
  }

  /** @param {string} why */
  #refuse(why) {
    this.#update({ ending: { kind: "refused", why } });
  }

  /**
   * The press that is being followed.
   * @returns {Press | undefined}
   */
  #press() {
    const press = /** @type {Press | null} */ (lastAttempt(this.#ticket));
    return press && !press.ending ? press : undefined;
  }

  /** @param {Partial<Press>} changes */
  #update(changes) {
    const press = this.#press();
    if (press) this.#save({ ...press, ...changes });
  }

  /** @param {Press} press */
  #save(press) {
    saveAttempt(this.#ticket, press);
    publish(this.#ticket, press);
  }
}
