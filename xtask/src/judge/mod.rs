//! Judges a problem: builds it, runs each case, and looks for the cause of what failed.
//!
//! Each part rests on those above it:
//!
//! | Part | Job |
//! |---|---|
//! | [`report`], [`events`] | What is found and told, as data |
//! | [`program`] | Built programs, and how they are run |
//! | [`checker`] | How a checker is called, and how far its word is taken |
//! | [`referee`] | The verdict on one case |
//! | [`diagnosis`] | Hints from other builds of the solution |
//! | [`rehearsal`] | One dialogue, for `run` |
//! | [`session`] | The steps for one problem, which [`policy`] and [`case_runs`] decide |
//! | [`round`], [`watch`] | Several problems, once or on each save |
//! | [`rivals`] | The scores of several files of one problem, side by side |

mod announcer;
mod case_runs;
mod checker;
mod diagnosis;
mod events;
mod first_look;
mod head_start;
mod lasting_builds;
mod line_ends;
mod policy;
mod program;
mod record;
mod referee;
mod rehearsal;
pub mod report;
mod rivals;
pub mod round;
mod session;
mod stamp;
pub mod watch;

pub use checker::{AnswerUse, Checkers};
pub use diagnosis::{Builds, DETAILED, Diagnosis, Effort, hint_on_test};
pub use events::{Activity, Event, FirstLook, Progress, Sink};
pub use lasting_builds::LastingBuilds;
pub use policy::{Audience, JudgeOptions};
pub use program::{
    Attempt, Death, DirectInput, DirectRun, Executable, HelperBuilder, Obstruction, Pool, Role,
    StagedInput, Unbuilt, crlf_copy,
};
pub use record::{LastVerdict, find_outdated};
pub use referee::{Arbiter, KeptOutputs, Laxity, Referee, UnvalidatedCases, steady_output};
pub use rehearsal::Rehearsal;
pub use report::{CaseReport, ProblemReport, Undecided, Verdict};
pub use rivals::{Rival, comparisons};
pub use session::Session;
