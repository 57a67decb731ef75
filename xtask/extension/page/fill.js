// Puts a job's bundle into the form, and keeps watch over it.

import { say } from "./banner.js";
import { chooseLanguage, chooseProblem, contentOf, useEditor } from "./form.js";
import { sleep } from "./time.js";

/** How long an editor may take to show up, once the page has loaded. */
const EDITOR_PATIENCE_MS = 10_000;
const GLANCE_MS = 200;
/** How often the page's own code may replace the bundle, as with a saved draft. */
const REFILLS = 5;

/**
 * Waits for the editor. While it is in another language, `needsLanguage` is called now and then.
 * @param {FormSelectors} form
 * @param {() => Promise<unknown>} needsLanguage
 */
export async function editorReady(form, needsLanguage) {
  let [waited, glances] = [0, 0];
  for (let reply = useEditor(form); "needs" in reply; reply = useEditor(form)) {
    if (reply.needs === "language") {
      // LeetCode may start in one language, and then restore the user's own.
      if (++glances === 5) say("caution", "Choose Rust, and the bundle goes into the editor.");
      if (glances % 5 === 0) await needsLanguage();
    } else if (document.readyState === "complete") {
      waited += GLANCE_MS;
    }
    if (waited > EDITOR_PATIENCE_MS) throw new Error("no editor was found on the page");
    await sleep(GLANCE_MS);
  }
}

/**
 * Gives what the editor then holds, and what was chosen.
 * @param {FormSelectors} form
 * @param {Extract<Step, { step: "prepare" }>} job
 * @param {string} source
 * @returns {{ text: string, language: string | null, hasProblem: boolean }}
 */
export function fill(form, { contest, task, edition }, source) {
  // A new language may empty the editor, so it is chosen first.
  const hasProblem = chooseProblem(form, contest, task);
  const language = chooseLanguage(form, task, edition);
  useEditor(form, source);
  const text = contentOf(form, source) ?? "";
  const choices = [!hasProblem && "the problem", !language && `Rust ${edition}`].filter(Boolean);
  const announce = () =>
    choices.length > 0
      ? say("caution", `The judged bundle is in the editor. Choose ${choices.join(" and ")}.`)
      : say("good", "The judged bundle is in the editor. Press Submit.");
  if (text === source) guard(form, source, announce);
  else say("bad", "The editor changed the bundle. Paste it from the clipboard.");
  return { text, language, hasProblem };
}

/**
 * Puts `source` back if the page replaces it before the user has done anything. After that, it
 * only says whether the editor still holds it.
 * @param {FormSelectors} form
 * @param {string} source
 * @param {() => void} announce
 */
async function guard(form, source, announce) {
  let refills = REFILLS;
  for (const type of ["keydown", "pointerdown", "paste", "drop"]) {
    window.addEventListener(type, () => (refills = 0), { capture: true, once: true });
  }
  // LeetCode goes to another problem with no new page, and its address starts otherwise then.
  const path = location.pathname.replace(/\/description\/?$/, "/");
  let wasIntact = true;
  announce();
  while (location.pathname.startsWith(path)) {
    const text = contentOf(form, source);
    if (text !== null && text !== source && refills > 0) {
      refills -= 1;
      useEditor(form, source);
    } else if ((text === source) !== wasIntact) {
      wasIntact = !wasIntact;
      if (wasIntact) announce();
      else say("caution", "The editor no longer holds the judged bundle.");
    }
    await sleep(GLANCE_MS);
  }
}
