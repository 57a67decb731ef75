// Has ladle save each text that the bundle replaces.

import { sleep } from "./time.js";

/** How long after a change of its editor a page may write its autosave. */
const AUTOSAVE_MS = 10_000;
const GLANCE_MS = 250;

export class Drafts {
  /** @type {string[]} The files that hold them. */
  files = [];

  #source;
  #tell;
  /** @type {Set<string>} */
  #kept = new Set();

  /**
   * @param {string} source
   * @param {(report: JobReport) => Promise<any>} tell
   */
  constructor(source, tell) {
    this.#source = source;
    this.#tell = tell;
  }

  /** @param {string} text */
  needsKeeping(text) {
    return text.trim() !== "" && text !== this.#source && !this.#kept.has(text);
  }

  /** @param {string} text */
  async keep(text) {
    if (!this.needsKeeping(text)) return;
    const { file } = await this.#tell({ kind: "keep", text: text.toWellFormed() });
    this.#kept.add(text);
    this.files.push(file);
  }

  /**
   * A page may not have shown its draft yet when the bundle goes in, and then saves the bundle over
   * it. So `write` is called here, and whichever entry of `localStorage` then comes to hold the
   * bundle has its earlier text kept.
   * @param {() => void} write
   */
  async guardAutosave(write) {
    const before = new Map(Object.entries(localStorage));
    write();
    const spellings = [this.#source, JSON.stringify(this.#source).slice(1, -1)];
    for (let waited = 0; waited < AUTOSAVE_MS; waited += GLANCE_MS) {
      for (const [key, earlier] of before) {
        const now = localStorage.getItem(key) ?? "";
        if (now === earlier || !spellings.some((source) => now.includes(source))) continue;
        before.delete(key);
        // Once `submit` has ended, nothing can save it.
        await this.keep(unquoted(earlier)).catch(() => {});
      }
      await sleep(GLANCE_MS);
    }
  }
}

/**
 * @param {string} entry Text, or a string in JSON.
 * @returns {string}
 */
function unquoted(entry) {
  try {
    const value = JSON.parse(entry);
    return typeof value === "string" ? value : entry;
  } catch {
    return entry;
  }
}
