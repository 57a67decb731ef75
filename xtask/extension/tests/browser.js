// What differs between Chromium and Firefox.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const BROWSER = process.env.LADLE_TEST_BROWSER ?? "chromium";
export const isFirefox = BROWSER.startsWith("firefox");

/** Every request but those to loopback goes to `proxy`, the port of the stand-ins' server. */
export function launch(proxy) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, BROWSER));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error(`Install ${BROWSER}, or set LADLE_TEST_BROWSER.`);
  const common = { executablePath, acceptInsecureCerts: true };
  if (isFirefox) {
    const extraPrefsFirefox = {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxy,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxy,
    };
    const args = ["--remote-allow-system-access"]; // to reach the toolbar
    return puppeteer.launch({ ...common, browser: "firefox", extraPrefsFirefox, args });
  }
  const args = [
    `--proxy-server=127.0.0.1:${proxy}`,
    "--ignore-certificate-errors",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ ...common, pipe: true, enableExtensions: true, args });
}

/** Loads the extension, and gives its id once its background has run. */
export async function load(browser, folder) {
  const id = await browser.installExtension(folder);
  if (isFirefox) return id;
  const target = await browser.waitForTarget((it) => it.url().endsWith(`${id}/background.js`));
  const worker = await target.worker();
  const hasRun = () => globalThis.chrome?.runtime?.onMessage.hasListeners();
  while (!(await worker.evaluate(hasRun))) await sleep(30);
  return id;
}

/** Stops the extension's background, as a browser does once that has been idle for 30 s. */
export async function stopBackground(browser, id) {
  if (isFirefox) return void (await inFirefox(browser, `${extensionOf(id)}.terminateBackground()`));
  const [worker] = await (await browser.extensions()).get(id).workers();
  await worker.close();
}

/** Opens a tab that is on its way to `url` from the start, as when a program opens it. */
export async function openFromOutside(browser, url) {
  const session = await browser.target().createCDPSession();
  const { targetId } = await session.send("Target.createTarget", { url });
  return { isClosed: () => false, close: () => session.send("Target.closeTarget", { targetId }) };
}

/** Clicks the extension's button in the toolbar. Gives a function that reads its badge and title. */
export const clickButton = isFirefox ? clickInFirefox : clickInChromium;

async function clickInChromium(browser, id, tab) {
  const extension = (await browser.extensions()).get(id);
  await extension.triggerAction(tab);
  return async () =>
    (await extension.workers())[0]?.evaluate(async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      const badge = await chrome.action.getBadgeText({ tabId });
      return { badge, title: await chrome.action.getTitle({ tabId }) };
    });
}

async function clickInFirefox(browser, id) {
  const button = `ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs")
    .ExtensionParent.apiManager.global.browserActionFor(${extensionOf(id)})`;
  await inFirefox(browser, `${button}.triggerAction(window)`);
  return async () => {
    const shown = `JSON.stringify(${button}.action.getContextData(gBrowser.selectedTab))`;
    const { badgeText, title } = JSON.parse(await inFirefox(browser, shown));
    return { badge: badgeText, title };
  };
}

const extensionOf = (id) => `WebExtensionPolicy.getByID("${id}").extension`;

/** Evaluates `expression` in the browser's own window. */
async function inFirefox({ connection }, expression) {
  const windows = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
  const target = { context: windows.result.contexts[0].context };
  const reply = await connection.send("script.evaluate", {
    target,
    expression,
    awaitPromise: true,
  });
  return reply.result.result.value;
}
