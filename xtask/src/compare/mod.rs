//! Compares an output with the answer.

mod number;

pub use number::{Deviation, Tolerance};
