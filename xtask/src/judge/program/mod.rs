//! Built programs, and how they are given their input and run.

mod attempt;
mod clean;
mod collected;
mod direct_run;
mod executable;
mod faults;
mod helper_builder;
mod helper_sources;
mod pool;

pub use attempt::{Attempt, Role, StagedInput};
pub use clean::{Clean, cleaned, crlf_copy};
pub use collected::{Obstruction, Unbuilt};
pub use direct_run::{Death, DirectInput, DirectRun};
pub use executable::Executable;
pub use helper_builder::HelperBuilder;
pub use helper_sources::{checker_sources, python_sources};
pub use pool::Pool;
