// The text of a part of a page, whether or not it is on show.

const BLOCKS = /^(p|div|pre|li|tr|section|h\d)$/;
/** An empty line follows these, so that no sentence runs on from one to the next. */
const PARAGRAPHS = ":is(p, h1, h2, h3, h4, .section-title):not(pre *)";
/**
 * Code, and the drawn copies of a formula whose TeX is beside them: MathJax 2 has that in a script,
 * and KaTeX in an annotation. Read together, `10^-4` and `10^{-4}` would give `10^-410`.
 */
const LEFT_OUT = `style, script:not([type^='math/']), span[class*=MathJax], .katex-html,
  semantics > :not(annotation)`;

/**
 * As a reader sees it: a block ends its line, and `10<sup>-6</sup>` is `10^-6`.
 * @param {Node} node
 * @returns {string}
 */
export function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent ?? "";
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const element = /** @type {Element} */ (node);
  const name = element.localName;
  if (element.matches(LEFT_OUT)) return "";
  if (name === "br") return "\n";
  const parts = Array.from(element.childNodes, textOf);
  if (name === "msup") return parts.join("^");
  const text = parts.join("");
  if (name === "sup") return `^${text}`;
  if (element.matches(PARAGRAPHS)) return `${text}\n\n`;
  return BLOCKS.test(name) && !text.endsWith("\n") ? `${text}\n` : text;
}

/**
 * The text that is the element's own, without its children's: a title without its buttons.
 * @param {Element | null} element
 * @returns {string}
 */
export function ownText(element) {
  const texts = Array.from(element?.childNodes ?? []).filter(
    (it) => it.nodeType === Node.TEXT_NODE,
  );
  return oneLine(texts.map((it) => it.textContent).join(""));
}

/**
 * @param {string | null | undefined} text
 * @returns {string}
 */
export function oneLine(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}
