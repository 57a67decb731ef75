//! What a comparison finds wrong with an output. A front end puts it into words.
//!
//! Each text here is short, has `…` where it was cut, and may hold control characters.

use super::advice::{Advice, Aspects};
use super::excerpt::{Excerpt, Found};
use super::number::Deviation;

/// The first place at which an output is wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    pub mismatch: Mismatch,
    /// What would make the output pass, where it is that close.
    pub advice: Option<Advice>,
    /// The answer around the place. LeetCode's values have no excerpts.
    pub expected: Option<Excerpt>,
    /// The output around the place.
    pub got: Option<Excerpt>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mismatch {
    /// Two texts part at this line and column of the output.
    Text {
        line: u64,
        column: u64,
        expected: Found,
        got: Found,
        /// Of two numbers that are further apart than the tolerance allows.
        deviation: Option<Deviation>,
    },
    /// Where the order of lines is free: the number of a line that only the output has, of one
    /// that only the answer has, or both.
    Lines { extra: Option<u64>, missing: Option<u64> },
    /// Two of LeetCode's values differ.
    Value { path: ValuePath, mismatch: ValueMismatch },
    /// The program ended before LeetCode's method returned.
    NoReturn,
    /// The output cannot be an answer to LeetCode's case. For a checker, no value is `expected`.
    NotAnAnswer { expected: Option<String>, got: String },
}

/// The way from LeetCode's whole answer to a part of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ValuePath {
    /// In a design problem, the call whose result it is.
    pub call: Option<DesignCall>,
    /// From the outermost list inwards, counting from 0. They stop at a list whose order is free.
    pub indices: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DesignCall {
    /// It counts from 1, which is the constructor.
    pub number: usize,
    /// As the case spells it.
    pub method: String,
}

/// How two values differ. They are given in LeetCode's text.
#[derive(Debug, Clone, PartialEq)]
pub enum ValueMismatch {
    /// Two floats have a `deviation`.
    Unequal { expected: String, got: String, deviation: Option<Deviation> },
    /// One list is the start of the other.
    Length { expected: usize, got: usize },
    /// A list whose order is free lacks this element.
    Missing(String),
    /// A list whose order is free has this element once too often.
    Extra(String),
}

impl Difference {
    /// What the advised settings would free.
    pub fn only_in(&self) -> Aspects {
        Aspects::freed_by(self.advice.as_ref().map_or(&[], Advice::settings))
    }
}

impl From<Mismatch> for Difference {
    fn from(mismatch: Mismatch) -> Self {
        Difference { mismatch, advice: None, expected: None, got: None }
    }
}
