//! Why an output that is not the answer may be right all the same.

use crate::compare::Aspects;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Undecided {
    /// The problem has several answers.
    NeedsChecker,
    /// It differs only in these orders, which may or may not be free.
    Order(Aspects),
    /// It scores 0, as an invalid output would, and so does the answer.
    ScoresZero,
}
