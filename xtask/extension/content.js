// Runs on every page of the four sites, and loads the rest only for a click or a job.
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
    loaded.then(({ work }) => work(ticket, () => sessionStorage.removeItem(TICKET)));
  }

  // Another tab has a job, and must not take what is submitted by hand in this one for its own.
  if (localStorage.getItem("ladle-shown")) {
    /** @type {Promise<typeof import("./page/ledger.js")>} */
    const loaded = import(chrome.runtime.getURL("page/ledger.js"));
    loaded.then(({ noteShownList }) => noteShownList(ticket !== null));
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
