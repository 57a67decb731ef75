// A real browser with the extension loaded, a real ladle, and stand-ins for the sites.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER, clickButton, launch, load } from "./browser.js";
import { ECHO } from "./solutions.js";
import { startSites } from "./stand-ins/server.js";

const LADLE =
  process.env.LADLE ?? join(import.meta.dirname, "../../../target/debug/ladle-under-test");
const PATIENCE_MS = 60_000;

/** Gives what `look` gives, once that is something. */
export async function until(look, what = () => String(look)) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(30)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`This never came: ${what()}`);
}

/** Clicks a button that leads to another page. */
export const press = (tab, button) => Promise.all([tab.waitForNavigation(), tab.click(button)]);

/** Starts everything for the tests of one file. Each test has new sites and a new workspace. */
export function rig() {
  const it = new Rig();
  before(() => it.start());
  beforeEach(() => it.reset());
  afterEach(() => it.tidy());
  after(() => it.stop());
  return it;
}

class Rig {
  root = mkdtempSync(join(tmpdir(), "ladle 시험 "));
  folder = join(this.root, "확장");
  running = [];
  tabs = [];

  async start() {
    execFileSync(LADLE, ["extension", this.folder], { env: this.env() });
    this.pairing = JSON.parse(readFileSync(join(this.folder, "pairing.json")));
    this.server = await startSites(this.root);
    this.browser = await launch(this.server.port);
    this.extensionId = await load(this.browser, this.folder);
  }

  reset() {
    this.sites = this.server.reset();
    this.workspace = mkdtempSync(join(this.root, "workspace "));
    this.write("ladle.toml", "");
    // It stands for the desktop's browser, and leaves the address for `submit` below to open.
    this.write("browser.sh", 'printf %s "$1" > opening && mv opening opened');
  }

  async tidy() {
    for (const { child } of this.running.splice(0)) child.kill();
    // The next test has new sites, with no drafts and no submissions.
    const forget = (tab) => tab.evaluate?.(() => localStorage.clear()).catch(() => {});
    await Promise.all(this.tabs.filter((tab) => !tab.isClosed()).map(forget));
    await Promise.all(this.tabs.splice(0).map((tab) => tab.isClosed() || tab.close()));
  }

  async stop() {
    await this.browser?.close();
    this.server?.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  env() {
    const unset = {
      DISPLAY: "",
      WAYLAND_DISPLAY: "",
      WSL_DISTRO_NAME: "",
      WSL_INTEROP: "",
      TMUX: "",
    };
    return {
      ...process.env,
      ...unset,
      LADLE_DATA: join(this.root, "data"),
      LADLE_CACHE: join(this.root, "cache"),
      LADLE_CODEFORCES_URL: "no://site",
      LADLE_LEETCODE_URL: "no://site",
      BROWSER: "sh browser.sh",
      SSH_TTY: "stand-in",
    };
  }

  write(name, text) {
    mkdirSync(dirname(join(this.workspace, name)), { recursive: true });
    writeFileSync(join(this.workspace, name), text);
  }

  read(name) {
    return readFileSync(join(this.workspace, name), "utf8");
  }

  has(name) {
    return existsSync(join(this.workspace, name));
  }

  /** Starts ladle. `output` has both of its streams, for what must be in neither. */
  ladle(...args) {
    const child = spawn(LADLE, args, { cwd: this.workspace, env: this.env() });
    const waitFor = (stream, text) =>
      until(
        () => run[stream].includes(text),
        () => `${text} on ${stream}\n${run.output}`,
      );
    const run = {
      child,
      output: "",
      stdout: "",
      stderr: "",
      stdoutHas: (text) => waitFor("stdout", text),
      stderrHas: (text) => waitFor("stderr", text),
      async status() {
        await until(
          () => run.isClosed,
          () => `the end of\n${run.output}`,
        );
        return child.exitCode;
      },
    };
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => (run.output += text));
    }
    child.stdout.on("data", (text) => (run.stdout += text));
    child.stderr.on("data", (text) => (run.stderr += text));
    child.on("close", () => (run.isClosed = true));
    this.running.push(run);
    return run;
  }

  async listen() {
    const run = this.ladle("listen", "--once", "--port", "0");
    await run.stderrHas("Listening");
    return run;
  }

  /** Makes a problem that passes its one case. */
  solve(name, url, source, [input, answer] = ["7\n", "7\n"]) {
    this.write(`solutions/${name}/main.rs`, source);
    this.write(`solutions/${name}/problem.toml`, `url = "${url}"\n`);
    this.write(`judge-tests/cases/${name}/1.in`, input);
    this.write(`judge-tests/cases/${name}/1.out`, answer);
  }

  /** Runs `submit` up to where it opens `url`. `bundle` is what went to the clipboard's file. */
  async offer(name, ...options) {
    const run = this.ladle("submit", name, ...options);
    await run.stdoutHas("Opened");
    const url = this.read("opened");
    return {
      run,
      url,
      bundle: this.read(`judge-tests/saved/submissions/${name}.rs`),
    };
  }

  async submit(name, ...options) {
    const offer = await this.offer(name, ...options);
    return { ...offer, tab: await this.open(offer.url) };
  }

  async open(url) {
    const tab = await this.browser.newPage();
    this.tabs.push(tab);
    await tab.goto(url);
    return tab;
  }

  /** Submits `source` as the solution to `url`, as far as the filled form. */
  async ready(url, options = [], source = ECHO) {
    this.solve("p", url, source);
    const job = await this.submit("p", ...options);
    await job.run.stdoutHas("Filled");
    return job;
  }

  /** Clicks the extension's button, and gives the badge and the title that it then has. */
  async click(tab) {
    await tab.bringToFront();
    const readButton = await clickButton(this.browser, this.extensionId, tab);
    return until(async () => {
      const shown = await readButton();
      return /[✓!]/.test(shown?.badge) && shown;
    });
  }

  /** Waits for the extension's banner to hold `text`. */
  async banner(tab, text) {
    let shown;
    const read = () => tab.evaluate(() => document.querySelector("ladle-banner")?.textContent);
    await until(
      async () => (shown = await read())?.includes(text),
      () => `${text}, only: ${shown}`,
    );
  }

  /** Saves a picture, where `LADLE_SCREENSHOTS` names a folder for them. */
  async screenshot(tab, name) {
    const folder = process.env.LADLE_SCREENSHOTS;
    if (folder) await tab.screenshot({ path: join(folder, `${BROWSER}-${name}.png`) });
  }
}
