// Notes each press of Submit that no job follows, so that no job takes its row for its own.

import { chosenProblem, useEditor } from "./form.js";
import { noteStray } from "./ledger.js";
import { thisSite } from "./sites.js";

let isFollowed = () => false;

/**
 * Leaves out the presses that this tab's job follows.
 * @param {() => boolean} follows
 */
export function exempt(follows) {
  isFollowed = follows;
}

/** A press that the page cancels counts too, since its script may send the form. */
export function notePresses() {
  const site = thisSite();
  const note = () => {
    if (!site.list || isFollowed() || "needs" in useEditor(site.form)) return;
    noteStray(site.problemAt(location.pathname) ?? chosenProblem(site.form), Date.now());
  };
  window.addEventListener("submit", note, true);
}
