// Notices the error that a statement allows, in English, Korean or Japanese.

const ERROR = /\b(errors?|tolerance|precision|accura(te|cy)|within)\b|오차|誤差/i;
const ABSOLUTE = /absolute|절대|絶対/i;
const RELATIVE = /relative|상대|相対/i;
/** A sentence that names neither kind must say that something is allowed. */
const ALLOWED = /accept|correct|allow|at most|허용|정답|인정|許容|正解/i;
/** `10^-6`, `5 \times 10^{-7}`, `1e-6` or `0.0001`, once white space is gone. */
const NUMBER =
  /(?:(?<factor>\d+(?:\.\d+)?)(?:[×*·⋅x]|\\times|\\cdot))?\{?10\}?\^[{(]?-(?<exponent>\d+)|(?<![\d.])(?<plain>\d+(?:\.\d+)?e-\d+|0\.0*[1-9]\d*)/gi;
const LARGEST = 0.1;

/**
 * The strictest tolerance that `statement` gives. One of no stated kind is taken to be absolute.
 * @param {string} statement
 * @returns {Tolerance | undefined}
 */
export function statedTolerance(statement) {
  const found = statement.split(/\n\s*\n|[.。]\s|。/).flatMap((sentence) => {
    const [isAbsolute, isRelative] = [ABSOLUTE.test(sentence), RELATIVE.test(sentence)];
    if (!ERROR.test(sentence) || !(isAbsolute || isRelative || ALLOWED.test(sentence))) return [];
    return smallNumbers(sentence).map((bound) => ({ bound, isAbsolute, isRelative }));
  });
  const strictest = found.toSorted((a, b) => a.bound - b.bound)[0];
  if (!strictest) return undefined;
  const { bound, isAbsolute, isRelative } = strictest;
  if (!isRelative) return { absolute: bound };
  return isAbsolute ? { absolute: bound, relative: bound } : { relative: bound };
}

/**
 * @param {string} sentence
 * @returns {number[]}
 */
function smallNumbers(sentence) {
  const dense = sentence.replace(/[−–]/g, "-").replace(/(?<!\d)\s+|\s+(?!\d)|\u200b/g, "");
  const numbers = Array.from(dense.matchAll(NUMBER), ({ groups = {} }) =>
    Number(groups.plain ?? `${groups.factor ?? 1}e-${groups.exponent}`),
  );
  return numbers.filter((number) => number > 0 && number <= LARGEST);
}
