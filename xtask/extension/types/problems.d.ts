// What the button sends. `xtask/src/extension/problems.rs` has the same types.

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
