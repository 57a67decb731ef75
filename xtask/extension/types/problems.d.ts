// What the button sends. `xtask/src/extension/problems.rs` has the same types.

/** A problem in Competitive Companion's format, with what that has no place for. */
interface PageProblem {
  task: object;
  hasChecker: boolean;
  isUnusual: boolean;
  /** Its text, unless the page shows that answers are compared as text. */
  statement: string | undefined;
}

/** `data.question` of LeetCode's reply. */
interface QuestionProblem {
  url: string;
  question: object;
}

type Problem = PageProblem | QuestionProblem;
