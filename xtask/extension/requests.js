// Tells `page/requests.js` of each POST that the page makes, and changes none. A page's requests
// can be seen only from its own world, so this runs there, and only in a tab that `submit` opened.

(() => {
  if (!location.hash.startsWith("#ladle=") && !sessionStorage.getItem("ladle-ticket")) return;

  let count = 0;

  /**
   * Whether the listener asks for the reply, which it does by cancelling the event.
   * @param {RequestNotice} notice
   */
  function announce(notice) {
    // Firefox lets only strings pass from one world to the other.
    const detail = JSON.stringify(notice);
    return !window.dispatchEvent(new CustomEvent("ladle-request", { detail, cancelable: true }));
  }

  /**
   * Announces a request. Gives what announces its reply, if that is asked for.
   * @param {unknown} method
   * @param {unknown} address
   * @returns {((status: number, text: string) => void) | undefined}
   */
  function sent(method, address) {
    if (String(method).toUpperCase() !== "POST") return undefined;
    const notice = { number: ++count, address: String(address) };
    if (!announce(notice)) return undefined;
    return (status, text) => announce({ ...notice, reply: { status, text } });
  }

  /**
   * Has each call of a method go through `around`, which makes the call with `proceed`.
   * @param {any} owner
   * @param {string} name
   * @param {(self: any, args: any[], proceed: () => any) => unknown} around
   */
  function wrap(owner, name, around) {
    owner[name] = new Proxy(owner[name], {
      apply: (method, self, args) => around(self, args, () => Reflect.apply(method, self, args)),
    });
  }

  wrap(window, "fetch", (_, [input, init], proceed) => {
    const request = input instanceof Request ? input : { method: "GET", url: input };
    const replied = sent(init?.method ?? request.method, request.url);
    /** @type {Promise<Response>} */
    const promise = proceed();
    if (replied) {
      // A refusal is told at once, since the page may go to its login next.
      /** @param {Response} it */
      const read = async (it) => replied(it.status, it.ok ? await it.clone().text() : "");
      promise.then(read).catch(() => replied(0, ""));
    }
    return promise;
  });

  /** @type {WeakMap<XMLHttpRequest, any[]>} */
  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (request, args, proceed) => {
    opened.set(request, args);
    return proceed();
  });
  wrap(XMLHttpRequest.prototype, "send", (request, _, proceed) => {
    const [method, address] = opened.get(request) ?? [];
    const replied = sent(method, address);
    const text = () =>
      typeof request.response === "string" ? request.response : JSON.stringify(request.response);
    if (replied) request.addEventListener("loadend", () => replied(request.status, text()));
    return proceed();
  });

  /**
   * A field named `action` hides the form's property of that name, so the attributes are read.
   * @param {HTMLFormElement} form
   */
  const formSent = (form) => sent(form.getAttribute("method"), form.getAttribute("action") ?? "");

  wrap(HTMLFormElement.prototype, "submit", (form, _, proceed) => {
    formSent(form);
    return proceed();
  });

  // The page may still cancel the event, so it is looked at last: by a listener that is added only
  // now, or by a timer if the page stops it on its way.
  window.addEventListener(
    "submit",
    (event) => {
      const look = () => {
        window.removeEventListener("submit", look);
        clearTimeout(timer);
        const isSent = event.isTrusted && !event.defaultPrevented;
        if (isSent && event.target instanceof HTMLFormElement) formSent(event.target);
      };
      const timer = setTimeout(look);
      window.addEventListener("submit", look);
    },
    true,
  );
})();
