// Waiting for a page.

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Resolves once the page's HTML is all there, and its own start-up handlers have run.
 * @returns {Promise<void>}
 */
export async function parsed() {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  await sleep(0);
}

/**
 * Calls `restored` when Back or Forward brings this very page back, with its scripts running on.
 * @param {() => void} restored
 * @param {AbortSignal} [signal]
 */
export function onRestore(restored, signal) {
  window.addEventListener("pageshow", ({ persisted }) => persisted && restored(), { signal });
}

/**
 * How this page was loaded.
 * @returns {PerformanceNavigationTiming | undefined}
 */
export function loading() {
  return /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  )[0];
}
