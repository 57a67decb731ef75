// The fields of a submit form. Nothing here presses Submit.

import { oneLine } from "./text.js";

/**
 * Reads the editor, after putting `text` in if that is given. `editors.js` replies at once.
 * @param {FormSelectors} form
 * @param {string} [text]
 * @returns {EditorReply}
 */
export function useEditor(form, text) {
  /** @type {EditorReply} */
  let reply = { needs: "editor" };
  /** @param {Event} event */
  const hear = (event) => (reply = JSON.parse(/** @type {CustomEvent} */ (event).detail));
  window.addEventListener("ladle-editor-reply", hear);
  const detail = JSON.stringify({ ...form.editor, text });
  window.dispatchEvent(new CustomEvent("ladle-editor-request", { detail }));
  window.removeEventListener("ladle-editor-reply", hear);
  return reply;
}

/**
 * What the form holds. Where the editor or its mirror is not `source`, it is that one.
 * @param {FormSelectors} form
 * @param {string} [source]
 * @returns {string | null}
 */
export function contentOf(form, source) {
  const reply = useEditor(form);
  if ("needs" in reply) return null;
  return reply.texts.find((text) => text !== source) ?? source ?? null;
}

/**
 * Whether the form is now for this problem. One with no field for it is for the one in its address.
 * @param {FormSelectors} form
 * @param {string} contest
 * @param {string} task
 * @returns {boolean}
 */
export function chooseProblem(form, contest, task) {
  const field = form.code && document.querySelector(form.code.field);
  if (form.code && field instanceof HTMLInputElement) {
    change(field, form.code.value(contest, task));
    return true;
  }
  if (!form.task) return true;
  const select = document.querySelector(form.task);
  if (!(select instanceof HTMLSelectElement)) return false;
  const option = Array.from(select.options).find(
    ({ value }) => value.toUpperCase() === task.toUpperCase(),
  );
  if (option) change(select, option.value);
  return option !== undefined;
}

/**
 * Chooses Rust by the option's text, since ids change. Gives that text, or null if none suits.
 * @param {FormSelectors} form
 * @param {string} task
 * @param {string} edition
 * @returns {string | null}
 */
export function chooseLanguage(form, task, edition) {
  // With no select, the editor was found by its language.
  if (!form.language) return "Rust";
  const select = document.querySelector(form.language.replace("{task}", CSS.escape(task)));
  if (!(select instanceof HTMLSelectElement)) return null;
  const rusts = Array.from(select.options).filter(({ text }) => /^Rust\b/i.test(text));
  const option =
    rusts.find(({ text }) => text.includes(edition)) ??
    rusts.findLast(({ text }) => !/\b20\d\d\b/.test(text));
  if (option) change(select, option.value);
  return option ? oneLine(option.text) : null;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function change(field, value) {
  field.value = value;
  // The last one redraws the Chosen widget that stands in front of Baekjoon's select.
  for (const type of ["input", "change", "chosen:updated"]) {
    field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/**
 * Calls `pressed` whenever the user submits the form, by its button or by a key.
 * @param {FormSelectors} form
 * @param {() => void} pressed
 */
export function onSubmit(form, pressed) {
  /** @param {Event} event */
  const hear = ({ type, target }) => {
    if (!(target instanceof Element)) return;
    if (type === "click" ? target.closest(form.button) : target.querySelector(form.button))
      pressed();
  };
  window.addEventListener("click", hear, true);
  window.addEventListener("submit", hear, true);
}
