// The types that the extension's files share. Only the type checker reads this file.

/** One site's row in `page/sites.js`. A plain string in it is a CSS selector. */
interface Site {
  host: RegExp;
  /** Absent for LeetCode, whose problems come from its API. */
  problem?: ProblemSelectors;
  form: FormSelectors;
  /** Absent for LeetCode, whose verdicts come from its API. */
  list?: ListSelectors;
}

interface ProblemSelectors {
  path: RegExp;
  title: string;
  statement: string;
  /** Their text holds a number and its unit. */
  timeLimit: string;
  memoryLimit: string;
  /** A selector, or the heading before each sample. Of its languages, the first on the page counts. */
  inputs: string | RegExp[];
  outputs: string | RegExp[];
  /** A label, or words of the statement. */
  interactive: string | RegExp;
  /** The label that says a checker decides. */
  checker?: string;
  /** The labels of problems that are not one program reading stdin. */
  unusual?: string;
  inputFile?: string;
  outputFile?: string;
}

interface FormSelectors {
  editor: EditorSelectors;
  button: string;
  /** `{task}` stands for the value of the problem's field. */
  language?: string;
  /** The select that chooses the problem by its index. */
  task?: string;
  /** The text field that names the problem, and what goes into it. */
  code?: { field: string; value(contest: string, task: string): string };
}

interface EditorSelectors {
  kind: "ace" | "codemirror" | "monaco";
  /** Monaco is found through `window.monaco`. */
  element?: string;
  /** The plain field that the editor mirrors. */
  textarea?: string;
}

interface ListSelectors {
  /** From the form's page, the address of the user's own submissions. */
  address(): string | undefined;
  /** Matches the path and the query of a page that lists only the user's own submissions. */
  own: RegExp;
  table: string;
  /** The rest are within a row. */
  id: string;
  problem: string;
  verdict: string;
  figures: string;
  state(verdict: Element): State;
}

type State = "pending" | "accepted" | "rejected";

/** Which editor `editors.js` is to read, after it has put `text` in, if that is given. */
interface EditorRequest extends EditorSelectors {
  text?: string;
}

/** What the editor and its mirror hold, or what must come first. */
type EditorReply = { texts: string[] } | { needs: "editor" | "language" };

// What follows goes to ladle, where `xtask/src/extension/` has the same types.

interface Tolerance {
  absolute?: number;
  relative?: number;
}

/** A problem in Competitive Companion's format, with what that has no place for. */
interface PageProblem {
  task: object;
  hasChecker: boolean;
  isUnusual: boolean;
  tolerance: Tolerance | undefined;
}

/** `data.question` of LeetCode's reply. */
interface QuestionProblem {
  url: string;
  question: object;
  tolerance: Tolerance | undefined;
}

type Problem = PageProblem | QuestionProblem;

interface Submission {
  id: number;
  /** The address of its problem. */
  problem: string;
  state: State;
  verdict: string;
  failure?: { input: string; expected: string } | undefined;
}

type JobReport =
  | { kind: "loading" }
  | { kind: "opened" }
  | { kind: "needs-language" }
  | { kind: "take" }
  | { kind: "filled"; text: string; language: string | null; hasProblem: boolean }
  | { kind: "failed"; why: string }
  | { kind: "pressed"; text: string | null; newest: number | null; list: string | null }
  | { kind: "listed"; submissions: Submission[] };

/** ladle's reply to a report: what this page is to do next. */
type Step =
  | { step: "wait" | "done" }
  | { step: "watch" }
  | { step: "prepare"; edition: string; task: string; contest: string }
  | { step: "fill"; source: string }
  | { step: "follow"; list: string | null; newest: number; id: number | null };

/** What a page asks the background to post. Without a ticket it goes to `listen`. */
interface Letter {
  ticket?: string;
  body: object;
}

type Answer = { ok: true; body: unknown } | { ok: false; why: string };

/** What became of a click on the button. */
interface Outcome {
  ok: boolean;
  text: string;
}
