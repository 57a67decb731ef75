// This page's part in a job of `ladle submit`. A job goes through several pages, and any may end at
// any time. So each report tells all that the tab knows, and none of them has to arrive.

import { lastAttempt } from "./attempt.js";
import { say } from "./banner.js";
import { exempt } from "./by-hand.js";
import { checkFollower } from "./checks.js";
import { Form } from "./fill.js";
import { post } from "./ladle.js";
import { ListFollower } from "./list.js";
import { onSubmitRequest } from "./requests.js";
import { thisSite } from "./sites.js";
import { parsed, sleep } from "./time.js";

const REPORT_INTERVAL_MS = 300;

/**
 * @param {string} ticket
 * @param {() => void} forget Drops the ticket, so that the tab's later pages leave ladle alone.
 */
export async function work(ticket, forget) {
  const site = thisSite();
  const follower = site.list
    ? new ListFollower(site, site.list, ticket)
    : checkFollower(site, ticket);
  /** @type {{ sight: FormSight }} */
  let page = { sight: { kind: "loading" } };

  /** @param {JobReport} report */
  const tell = (report) => post({ ticket, body: { page: location.href, report } });
  /** Gives nothing once `submit` has ended, or if the job is another tab's. */
  const report = () =>
    tell({ kind: "sight", form: page.sight, attempt: attemptSight(ticket, follower) }).then(
      (reply) => /** @type {Job} */ (reply),
      () => void forget(),
    );

  const job = await report();
  if (!job) return;
  const form = new Form(site, job, tell);
  let isOver = false;
  exempt(
    () =>
      !isOver && job.role === "form" && !follower.isTaken() && form.checks().problem !== "wrong",
  );
  onSubmitRequest((path) => {
    if (isOver) return undefined;
    const replied = follower.sent(path, job, form.checks());
    // The tab may be closed before the next report is due.
    report();
    return replied;
  });

  parsed().then(async () => {
    if (job.role === "link") {
      page.sight = await goToForm(site, tell);
    } else if (!follower.isTaken()) {
      page = form;
      // An edit that the user has submitted was meant.
      await form.tend(follower, () => !isOver && lastAttempt(ticket)?.checks.text !== "wrong");
    }
  });
  do {
    await sleep(REPORT_INTERVAL_MS);
    follower.poll();
  } while (await report());
  isOver = true;
}

/**
 * @param {string} ticket
 * @param {Follower} follower
 * @returns {AttemptSight | null}
 */
function attemptSight(ticket, follower) {
  const attempt = lastAttempt(ticket);
  if (!attempt) return null;
  const { at, checks, id, answeredAt, ending } = attempt;
  /** @type {Progress} */
  const unread = { kind: answeredAt === null ? "sent" : "answered" };
  return { at, checks, id, progress: ending ?? follower.reading() ?? unread };
}

/**
 * Follows the link from a problem's page to its form, if there is just one.
 * @param {Site} site
 * @param {(report: JobReport) => Promise<unknown>} tell
 * @returns {Promise<FormSight>}
 */
async function goToForm({ form }, tell) {
  const links = form.link ? Array.from(document.querySelectorAll(form.link)) : [];
  const addresses = new Set(links.map((link) => /** @type {HTMLAnchorElement} */ (link).href));
  const [address] = addresses;
  const isLearnt =
    address !== undefined &&
    addresses.size === 1 &&
    (await tell({ kind: "form-link", address }).then(Boolean, () => false));
  if (!isLearnt) {
    say("caution", "This page has no link to a form. Are you logged in?");
    return { kind: "absent" };
  }
  location.assign(address);
  return { kind: "loading" };
}
