//! Probability and expectation, in any [`Number`](crate::number::Number) type.
//!
//! | The process | Use |
//! |---|---|
//! | takes a fixed number of steps | [`Dist`] |
//! | never returns to a state | [`memoize`], or [`memoize_dense`] for bounded states |
//! | may return to a state | [`Chain`] |
//! | ends when you choose | [`optimal_stopping`] |
//!
//! ```
//! use algo::number::Fraction;
//! use algo::probability::{optimal_stopping, Chain, Dist};
//!
//! let die: Dist<i64, Fraction> = Dist::uniform(1..=6);
//! assert_eq!(die.sum_of(2).chance(|&sum| sum == 7), Fraction::new(1, 6));
//!
//! // Throws until two sixes come in a row.
//! let sixes = Chain::new(0, |&run| {
//!     (run < 2).then(|| die.map(|&face| if face == 6 { run + 1 } else { 0 }))
//! });
//! assert_eq!(sixes.expected_steps(), Some(42.into()));
//!
//! // The face is the prize, and you may throw again once.
//! let best = optimal_stopping(&die, 1, |_| die.clone(), |&face| face.into());
//! assert_eq!(best, Fraction::new(17, 4));
//! ```

mod chain;
mod dense_memo;
mod dist;
mod memo;
mod scaled;
mod states;
mod stopping;
#[cfg(test)]
mod tests;

pub use chain::Chain;
pub use dense_memo::{memoize_dense, DenseKey};
pub use dist::Dist;
pub use memo::memoize;
pub use stopping::optimal_stopping;
