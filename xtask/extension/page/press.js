// The record of a tab's press of Submit, and what each later page of the tab adds to it.

import { lastAttempt, saveAttempt } from "./attempt.js";
import { publish } from "./ledger.js";
import { isOwnList } from "./rows.js";
import { SUBMIT_PATH } from "./sites.js";
import { hasLanded } from "./whose.js";

export class PressRecord {
  #selectors;
  #ticket;

  /**
   * @param {ListSelectors} selectors
   * @param {string} ticket
   */
  constructor(selectors, ticket) {
    this.#selectors = selectors;
    this.#ticket = ticket;
  }

  /**
   * Notes what a page that has loaded after a press shows of the site's answer.
   * @param {Arrival} arrival
   */
  arrive({ address, type, isRedirect, askedAt, at }) {
    const press = this.last();
    if (!press || at < press.at) return;
    const url = new URL(address);
    // A form's own request is redirected. After a script's request, the script goes on to the list.
    const scriptAnsweredAt = press.place === "form" ? press.answeredAt : null;
    const isAnswer = scriptAnsweredAt !== null || (isRedirect && press.place !== "away");
    if (type === "back_forward") {
      this.moveTo("away", at);
    } else if (isOwnList(this.#selectors, url) && isAnswer) {
      this.moveTo("list", scriptAnsweredAt ?? askedAt);
      this.update({ list: press.list ?? address });
    } else if (SUBMIT_PATH.test(url.pathname)) {
      this.moveTo(press.place === "away" ? "away" : "obstacle", at);
      // Reloading an error page sends the form again.
      if (type === "reload" && press.place === "obstacle") {
        this.update({ repeats: press.repeats + 1, answeredAt: at });
      }
    } else {
      this.moveTo("away", at);
    }
  }

  /**
   * @param {Press["place"]} place
   * @param {number} time
   */
  moveTo(place, time) {
    const press = this.last();
    if (!press || hasLanded(press) || press.id !== null) return;
    if (place !== "list") {
      return this.save({ ...press, place, answeredAt: press.answeredAt ?? time });
    }
    // A bot check that is passed, or an error page that is reloaded, sends the request again.
    const isRetried = press.place === "obstacle" && press.ending?.kind === "refused";
    const ending = isRetried ? null : press.ending;
    this.save({ ...press, place, answeredAt: time, ending, isDoubted: false });
  }

  /**
   * Ends the press, unless one that came just before it may have made a row.
   * @param {string} why
   */
  refuse(why) {
    const mayHaveRow = Boolean(this.current()?.repeats);
    const answeredAt = Date.now();
    this.update(mayHaveRow ? { refusal: why, answeredAt } : { ending: { kind: "refused", why } });
  }

  /** The last press, even if it has ended. */
  last() {
    return /** @type {Press | null} */ (lastAttempt(this.#ticket));
  }

  /**
   * The press that is being followed.
   * @returns {Press | undefined}
   */
  current() {
    const press = this.last();
    return press && !press.ending ? press : undefined;
  }

  /** @param {Partial<Press>} changes */
  update(changes) {
    const press = this.current();
    if (press) this.save({ ...press, ...changes });
  }

  /** @param {Press} press */
  save(press) {
    saveAttempt(this.#ticket, press);
    publish(this.#ticket, press);
  }
}
