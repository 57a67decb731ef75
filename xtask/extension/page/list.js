// Follows a submission on a site that answers its form by going on to a list of submissions.

import { lastAttempt, newAttempt, saveAttempt } from "./attempt.js";
import { refusalOf, useEditor } from "./form.js";
import { collectLists, neighboursOf, newestShown, publish } from "./ledger.js";
import { fetchRows, isOwnList, newestOf, readRows } from "./rows.js";
import { SUBMIT_PATH } from "./sites.js";
import { loading, onRestore } from "./time.js";
import { isTaken, ownRow } from "./whose.js";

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
      this.#moveTo("away", Date.now());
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
    // A press that is still in doubt may have made a row, so its floor stays.
    const last = this.#press();
    const { floor, floorAt, seen } = last ?? {
      floor: this.#floor,
      floorAt: this.#floorAt,
      seen: newestShown(this.#floorAt || ASKED_AT),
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
    if (checks.problem === "wrong") {
      press.ending = { kind: "undecided", why: "the form was sent for another problem" };
    }
    [this.#list, this.#nextFetch] = [undefined, undefined];
    this.#save(press);
    return ({ status }) => {
      if (this.#press()?.at !== press.at) return;
      const isRefused = status >= 400 && status < 500;
      if (isRefused) this.#refuse(`the site refused it with status ${status}`);
      else this.#update({ answeredAt: Date.now() });
    };
  }

  poll() {
    if (document.readyState === "loading") return;
    this.#noticeForm();
    const press = this.#press();
    if (!press || press.answeredAt === null) return;
    const isOnShow = this.#readShown(press);
    this.#nextFetch ??= performance.now() + (isOnShow ? FETCH_INTERVAL_MS : 0);
    if (performance.now() >= this.#nextFetch) this.#fetch(press);
    if (press.id === null && typeof this.#list === "object") this.#identify(press, this.#list);
  }

  /** @type {Follower["reading"]} */
  reading() {
    const [list, press] = [this.#list, this.#press()];
    const status = loading()?.responseStatus ?? 0;
    if (press?.place === "obstacle" && press.id === null && status >= 400) {
      const why = `the site answered with status ${status}; if that is a bot check, pass it`;
      return { kind: "unreadable", why };
    }
    if (typeof list === "string") return { kind: "unreadable", why: list };
    const row = list?.rows.find(({ id }) => id === press?.id);
    if (!row) return undefined;
    const { id, state, verdict } = row;
    if (state) return { kind: "found", submission: { id, state, verdict } };
    return { kind: "unreadable", why: `the row of submission ${id} is not as expected` };
  }

  isTaken() {
    const press = this.#press();
    return press !== undefined && (isTaken(press) || press.id !== null);
  }

  /** Notes what this page, having loaded after a press, shows of the site's answer. */
  #arrive() {
    const press = this.#lastPress();
    if (!press) return;
    const { type, redirectCount = 0 } = loading() ?? {};
    // A form's own request is redirected. After a script's request, the script goes on to the list.
    const isScripted = press.place === "form" && press.answeredAt !== null;
    const isAnswer = isScripted || (redirectCount > 0 && press.place !== "away");
    if (type === "back_forward") {
      this.#moveTo("away", ASKED_AT);
    } else if (isOwnList(this.#selectors, location) && isAnswer) {
      this.#moveTo("list", isScripted ? (press.answeredAt ?? 0) : ASKED_AT);
    } else {
      const isAtForm = SUBMIT_PATH.test(location.pathname);
      this.#moveTo(isAtForm && press.place !== "away" ? "obstacle" : "away", Date.now());
      if (!isAtForm && press.place === "form" && redirectCount > 0) {
        this.#refuse(`the site went on to ${location.pathname}, and not to your submissions`);
      }
    }
  }

  /**
   * @param {Press["place"]} place
   * @param {number} time
   */
  #moveTo(place, time) {
    const press = this.#lastPress();
    if (!press || isTaken(press) || press.id !== null) return;
    if (place !== "list")
      return this.#save({ ...press, place, answeredAt: press.answeredAt ?? time });
    // A bot check that is passed, or an error page that is reloaded, sends the request again.
    const isRetried = press.place === "obstacle" && press.ending?.kind === "refused";
    const ending = isRetried ? null : press.ending;
    const list = press.list ?? location.href;
    this.#save({ ...press, place, answeredAt: time, ending, list, isDoubted: false });
  }

  /** The page at the form's address has turned out to be a form, which may say what was wrong. */
  #noticeForm() {
    const { form } = this.#site;
    if (this.#lastPress()?.place !== "obstacle" || "needs" in useEditor(form)) return;
    this.#moveTo("away", Date.now());
    const said = refusalOf(form);
    if (said) this.#refuse(`the site refused it: ${said}`);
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
    const finding = ownRow(press, neighboursOf(this.#ticket), list, Date.now());
    if (finding.kind === "own") this.#update({ id: finding.id, foundAt: Date.now() });
    else if (finding.kind === "doubt") this.#update(finding.changes);
    else if (finding.kind !== "wait") this.#update({ ending: finding });
  }

  /** @param {string} why */
  #refuse(why) {
    const mayHaveRow = Boolean(this.#press()?.repeats);
    const answeredAt = Date.now();
    this.#update(mayHaveRow ? { refusal: why, answeredAt } : { ending: { kind: "refused", why } });
  }

  #lastPress() {
    return /** @type {Press | null} */ (lastAttempt(this.#ticket));
  }

  /**
   * The press that is being followed.
   * @returns {Press | undefined}
   */
  #press() {
    const press = this.#lastPress();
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
