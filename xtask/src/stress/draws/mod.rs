//! Alters the draws of a generator on `algo::Random`, for smaller inputs and for extreme ones.
//!
//! No input is ever edited. The generator prints each one from draws that chance could have given,
//! so it is as valid as the generator is. What is guessed here of the draws' meaning only decides
//! what is tried. `algo`'s `random/tape.rs` is the other side, and has the formats.
//!
//! | Part | Job |
//! |---|---|
//! | [`tape`], [`edges`] | What was drawn, and what to play back |
//! | [`structure`] | Which draws count others |
//! | [`deletion`], [`cutter`], [`lowering`] | Simpler tapes |
//! | [`shrinker`] | The order in which those are tried |
//! | [`shape`], [`bending`] | Extreme tapes |
//! | [`lengths`], [`pins`] | The draws that make an input as long as it can be |

mod bending;
mod cutter;
mod deletion;
mod edges;
mod lengths;
mod lowering;
mod pins;
mod shape;
mod shrinker;
mod structure;
mod tape;
#[cfg(test)]
mod tests;

pub use bending::Bend;
pub use lengths::Lengths;
pub use pins::Pins;
pub use shape::{Fullness, Shape};
pub use shrinker::shrink;
pub use tape::{Candidate, Plan, Tape};
