// One line of news in a corner of the page. A click closes it.

const COLORS = { good: "#1a7f37", caution: "#9a6700", bad: "#cf222e" };
const GOOD_NEWS_MS = 8_000;

/** @type {HTMLElement | undefined} */
let shown;

/**
 * Shows `text` in place of the last news. Only good news goes away by itself.
 * @param {keyof typeof COLORS} tone
 * @param {string} text
 * @param {string} [bundle] What a button offers to copy. The clipboard may hold another job's.
 */
export function say(tone, text, bundle) {
  const banner = document.createElement("ladle-banner");
  banner.role = "status";
  banner.textContent = `ladle: ${text}`;
  // Bottom left, since the sites have their Submit buttons at the top or to the right.
  banner.style.cssText = `all: initial; position: fixed; z-index: 2147483647; left: 16px;
    bottom: 16px; max-width: 28em; padding: 10px 14px; border-radius: 6px; cursor: pointer;
    font: 14px/1.4 system-ui, sans-serif; white-space: pre-line; color: white;
    background: ${COLORS[tone]}; box-shadow: 0 2px 8px #0006`;
  if (bundle !== undefined) banner.append(copyButton(bundle));
  banner.addEventListener("click", () => banner.remove());
  shown?.remove();
  shown = document.documentElement.appendChild(banner);
  if (tone === "good") setTimeout(() => banner.remove(), GOOD_NEWS_MS);
}

/** Takes the news away. */
export function hush() {
  shown?.remove();
}

/**
 * @param {string} bundle
 * @returns {HTMLElement}
 */
function copyButton(bundle) {
  const button = document.createElement("button");
  button.textContent = "Copy this job's bundle";
  button.style.cssText = `all: initial; display: block; margin-top: 8px; padding: 4px 10px;
    border-radius: 4px; cursor: pointer; font: inherit; color: black; background: white`;
  button.addEventListener("click", async (event) => {
    event.stopPropagation();
    button.textContent = await navigator.clipboard.writeText(bundle).then(
      () => "Copied",
      () => "Not copied: the terminal names its file",
    );
  });
  return button;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
