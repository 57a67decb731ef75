// One line of news in a corner of the page. A click closes it.

const COLORS = { good: "#1a7f37", caution: "#9a6700", bad: "#cf222e" };
const GOOD_NEWS_MS = 8_000;

/** @type {HTMLElement | undefined} */
let shown;

/**
 * Shows `text` in place of the last news. Only good news goes away by itself.
 * @param {keyof typeof COLORS} tone
 * @param {string} text
 */
export function say(tone, text) {
  const banner = document.createElement("ladle-banner");
  banner.role = "status";
  banner.textContent = `ladle: ${text}`;
  // Bottom left, since the sites have their Submit buttons at the top or to the right.
  banner.style.cssText = `all: initial; position: fixed; z-index: 2147483647; left: 16px;
    bottom: 16px; max-width: 28em; padding: 10px 14px; border-radius: 6px; cursor: pointer;
    font: 14px/1.4 system-ui, sans-serif; white-space: pre-line; color: white;
    background: ${COLORS[tone]}; box-shadow: 0 2px 8px #0006`;
  banner.addEventListener("click", () => banner.remove());
  shown?.remove();
  shown = document.documentElement.appendChild(banner);
  if (tone === "good") setTimeout(() => banner.remove(), GOOD_NEWS_MS);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
