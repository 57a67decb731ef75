// What the stand-ins' pages share.

/** `script` runs once the files that it `uses` have loaded from their packages. */
export function page(body, { uses = [], script = "" } = {}) {
  const tag = (file) =>
    file.endsWith(".css")
      ? `<link rel="stylesheet" href="/npm/${file}">`
      : `<script src="/npm/${file}"></script>`;
  return {
    body: `<!doctype html><title>Stand-in</title><body style="font-family: sans-serif">${body}
      ${uses.map(tag).join("")}<script nonce="own">${script}</script>`,
  };
}

export function options(pairs) {
  return pairs.map(([value, text]) => `<option value="${value}">${text}</option>`).join("");
}

/** A form's fields. A browser sends each line's end as CRLF. */
export function fields(body) {
  const pairs = Array.from(new URLSearchParams(body));
  return Object.fromEntries(pairs.map(([name, value]) => [name, value.replaceAll("\r\n", "\n")]));
}

export const BOT_CHECK = { status: 403, body: "<!doctype html><title>Just a moment...</title>" };
