// How a tab learns which submission is its own.

/** A POST of the page, as `requests.js` announces it, and again with its reply. */
interface RequestNotice {
  number: number;
  address: string;
  reply?: SiteReply;
}

/** The status is 0 where the request failed. */
interface SiteReply {
  status: number;
  text: string;
}

/** A page that has loaded in a job's tab. */
interface Arrival {
  address: string;
  type: NavigationTimingType;
  isRedirect: boolean;
  /** After a form's redirect, this is when the site had answered the form. */
  askedAt: number;
  at: number;
}

/** A request to submit that has left a job's tab. Times are by `Date.now()`. */
interface Attempt {
  at: number;
  checks: FormChecks;
  /** From when on the site has dealt with the request, if it ever will. */
  answeredAt: number | null;
  id: number | null;
  ending: Ending | null;
}

/** An attempt on a site that names no id, and goes on to a list of submissions. */
interface Press extends Attempt {
  /** As `problemAt` names it. */
  problem: string;
  /** The address of the list. */
  list: string | null;
  /** The newest id in a list that was read before the press. */
  floor: number | null;
  /** When that list was asked for, or 0. */
  floorAt: number;
  /** The newest id of a list that was still loading, and so may hold this very submission. */
  lateFloor: number | null;
  /** The newest id that any tab had shown between that list and the press, or 0. */
  seen: number;
  /** How many presses in this tab, as of a double click, came before it with no answer. */
  repeats: number;
  /**
   * What the tab has shown since: still the form, a page at the form's address that may yet send
   * the request again (a bot check, an error), the list in answer to it, or any other page.
   */
  place: "form" | "obstacle" | "list" | "away";
  /** Whether a list has lacked its row, or the floor is only inferred. */
  isDoubted: boolean;
  /** What the site said in refusing it, where an earlier press may still have made a row. */
  refusal?: string;
  /** When its row was found. */
  foundAt?: number;
}

/** What the site's other tabs have done. */
interface Neighbours {
  presses: Press[];
  /** Presses that no job follows. `problem` is as the form has it, such as `C`, or empty. */
  strays: { problem: string; at: number }[];
}

interface Row {
  id: number;
  problem: string;
  /** `null` if the row has no verdict where it should. */
  state: State | null;
  verdict: string;
}

/** Why a list has no rows to read. */
interface Unreadable {
  why: string;
  /** The site sent another page in its place, most likely a login. */
  leadsAway?: boolean;
}

interface List {
  rows: Row[];
  /** When the site was asked for it. */
  askedAt: number;
}

/** Follows a press to its verdict, in the way of one kind of site. */
interface Follower {
  /** Learns what must be known before a press. */
  prepare(): Promise<void>;
  /** A request to submit leaves. Gives what hears its reply, if it is this job's. */
  sent(path: string, job: Job, checks: FormChecks): ((reply: SiteReply) => void) | undefined;
  /** Looks at the site, if it is time to. */
  poll(): void;
  /** What it last read of the site. */
  reading(): Progress | undefined;
  /** Whether the site has taken the submission, so that the form has done its part. */
  isTaken(): boolean;
}
