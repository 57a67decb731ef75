// Puts a job's bundle into the form, and keeps watch over it.

import { hush, messageOf, say } from "./banner.js";
import { Drafts } from "./drafts.js";
import { choose, hasFields, inspect, useEditor } from "./form.js";
import { ask } from "./questions.js";
import { LEETCODE_API } from "./sites.js";
import { loading, sleep } from "./time.js";

/** How long an editor may take to show up, once the page has loaded. */
const EDITOR_PATIENCE_MS = 10_000;
/** LeetCode may start in one language, and then restore the user's own. */
const LANGUAGE_PATIENCE_MS = 1_000;
/** How long "Press Submit" waits for what the follower must learn first. */
const PREPARATION_PATIENCE_MS = 6_000;
const GLANCE_MS = 200;
/** How often the page's own code may replace the bundle, as with a saved draft. */
const REFILLS = 5;

/** A job's form in one loading of its page. */
export class Form {
  /** @type {FormSight} What there is to tell ladle. */
  sight = { kind: "loading" };
  /** @type {string | undefined} The bundle, once ladle has given it. */
  source;

  #site;
  #job;
  #tell;
  #refills = REFILLS;
  #wasFilled = false;
  #isLoggedOut = false;
  /** LeetCode goes to another problem with no new page, and its editor follows only later. */
  #hasShownAnother = false;
  #lastNews = "";

  /**
   * @param {Site} site
   * @param {Job} job
   * @param {(report: JobReport) => Promise<any>} tell
   */
  constructor(site, job, tell) {
    this.#site = site;
    this.#job = job;
    this.#tell = tell;
  }

