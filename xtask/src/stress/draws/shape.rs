//! The names of extreme inputs.

use std::fmt;

use super::edges::EdgeShape;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ValueShape {
    Highest,
    Lowest,
    Ascending,
    Descending,
    Equal,
    /// The lowest, and at the end the highest: `aaaab`.
    LastDiffers,
    /// The lowest and the highest by turns.
    Alternating,
    /// Each at a bound, or next to one.
    Bounds,
    /// Each within 2 of the value that is nearest to 0.
    Small,
    /// Each one of three.
    Few,
    /// Of two numbers that are drawn in a row, the first is the lowest and the second the highest.
    Widest,
}

impl ValueShape {
    /// For any values. Those that most often make a solution slow come first.
    pub const ALL: [Self; 10] = [
        Self::Highest,
        Self::Lowest,
        Self::Ascending,
        Self::Descending,
        Self::Equal,
        Self::LastDiffers,
        Self::Alternating,
        Self::Bounds,
        Self::Small,
        Self::Few,
    ];
}

/// What has been done to the draws that decide an input's length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fullness {
    AsDrawn,
    Longest,
    /// All but one are at their longest.
    OneShortest,
    OneHalved,
    OneAsDrawn,
}

/// What a person is told of an altered input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    pub fullness: Fullness,
    pub values: Option<ValueShape>,
    /// Other values are as they were drawn.
    pub is_partial: bool,
    pub edges: Option<EdgeShape>,
}

impl Shape {
    pub fn of_lengths(fullness: Fullness) -> Self {
        Shape { fullness, values: None, is_partial: false, edges: None }
    }
}

/// As in "raised lengths, a path and some values sorted".
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lengths = match self.fullness {
            Fullness::AsDrawn => None,
            Fullness::Longest => Some("raised lengths"),
            Fullness::OneShortest => Some("one length lowered"),
            Fullness::OneHalved => Some("one length halved"),
            Fullness::OneAsDrawn => Some("one length as drawn"),
        };
        let edges = self.edges.map(|edges| match edges {
            EdgeShape::Path => "a path",
            EdgeShape::ReversedPath => "a reversed path",
            EdgeShape::Star => "a star",
            EdgeShape::Broom => "a path that ends in a star",
        });
        let values = self.values.map(|values| match values {
            ValueShape::Highest => "at their upper bound",
            ValueShape::Lowest => "at their lower bound",
            ValueShape::Ascending => "sorted",
            ValueShape::Descending => "sorted in reverse",
            ValueShape::Equal => "all equal",
            ValueShape::LastDiffers => "equal but for the last",
            ValueShape::Alternating => "low and high by turns",
            ValueShape::Bounds => "near both bounds",
            ValueShape::Small => "small",
            ValueShape::Few => "often repeated",
            ValueShape::Widest => "in pairs of the lowest and the highest",
        });
        let which = if self.is_partial { "some values" } else { "values" };
        let values = values.map(|how| format!("{which} {how}"));
        match Vec::from_iter([lengths, edges, values.as_deref()].into_iter().flatten())[..] {
            [] => f.write_str("values as drawn"),
            [only] => f.write_str(only),
            [ref first @ .., last] => write!(f, "{} and {last}", first.join(", ")),
        }
    }
}
