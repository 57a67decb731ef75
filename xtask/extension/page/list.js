// The user's submissions, on a site that lists them in a table.

import { oneLine } from "./text.js";

const PATIENCE_MS = 10_000;
/** The site is asked this seldom. A list that is on show brings itself up to date. */
const FETCH_INTERVAL_MS = 4_000;

/**
 * @param {ListSelectors} selectors
 * @returns {import("./job.js").Submissions}
 */
export function listedSubmissions(selectors) {
  /** @type {{ newest: number | null, list: string | null }} */
  let before = { newest: null, list: null };
  let lastFetch = -Infinity;
  let hasFetchedRows = false;
  return {
    watch() {
      const note = async () => {
        const list = selectors.address();
        const rows = list && (await fetchRows(selectors, list));
        if (rows) before = { newest: Math.max(0, ...rows.map(({ id }) => id)), list };
      };
      // The user may have submitted in another tab meanwhile.
      window.addEventListener("focus", note);
      return note();
    },

    before: () => before,

    async latest({ list, newest }) {
      // An empty list may be one that only the page's scripts fill. The old rows on show would then
      // pass for new, so they count once the site is known to send its rows.
      const isSent = newest > 0 || hasFetchedRows;
      const isOnShow = isSent && selectors.own.test(location.pathname + location.search);
      if (isOnShow && lastFetch < 0) lastFetch = performance.now();
      if (list && performance.now() - lastFetch > FETCH_INTERVAL_MS) {
        const rows = await fetchRows(selectors, list);
        lastFetch = performance.now();
        hasFetchedRows ||= Boolean(rows?.length);
        if (rows) return rows;
      }
      return (isOnShow && readRows(selectors, document)) || [];
    },
  };
}

/**
 * @param {ListSelectors} selectors
 * @param {string} address
 * @returns {Promise<Submission[] | undefined>}
 */
async function fetchRows(selectors, address) {
  try {
    const response = await fetch(new URL(address, location.origin), {
      mode: "same-origin",
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { pathname, search } = new URL(response.url);
    if (!response.ok || !selectors.own.test(pathname + search)) return undefined;
    return readRows(selectors, new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return undefined;
  }
}

/**
 * The rows of the list. A page without one, such as a bot check, gives none, not an empty list.
 * @param {ListSelectors} selectors
 * @param {Document} page
 * @returns {Submission[] | undefined}
 */
function readRows(selectors, page) {
  const table = page.querySelector(selectors.table);
  if (!table) return undefined;
  return Array.from(table.querySelectorAll("tr")).flatMap((row) => {
    const idPart = row.querySelector(selectors.id);
    const id = /(\d+)\s*$/.exec(idPart?.getAttribute("href") ?? idPart?.textContent ?? "")?.[1];
    const link = row.querySelector(selectors.problem)?.getAttribute("href");
    if (!id || !link) return [];
    const verdict = row.querySelector(selectors.verdict);
    const state = verdict ? selectors.state(verdict) : "pending";
    const cells = state === "pending" ? [] : Array.from(row.querySelectorAll(selectors.figures));
    const figures = cells.map(figureOf).filter((figure) => /\d/.test(figure));
    const words = oneLine(verdict?.textContent) || "in the queue";
    return {
      id: Number(id),
      problem: new URL(link, location.origin).href,
      state,
      verdict: figures.length > 0 ? `${words} (${figures.join(", ")})` : words,
    };
  });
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
