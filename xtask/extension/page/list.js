// Follows a submission on a site that answers its form by going on to a list of submissions.

import { newAttempt, takeArrivals } from "./attempt.js";
import { refusalOf, useEditor } from "./form.js";
import { collectLists, neighboursOf, newestShown, noteStray } from "./ledger.js";
import { PressRecord } from "./press.js";
import { fetchRows, isOwnList, newestOf, readRows } from "./rows.js";
import { loading, onRestore } from "./time.js";
import { hasLanded, ownRow } from "./whose.js";

/** The site is asked this seldom. A list that is on show brings itself up to date. */
const FETCH_INTERVAL_MS = 4_000;

/** @implements {Follower} */
export class ListFollower {
  #site;
  #selectors;
  #ticket;
  #record;
  /** When this page was asked for. */
  #askedAt;
  /** @type {number | null} */
  #floor = null;
  #floorAt = 0;
  /** @type {List | undefined} The last list that was read. */
  #list;
  /** @type {string | undefined} Why the last look gave none. */
  #trouble;
  /** What the table on show held at the last look. */
  #shown = "";
  #hasFetchedRows = false;
  /** @type {number | undefined} */
  #nextFetch;

  /**
   * @param {Site} site
   * @param {ListSelectors} selectors
   * @param {string} ticket
   */
  constructor(site, selectors, ticket) {
    this.#site = site;
    this.#selectors = selectors;
    this.#ticket = ticket;
    this.#record = new PressRecord(selectors, ticket);
    const arrivals = takeArrivals();
    this.#askedAt = arrivals.at(-1)?.askedAt ?? 0;
    arrivals.forEach((arrival) => this.#record.arrive(arrival));
    onRestore(() => {
      takeArrivals().forEach((arrival) => this.#record.arrive(arrival));
      this.#nextFetch = 0;
      this.#record.moveTo("away", Date.now());
    });
  }

  prepare() {
    collectLists();
    const note = async () => {
      const askedAt = Date.now();
      if (this.isTaken()) return;
      const rows = await fetchRows(this.#site, this.#selectors, this.#selectors.address());
      if (!Array.isArray(rows)) return;
      const press = this.#record.current();
      if (press && press.at >= askedAt) this.#record.update({ lateFloor: newestOf(rows) });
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
    // A press that is still in doubt may have made a row, so its floor stays.
    let last = this.#record.current();
    if (last && (last.checks.text !== "right" || checks.text !== "right")) {
      // It may have been other code, whose row is not to pass for this one's.
      noteStray(last.problem, last.at);
      last = undefined;
    }
    const { floor, floorAt, seen } = last ?? {
      floor: this.#floor,
      floorAt: this.#floorAt,
      seen: newestShown(this.#floorAt || this.#askedAt),
    };
    /** @type {Press} */
    const press = {
      ...newAttempt(checks),
      problem: problemAt(location.pathname) ?? problemAt(job.problem) ?? "",
      list: this.#selectors.address() ?? null,
      floor,
      floorAt,
      seen,
      lateFloor: null,
      repeats: last ? last.repeats + 1 : 0,
      place: "form",
      isDoubted: false,
    };
    this.#list = this.#trouble = this.#nextFetch = undefined;
    this.#record.save(press);
    return ({ status }) => {
      if (this.#record.current()?.at !== press.at) return;
      const isRefused = status >= 400 && status < 500;
      if (isRefused) this.#record.refuse(`the site refused it with status ${status}`);
      else this.#record.update({ answeredAt: Date.now() });
    };
  }

  poll() {
    if (document.readyState === "loading") return;
    this.#noticeForm();
    const press = this.#record.current();
    if (!press || press.answeredAt === null) return;
    const isOnShow = this.#readShown(press);
    this.#nextFetch ??= performance.now() + (isOnShow ? FETCH_INTERVAL_MS : 0);
    if (performance.now() >= this.#nextFetch) this.#fetch(press);
    if (press.id === null && this.#list) this.#identify(press, this.#list);
  }

  /** @type {Follower["reading"]} */
  reading() {
    const [list, press] = [this.#list, this.#record.current()];
    const status = loading()?.responseStatus ?? 0;
    if (press?.place === "obstacle" && press.id === null && status >= 400) {
      const why = `the site answered with status ${status}; if that is a bot check, pass it`;
      return { kind: "unreadable", why };
    }
    const row = list?.rows.find(({ id }) => id === press?.id);
    const isFinal = row?.state && row.state !== "pending";
    if (this.#trouble && !isFinal) return { kind: "unreadable", why: this.#trouble };
    if (!row) return undefined;
    const { id, state, verdict } = row;
    if (state) return { kind: "found", submission: { id, state, verdict } };
    return { kind: "unreadable", why: `the row of submission ${id} is not as expected` };
  }

  isTaken() {
    const press = this.#record.current();
    return press !== undefined && (hasLanded(press) || press.id !== null);
  }

  /** The page at the form's address has turned out to be a form, which may say what was wrong. */
  #noticeForm() {
    const { form } = this.#site;
    if (this.#record.last()?.place !== "obstacle" || "needs" in useEditor(form)) return;
    this.#record.moveTo("away", Date.now());
    const said = refusalOf(form);
    if (said) this.#record.refuse(`the site refused it: ${said}`);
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
      const askedAt = loading()?.type === "back_forward" ? 0 : this.#askedAt;
      this.#take(rows, askedAt);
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
    if (this.#record.current()?.at !== press.at) return;
    this.#take(rows, askedAt);
    if (Array.isArray(rows)) {
      this.#hasFetchedRows ||= rows.length > 0;
    } else if (rows.leadsAway && !this.isTaken()) {
      this.#record.update({ ending: { kind: "refused", why: rows.why } });
    } else if (this.#list && this.#shown && hasLanded(press)) {
      // The table on show is all that there is to go by.
      this.#list.askedAt &&= askedAt;
    }
  }

  /**
   * @param {Row[] | Unreadable} rows
   * @param {number} askedAt
   */
  #take(rows, askedAt) {
    if (Array.isArray(rows)) [this.#list, this.#trouble] = [{ rows, askedAt }, undefined];
    else this.#trouble = rows.why;
  }

  /**
   * @param {Press} press
   * @param {List} list
   */
  #identify(press, list) {
    const finding = ownRow(press, neighboursOf(this.#ticket), list, Date.now());
    if (finding.kind === "own") this.#record.update({ id: finding.id, foundAt: Date.now() });
    else if (finding.kind === "doubt") this.#record.update(finding.changes);
    else if (finding.kind !== "wait") this.#record.update({ ending: finding });
  }
}
