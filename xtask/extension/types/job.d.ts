// What a job's tab and ladle say. `xtask/src/extension/job/messages.rs` has the same types.

/** Whether a part of the form is as the job needs it. */
type Check = "right" | "wrong" | "unknown";

interface FormChecks {
  text: Check;
  problem: Check;
  language: Check;
}

type FormSight =
  | { kind: "loading" | "absent" | "needs-language" }
  | { kind: "failed"; why: string }
  | {
      kind: "ready";
      checks: FormChecks;
      /** The option that is chosen. */
      language: string | null;
      /** Whether this page has put the bundle in. */
      wasFilled: boolean;
      isLoggedOut: boolean;
    };

interface Submission {
  id: number;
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

/** Why no verdict will come of a press. After `refused` the user may press again. */
type Ending = { kind: "refused" | "undecided"; why: string };

/** What has come of a press. */
type Progress =
  | { kind: "sent" | "answered" }
  | { kind: "unreadable"; why: string }
  | { kind: "found"; submission: Submission }
  | Ending;

interface AttemptSight {
  /** When Submit was pressed, which tells this press from the last. */
  at: number;
  checks: FormChecks;
  id: number | null;
  progress: Progress;
}

type JobReport =
  | { kind: "sight"; form: FormSight; attempt: AttemptSight | null }
  | { kind: "form-link"; address: string }
  | { kind: "take" }
  | { kind: "keep"; text: string };

/** ladle's reply to a sight. */
interface Job {
  /** What this page is: the form, a problem's page that should link to it, or neither. */
  role: "form" | "link" | "other";
  /** The path of the problem's page. */
  problem: string;
  contest: string;
  task: string;
  edition: string;
  /** Whether `submit` waits for the verdict. */
  follows: boolean;
}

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
