//! Judges a problem: builds it, runs each case, and looks for overflow behind what failed.

mod attempt;
mod checker;
mod clean;
mod cpp;
mod executable;
mod foreign_checker;
mod overflow;
mod panic;
mod pool;
mod protocol;
mod record;
mod referee;
mod report;
mod scores;
mod session;
mod stamp;
mod verdict;

pub use attempt::{Attempt, Input, Role};
pub use executable::Executable;
pub use overflow::OverflowCheck;
pub(crate) use overflow::check_for_overflow;
pub use pool::Pool;
pub use record::{LastVerdict, last_verdict};
pub use referee::Referee;
pub(crate) use report::FullReport;
pub use report::{CaseReport, Evidence, ProblemReport, preview};
pub(crate) use scores::Score;
pub(crate) use session::judge_with_style;
pub use session::{Options, Progress, judge};
pub use stamp::Stamp;
pub use verdict::Verdict;
