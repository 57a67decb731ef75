// Runs on every page of the four sites, and loads the rest only for a click, a form or a job.
// A content script cannot be a module, so it imports by address.

(() => {
  const TICKET = "ladle-ticket";
  const ARRIVALS = "ladle-arrivals";

  chrome.runtime.onMessage.addListener((_click, _sender, respond) => {
    /** @type {Promise<typeof import("./page/send.js")>} */
    const loaded = import(chrome.runtime.getURL("page/send.js"));
    loaded.then(({ send }) => send()).then(respond);
    return true; // the response comes later
  });

  // `submit` opens the form at `…#ladle=<ticket>`. The tab keeps the ticket through a login, and
  // on to the list of submissions. A ticket is no secret: without the key it gets nothing.
  const given = /^#ladle=(\d+-[0-9a-f]+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem(TICKET, given);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  const ticket = sessionStorage.getItem(TICKET);
  if (ticket) {
    noteArrival();
    /** @type {Promise<typeof import("./page/job.js")>} */
    const loaded = import(chrome.runtime.getURL("page/job.js"));
    const forget = () => sessionStorage.removeItem(TICKET);
    loaded.then(
      ({ work }) => work(ticket, forget),
      (error) => reportUnfit(ticket, error),
    );
  }

  // A job in another tab must not take what is submitted by hand in this one for its own.
  if (location.pathname.includes("/submit")) {
    /** @type {Promise<typeof import("./page/by-hand.js")>} */
    const loaded = import(chrome.runtime.getURL("page/by-hand.js"));
    loaded.then(({ notePresses }) => notePresses());
  }
  if (localStorage.getItem("ladle-shown")) {
    /** @type {Promise<typeof import("./page/ledger.js")>} */
    const loaded = import(chrome.runtime.getURL("page/ledger.js"));
    loaded.then(({ noteShownList }) => noteShownList());
  }

  /**
   * Modules that do not fit together, as when an edited one is left from an older ladle.
   * @param {string} own The ticket.
   * @param {unknown} error A page that is left while they load gives a `TypeError`.
   */
  function reportUnfit(own, error) {
    if (!(error instanceof SyntaxError)) return;
    const why = `the extension's files do not fit together; run \`ladle extension\` (${error.message})`;
    /** @type {JobReport} */
    const report = { kind: "sight", form: { kind: "failed", why }, attempt: null };
    chrome.runtime.sendMessage({ ticket: own, body: { page: location.href, report } });
  }

  /** A hurried user leaves a page before its modules have loaded, so this is done at once. */
  function noteArrival() {
    const [timing] = performance.getEntriesByType("navigation");
    const { type, redirectCount, redirectEnd } = /** @type {PerformanceNavigationTiming} */ (
      timing
    );
    const at = Date.now();
    const askedAt = at - performance.now() + redirectEnd;
    /** @type {Arrival} */
    const arrival = { address: location.href, type, isRedirect: redirectCount > 0, askedAt, at };
    const earlier = JSON.parse(sessionStorage.getItem(ARRIVALS) ?? "[]");
    sessionStorage.setItem(ARRIVALS, JSON.stringify([...earlier.slice(-9), arrival]));
  }
})();
