//! A collection's programs and inputs for one problem.
//!
//! They are contributed, and may be wrong. So none of their faults stops a search or is held against
//! the solution: the input is left out, and the omission is told.

mod inputs;
mod order;
mod programs;
mod references;

pub use order::{Order, generator_for, seeded};
pub use programs::Collection;
pub use references::References;
