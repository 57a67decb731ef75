// Answers the button, and carries messages between the sites' pages and ladle on loopback.
// Only this file reads the key in `pairing.json`.

/** `listen` may be storing a whole contest. */
const PATIENCE_MS = 20_000;
const BADGE_MS = 5_000;

/** @type {Map<number, number>} By tab, the timer that clears its badge. */
const timers = new Map();

chrome.action.onClicked.addListener(async ({ id: tabId }) => {
  if (tabId === undefined) return;
  clearTimeout(timers.get(tabId));
  await chrome.action.setBadgeText({ tabId, text: "…" });
  /** @type {Outcome} */
  const { ok, text } = await chrome.tabs.sendMessage(tabId, "send").catch(() => ({
    ok: false,
    text: "Open a problem on Baekjoon, LeetCode, Codeforces or AtCoder. If this is one, reload it.",
  }));
  await chrome.action.setTitle({ tabId, title: text });
  await chrome.action.setBadgeBackgroundColor({ tabId, color: ok ? "#1a7f37" : "#cf222e" });
  await chrome.action.setBadgeText({ tabId, text: ok ? "✓" : "!" });
  // LeetCode goes on to the next problem with no new page, which would have cleared the badge.
  const clear = () => chrome.action.setBadgeText({ tabId, text: "" }).catch(() => {});
  if (ok) timers.set(tabId, setTimeout(clear, BADGE_MS));
});

// A busy site may take long to send its form, and `submit` is not to think that there is no
// extension. Firefox does not tell where a new tab is going, so there the page speaks first.
chrome.tabs.onCreated.addListener(({ id: tab, pendingUrl: page }) => {
  const ticket = page?.split("#ladle=")[1];
  /** @type {JobReport} */
  const report = { kind: "sight", form: { kind: "loading" }, attempt: null };
  if (ticket) post({ ticket, body: { tab, page, report } });
});

/**
 * By ticket, the last post. ladle must hear a tab's reports in their order.
 * @type {Map<string | undefined, Promise<Answer>>}
 */
const lastPosts = new Map();

chrome.runtime.onMessage.addListener((/** @type {Letter} */ { ticket, body }, sender, respond) => {
  const before = lastPosts.get(ticket) ?? Promise.resolve();
  const answer = before.then(() => post({ ticket, body: { ...body, tab: sender.tab?.id } }));
  lastPosts.set(ticket, answer);
  answer.then(respond);
  return true; // the response comes later
});

/**
 * @param {Letter} letter
 * @returns {Promise<Answer>}
 */
async function post({ ticket, body }) {
  /** @type {{ key: string, ports: number[] } | undefined} */
  const pairing = await fetch(chrome.runtime.getURL("pairing.json"))
    .then((file) => file.json())
    .catch(() => undefined);
  if (!pairing) return { ok: false, why: "Run `ladle extension`, and load the folder it names." };
  // A ticket is `<port>-<job>`. Any link can hold one, so it may name none but ladle's own ports.
  const port = ticket === undefined ? pairing.ports[0] : parseInt(ticket);
  if (!port || !pairing.ports.includes(port)) return { ok: false, why: "This job is not ladle's." };
  const path = ticket === undefined ? "v2/problems" : "v2/job";
  try {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Ladle-Key": pairing.key },
      body: JSON.stringify({ ticket, ...body }),
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!response.ok) return { ok: false, why: await response.text() };
    return { ok: true, body: await response.json() };
  } catch {
    const command = ticket === undefined ? "listen" : "submit";
    return { ok: false, why: `\`ladle ${command}\` is not running.` };
  }
}
