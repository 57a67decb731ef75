// Reads and writes the page's code editor. Its object exists only in the page's own world, so
// this runs there, knows no secret, and is asked through an event by `page/form.js`.

(() => {
  /** @typedef {{ read(): string, write(text: string): void }} Field */
  /** @typedef {"editor" | "language"} Need */

  /**
   * Each writes in a way that Ctrl-Z undoes, and keeps line feeds as they are on Windows too.
   * @type {Record<EditorSelectors["kind"], (element: any) => Field | Need>}
   */
  const FINDERS = {
    codemirror(element) {
      const editor = element?.CodeMirror;
      if (!editor) return "editor";
      return { read: () => editor.getValue(), write: (text) => editor.setValue(text) };
    },

    ace(element) {
      const editor = element?.env?.editor;
      if (!editor) return "editor";
      return {
        read: () => editor.getValue(),
        write(text) {
          editor.session.setNewLineMode("unix");
          editor.setValue(text, -1);
        },
      };
    },

    // LeetCode keeps a draft for each language, and that of another language must stay.
    monaco() {
      const monaco = /** @type {any} */ (window).monaco;
      /** @type {any[]} */
      const models = monaco?.editor?.getModels?.() ?? [];
      const attached = models.filter((it) => it.isAttachedToEditor());
      const model = attached.find((it) => /rust/i.test(it.getLanguageId()));
      if (!model) return attached.length > 0 ? "language" : "editor";
      return {
        read: () => model.getValue(),
        write(text) {
          model.pushStackElement();
          model.pushEOL(monaco.editor.EndOfLineSequence.LF);
          model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
          model.pushStackElement();
        },
      };
    },
  };

  /**
   * @param {HTMLTextAreaElement} textarea
   * @returns {Field}
   */
  const plain = (textarea) => ({
    read: () => textarea.value,
    write(text) {
      textarea.value = text;
      textarea.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });

  /**
   * @param {EditorRequest} request
   * @returns {EditorReply}
   */
  function answer({ kind, element, textarea, text }) {
    const editor = FINDERS[kind](element && document.querySelector(element));
    const mirror = textarea && document.querySelector(textarea);
    const fields = typeof editor === "string" ? [] : [editor];
    // The user may have turned the editor off, and then the plain field shows in its place.
    if (mirror instanceof HTMLTextAreaElement && (fields.length > 0 || mirror.checkVisibility())) {
      fields.push(plain(mirror));
    }
    if (typeof editor === "string" && fields.length === 0) return { needs: editor };
    if (text !== undefined) fields.forEach((field) => field.write(text));
    return { texts: fields.map((field) => field.read()) };
  }

  // Firefox lets only strings pass from one world to the other.
  window.addEventListener("ladle-editor-request", (event) => {
    const detail = JSON.stringify(answer(JSON.parse(/** @type {CustomEvent} */ (event).detail)));
    window.dispatchEvent(new CustomEvent("ladle-editor-reply", { detail }));
  });
})();
