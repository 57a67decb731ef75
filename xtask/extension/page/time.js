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