  /**
   * Never ends, unless the form cannot be filled.
   * @param {Follower} follower
   * @param {() => boolean} mayFill
   */
  async tend(follower, mayFill) {
    try {
      while (!this.#isOnShow()) await sleep(GLANCE_MS);
      /** @type {{ source: string }} */
      const { source } = await this.#tell({ kind: "take" });
      this.source = source;
      const drafts = new Drafts(source, this.#tell);
      let isPrepared = false;
      const learnt = [this.#job.follows && follower.prepare(), this.#askForLogin()];
      Promise.race([Promise.all(learnt), sleep(PREPARATION_PATIENCE_MS)]).then(
        () => (isPrepared = true),
      );
      await this.#editorReady();
      if (mayFill() && !this.#hasShownAnother) await this.#fill(source, drafts);
      for (; ; await sleep(GLANCE_MS)) {
        if (!this.#isOnShow() || follower.isTaken()) {
          this.#say();
          continue;
        }
        await this.#restore(source, drafts);
        if (isPrepared) this.#look(drafts);
        else this.#say("caution", "One moment: the site is asked what you have sent before.");
      }
    } catch (error) {
      const why = messageOf(error);
      this.sight = { kind: "failed", why };
      this.#say("bad", `The form is not filled: ${why}`);
    }
  }

  /** @returns {FormChecks} */
  checks() {
    return inspect(this.#site.form, this.#job, this.source).checks;
  }

  #isOnShow() {
    const { list, problemAt } = this.#site;
    if (list) return this.#job.role === "form";
    const shown = problemAt(location.pathname);
    const isOwn = shown === problemAt(this.#job.problem);
    this.#hasShownAnother ||= !isOwn && shown !== undefined;
    return isOwn;
  }

  /** LeetCode shows its editor to those who are logged out. */
  async #askForLogin() {
    if (this.#site.list) return;
    const data = await ask(LEETCODE_API.userQuery, {}).catch(() => undefined);
    this.#isLoggedOut = data?.userStatus?.isSignedIn === false;
  }

  /** A page with no editor may be a bot check, so it is waited on for as long as ladle waits. */
  async #editorReady() {
    const { form } = this.#site;
    const isErrorPage = (loading()?.responseStatus ?? 0) >= 400;
    const waited = { editor: 0, language: 0 };
    for (; ; await sleep(GLANCE_MS)) {
      if (!this.#isOnShow()) continue;
      const reply = useEditor(form);
      if ("texts" in reply) {
        if (waited.language === 0) return;
        // The language may change a moment before the text does.
        waited.language = 0;
        await sleep(LANGUAGE_PATIENCE_MS);
        continue;
      }
      if (reply.needs === "language" || document.readyState === "complete") {
        waited[reply.needs] += GLANCE_MS;
      }
      const isOverdue = waited.editor > EDITOR_PATIENCE_MS;
      if (reply.needs === "language") {
        if (waited.language < LANGUAGE_PATIENCE_MS) continue;
        this.sight = { kind: "needs-language" };
        this.#say("caution", "Choose Rust, and the bundle goes into the editor.");
      } else if (isOverdue && hasFields(form)) {
        throw new Error("the page is not as expected, for it has no editor that ladle knows");
      } else if (isOverdue || (isErrorPage && waited.editor > 0)) {
        this.sight = { kind: "absent" };
        this.#say("caution", "No form shows here yet. It is filled when it does.");
      }
    }
  }

  /**
   * @param {string} source
   * @param {Drafts} drafts
   */
  async #fill(source, drafts) {
    const { form } = this.#site;
    for (const type of ["keydown", "pointerdown", "paste", "drop"]) {
      window.addEventListener(type, () => (this.#refills = 0), { capture: true, once: true });
    }
    // A new language may replace the editor's text, so it is chosen first.
    if (!(await this.#keepDrafts(drafts))) return;
    choose(form, this.#job);
    if (!(await this.#keepDrafts(drafts))) return;
    drafts.guardAutosave(() => useEditor(form, source));
    this.#wasFilled = true;
    if (this.checks().text !== "right") this.#refills = 0;
  }

  /**
   * Puts `source` back if the page replaces it before the user has done anything. Once `submit` has
   * ended, nothing can keep a copy of the page's text, and so that stays.
   * @param {string} source
   * @param {Drafts} drafts
   */
  async #restore(source, drafts) {
    const isDue = () => this.#wasFilled && this.#refills > 0 && this.checks().text === "wrong";
    if (!isDue()) return;
    const isKept = await this.#keepDrafts(drafts).catch(() => false);
    if (isKept && isDue()) useEditor(this.#site.form, source);
    this.#refills = isKept ? this.#refills - 1 : 0;
  }

  /**
   * Has ladle save what the editor holds. Gives `true` once that may be replaced at once.
   * @param {Drafts} drafts
   */
  async #keepDrafts(drafts) {
    for (let round = 0; round < REFILLS; round++) {
      const reply = useEditor(this.#site.form);
      if (!this.#isOnShow() || this.#hasShownAnother || "needs" in reply) return false;
      const draft = reply.texts.find((text) => drafts.needsKeeping(text));
      if (draft === undefined) return true;
      await drafts.keep(draft);
    }
    return false;
  }

  /** @param {Drafts} drafts */
  #look({ files }) {
    const { checks, language } = inspect(this.#site.form, this.#job, this.source);
    const [wasFilled, isLoggedOut] = [this.#wasFilled, this.#isLoggedOut];
    this.sight = { kind: "ready", checks, language, wasFilled, isLoggedOut };
    const choices = [
      checks.problem !== "right" && `problem ${this.#job.task}`,
      checks.language !== "right" && (this.#site.list ? `Rust ${this.#job.edition}` : "Rust"),
    ].filter(Boolean);
    const kept = files.length > 0 ? `\nWhat it replaced is in ${files.join(" and ")}` : "";
    if (checks.text === "wrong") {
      this.#say("caution", `The editor does not hold the judged bundle.${kept}`);
    } else if (choices.length > 0) {
      this.#say("caution", `This is not what was judged. Choose ${choices.join(" and ")}.${kept}`);
    } else if (isLoggedOut) {
      this.#say("caution", `You are logged out. Log in, in this tab.${kept}`);
    } else if (checks.text === "right") {
      this.#say("good", `The judged bundle is in the editor. Press Submit.${kept}`);
    }
  }

  /**
   * Shows news once, or with no arguments takes it away. Where the editor lacks the bundle, the
   * news offers it.
   * @param {Parameters<typeof say>[0]} [tone]
   * @param {string} [text]
   */
  #say(tone, text = "") {
    if (text === this.#lastNews) return;
    this.#lastNews = text;
    if (!tone) return hush();
    say(tone, text, this.checks().text === "right" ? undefined : this.source);
  }
}
