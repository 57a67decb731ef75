//! Lays out verdicts for a person: a line for what passed, and the evidence for what did not.

mod case;
mod figures;
mod generated;
mod layout;
mod scaling;
mod summary;
mod view;

pub use figures::style;
pub use generated::GeneratedView;
pub use summary::total;
pub use view::{Detail, ProblemView};
