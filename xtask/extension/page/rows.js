// Reads the user's submissions, on a site that lists them in a table.

import { oneLine } from "./text.js";

const PATIENCE_MS = 30_000;

/**
 * @param {ListSelectors} selectors
 * @param {{ pathname: string, search: string }} address
 */
export function isOwnList(selectors, { pathname, search }) {
  return selectors.own.test(pathname + search);
}

/**
 * The rows, or why there are none to read.
 * @param {Site} site
 * @param {ListSelectors} selectors
 * @param {string | null | undefined} address
 * @returns {Promise<Row[] | Unreadable>}
 */
export async function fetchRows(site, selectors, address) {
  if (!address) return { why: "the form has no link to the list of your submissions" };
  try {
    const response = await fetch(new URL(address, location.origin), {
      mode: "same-origin",
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!response.ok) {
      return { why: `the list of your submissions is refused (status ${response.status})` };
    }
    const found = new URL(response.url);
    if (!isOwnList(selectors, found)) {
      return { why: `the list of your submissions leads to ${found.pathname}`, leadsAway: true };
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return readRows(site, selectors, page);
  } catch {
    return { why: "the list of your submissions does not load" };
  }
}

/**
 * The rows, or why there are none to read. A bot check or a changed table is no empty list.
 * @param {Site} site
 * @param {ListSelectors} selectors
 * @param {Document} page
 * @returns {Row[] | Unreadable}
 */
export function readRows(site, selectors, page) {
  const table = page.querySelector(selectors.table);
  // A heading has no `td`, and a line such as "No items" has one.
  const lines = Array.from(table?.querySelectorAll("tr:has(> td + td)") ?? []);
  const rows = lines.flatMap((line) => readRow(site, selectors, line) ?? []);
  const isChanged = !table || (rows.length === 0 && lines.length > 0);
  return isChanged ? { why: "the list of your submissions is not as expected" } : rows;
}

/**
 * @param {Site} site
 * @param {ListSelectors} selectors
 * @param {Element} line
 * @returns {Row | undefined}
 */
function readRow(site, selectors, line) {
  const id = Number(selectors.id(line));
  const link = line.querySelector(selectors.problem)?.getAttribute("href");
  const problem = site.problemAt(link ?? "");
  if (!Number.isSafeInteger(id) || id <= 0 || !problem) return undefined;
  const verdict = line.querySelector(selectors.verdict);
  const state = verdict && selectors.state(verdict);
  if (!verdict || !state) {
    const isQueued = selectors.queued?.test(line.textContent);
    return { id, problem, state: isQueued ? "pending" : null, verdict: "in the queue" };
  }
  const cells = state === "pending" ? [] : Array.from(line.querySelectorAll(selectors.figures));
  const figures = cells.map(figureOf).filter((figure) => /\d/.test(figure));
  const words = oneLine(verdict.textContent) || state;
  return {
    id,
    problem,
    state,
    verdict: figures.length > 0 ? `${words} (${figures.join(", ")})` : words,
  };
}

/**
 * Baekjoon writes a unit as an empty `<span class="ms-text">`, for its style sheet to fill.
 * @param {Element} cell
 * @returns {string}
 */
function figureOf(cell) {
  const unit = cell.querySelector(".ms-text") ? "ms" : cell.querySelector(".kb-text") ? "KB" : "";
  return oneLine(`${cell.textContent} ${unit}`);
}

/**
 * @param {Row[]} rows
 * @returns {number}
 */
export function newestOf(rows) {
  return Math.max(0, ...rows.map(({ id }) => id));
}
