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
 * Whether the page has any of the form's fields. A bot check or a login has none.
 * @param {FormSelectors} form
 * @returns {boolean}
 */
export function hasFields({ editor, task, code, language }) {
  const selectors = [editor.element, editor.textarea, task, code?.field, language];
  return selectors.some((selector) => selector && document.querySelector(selector));
}

/**
 * Whether the form is now as the job needs it, and the language that is chosen.
 * @param {FormSelectors} form
 * @param {Job} job
 * @param {string | undefined} source
 * @returns {{ checks: FormChecks, language: string | null }}
 */
export function inspect(form, job, source) {
  const reply = useEditor(form);
  const isReadable = "texts" in reply && source !== undefined;
  const text = check(isReadable ? reply.texts.every((it) => it === source) : undefined);
  const problem = check(hasProblem(form, job));
  if (!form.language) {
    // With no select, the editor is found by its language.
    const isRust = "texts" in reply || (reply.needs === "language" ? false : undefined);
    return { checks: { text, problem, language: check(isRust) }, language: isRust ? "Rust" : null };
  }
  const chosen = languageSelect(form)?.selectedOptions[0]?.text;
  const language = check(chosen === undefined ? undefined : suits(chosen, job.edition));
  return { checks: { text, problem, language }, language: chosen ? oneLine(chosen) : null };
}

/**
 * @param {boolean | undefined} isRight
 * @returns {Check}
 */
function check(isRight) {
  if (isRight === undefined) return "unknown";
  return isRight ? "right" : "wrong";
}

/**
 * The field that names the problem, and the value that it should have.
 * @param {FormSelectors} form
 * @param {Job} job
 * @returns {{ field: HTMLInputElement | HTMLSelectElement, value: string } | undefined}
 */
function problemField(form, { contest, task }) {
  const input = form.code && document.querySelector(form.code.field);
  if (form.code && input instanceof HTMLInputElement) {
    return { field: input, value: form.code.value(contest, task) };
  }
  const select = form.task && document.querySelector(form.task);
  if (!(select instanceof HTMLSelectElement)) return undefined;
  const option = Array.from(select.options).find(({ value }) => isSame(value, task));
  return option && { field: select, value: option.value };
}

/**
 * What the form's field for the problem holds, or nothing.
 * @param {FormSelectors} form
 * @returns {string}
 */
export function chosenProblem({ code, task }) {
  const field = [code?.field, task].map((it) => it && document.querySelector(it)).find(Boolean);
  const hasValue = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
  return hasValue ? field.value.trim() : "";
}

/**
 * A form with no field for the problem is for the one in its address.
 * @param {FormSelectors} form
 * @param {Job} job
 * @returns {boolean | undefined}
 */
function hasProblem(form, job) {
  if (!form.task) return true;
  const found = problemField(form, job);
  return found && isSame(found.field.value, found.value);
}

/**
 * Chooses the problem, and then Rust by the option's text, since ids change.
 * @param {FormSelectors} form
 * @param {Job} job
 */
export function choose(form, job) {
  const problem = problemField(form, job);
  if (problem) change(problem.field, problem.value);
  const select = languageSelect(form);
  const rusts = Array.from(select?.options ?? []).filter(({ text }) => suits(text, job.edition));
  const option = rusts.find(({ text }) => text.includes(job.edition)) ?? rusts.at(-1);
  if (select && option) change(select, option.value);
}

/**
 * @param {FormSelectors} form
 * @returns {HTMLSelectElement | undefined}
 */
function languageSelect({ language, task }) {
  const tasks = task && document.querySelector(task);
  const chosen = tasks instanceof HTMLSelectElement ? CSS.escape(tasks.value) : "";
  const select = language && document.querySelector(language.replace("{task}", chosen));
  return select instanceof HTMLSelectElement ? select : undefined;
}

/**
 * Whether an option is Rust of this edition, or of none that it names.
 * @param {string} option
 * @param {string} edition
 */
function suits(option, edition) {
  return /^Rust\b/i.test(option) && (option.includes(edition) || !/\b20\d\d\b/.test(option));
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSame(one, other) {
  return one.trim().toUpperCase() === other.toUpperCase();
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
 * What the site says is wrong with the form, or nothing.
 * @param {FormSelectors} form
 * @returns {string}
 */
export function refusalOf({ refusal }) {
  const messages = refusal ? Array.from(document.querySelectorAll(refusal)) : [];
  return oneLine(messages.map((message) => message.textContent).join(" "));
}
