// Serves the stand-ins under the sites' own names, as a proxy on loopback that forwards nothing.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { AtCoder } from "./atcoder.js";
import { Baekjoon } from "./baekjoon.js";
import { Codeforces } from "./codeforces.js";
import { page } from "./html.js";
import { LeetCode } from "./leetcode.js";

const PACKAGES = join(import.meta.dirname, "../../node_modules");
const TYPES = { ".js": "text/javascript", ".css": "text/css" };
/** As strict as the editors allow, since the extension must work under a site's own policy. */
const POLICY = "script-src 'self' 'nonce-own' blob:; connect-src 'self'";

export async function startSites(scratch) {
  const pem = join(scratch, "stand-in.pem");
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in";
  execFileSync("openssl", [...request.split(" "), "-keyout", pem, "-out", pem], { stdio: "pipe" });
  let sites = {};
  const secure = https.createServer({ key: readFileSync(pem), cert: readFileSync(pem) }, serve);
  const proxy = http.createServer((_, response) => response.writeHead(404).end());
  proxy.on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  async function serve(incoming, response) {
    const url = new URL(incoming.url, `https://${incoming.headers.host}`);
    const { method, headers } = incoming;
    const site = Object.values(sites).find(({ host }) => url.host.endsWith(host));
    const body = await text(incoming).catch(() => "");
    const reply = asset(url) ??
      (await site?.answer({ url, method, headers, body })) ?? { status: 404 };
    const type = reply.type ?? (reply.json ? "application/json" : "text/html");
    response.writeHead(reply.redirect ? 302 : (reply.status ?? 200), {
      "Content-Type": `${type}; charset=utf-8`,
      ...(site !== sites.stranger && { "Content-Security-Policy": POLICY }),
      ...(reply.redirect && { Location: reply.redirect }),
      ...reply.headers,
    });
    response.end(reply.json ? JSON.stringify(reply.json) : reply.body);
  }

  return {
    port: proxy.address().port,
    close: () => proxy.close(),
    reset: () =>
      (sites = {
        baekjoon: new Baekjoon(),
        codeforces: new Codeforces(),
        atcoder: new AtCoder(),
        leetcode: new LeetCode(),
        stranger: { host: "page.test", answer: () => page("<h1>Some other site</h1>") },
      }),
  };
}

/** The editors, from their packages. */
function asset({ pathname }) {
  const file = pathname.startsWith("/npm/") && join(PACKAGES, pathname.slice("/npm/".length));
  if (!file || !existsSync(file)) return undefined;
  return { type: TYPES[extname(file)] ?? "application/octet-stream", body: readFileSync(file) };
}
