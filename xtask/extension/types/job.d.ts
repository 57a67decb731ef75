// What a job's tab and ladle say. `xtask/src/extension/job/messages.rs` has the same types.

interface Submission {
  id: number;
  /** The address of its problem. */
  problem: string;
  state: State;
  verdict: string;
  failure?: FailedTest | undefined;
}

interface FailedTest {
  input: string;
  expected: string;
  output: string | null;
  isWrongAnswer: boolean;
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
