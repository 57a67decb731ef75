// This page's part in a job of `ladle submit`. ladle keeps the job's state, since a job goes
// through several pages: each page reports what it sees, and is told its next step.

import { messageOf, say } from "./banner.js";
import { checkedSubmissions } from "./checks.js";
import { editorReady, fill } from "./fill.js";
import { contentOf, onSubmit } from "./form.js";
import { post } from "./ladle.js";
import { listedSubmissions } from "./list.js";
import { thisSite } from "./sites.js";
import { parsed, sleep } from "./time.js";

/**
 * Where a site's verdicts are read.
 * @typedef {object} Submissions
 * @property {(pressed: () => void) => Promise<void>} watch Starts to note what is submitted, and
 *   resolves once it has tried to learn what was submitted before.
 * @property {() => { newest: number | null, list: string | null }} before The newest id so far,
 *   or null if that is not known, and the address of the list.
 * @property {(step: Extract<Step, { step: "follow" }>) => Promise<Submission[]>} latest
 */

const UNSENT = "ladle-unsent-press";
const POLL_MS = 300;
/** How long "Press Submit" waits for the list of earlier submissions, which a verdict needs. */
const LIST_PATIENCE_MS = 3_000;

/**
 * @param {string} ticket
 * @param {() => void} forget Drops the ticket, so that the tab's later pages leave ladle alone.
 */
export async function work(ticket, forget) {
  const { form, list } = thisSite();
  const submissions = list ? listedSubmissions(list) : checkedSubmissions();
  /** @type {Step} */
  let next = { step: "wait" };

  /** @param {JobReport} report */
  const letterOf = (report) => ({ ticket, body: { page: location.href, report } });

  /** @param {JobReport} report */
  const tell = async (report) => {
    const step = post(letterOf(report));
    step.catch(forget);
    return (next = /** @type {Step} */ (await step));
  };

  let isFollowing = false;
  const follow = async () => {
    if (isFollowing) return;
    isFollowing = true;
    while (next.step === "follow") {
      const listed = await submissions.latest(next);
      await tell({ kind: "listed", submissions: listed }).catch(() => (next = { step: "done" }));
      await sleep(POLL_MS);
    }
    isFollowing = false;
  };

  /** @type {string | undefined} */
  let source;
  const pressed = async () => {
    /** @type {JobReport} */
    const report = { kind: "pressed", text: contentOf(form, source), ...submissions.before() };
    sessionStorage.setItem(UNSENT, JSON.stringify(letterOf(report)));
    // Once `submit` has ended, there is nobody to tell.
    await tell(report).catch(() => {});
    sessionStorage.removeItem(UNSENT);
    // A site with a list goes on to that, unless it refuses the form.
    if (!list) await follow();
  };

  await sendUnsent();
  const first = await tell({ kind: "opened" }).catch(() => next);
  await parsed();
  if (first.step === "follow") return follow();
  if (first.step !== "prepare" && first.step !== "watch") return;
  const noted = Promise.race([submissions.watch(pressed), sleep(LIST_PATIENCE_MS)]);
  onSubmit(form, pressed);
  if (first.step === "watch") return;
  try {
    await editorReady(form, () => tell({ kind: "needs-language" }));
    const taken = await tell({ kind: "take" });
    if (taken.step !== "fill") return;
    source = taken.source;
    const filled = fill(form, first, source);
    await noted;
    await tell({ kind: "filled", ...filled }).catch(() => {});
  } catch (error) {
    const why = messageOf(error);
    say("bad", `Paste the bundle from the clipboard: ${why}`);
    await tell({ kind: "failed", why }).catch(() => {});
  }
}

/**
 * A press of Submit ends its page, and a background that is asleep does not wake in time to hear
 * of it. So the tab keeps that report until it is answered, and each page sends it first. The next
 * page may end too soon as well, and ladle takes a press that comes twice as one.
 */
async function sendUnsent() {
  const letter = sessionStorage.getItem(UNSENT);
  if (letter) await post(JSON.parse(letter)).catch(() => {});
  sessionStorage.removeItem(UNSENT);
}
