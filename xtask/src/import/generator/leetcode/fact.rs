//! What a constraint says, in the terms that a generator can be planned in.

use std::collections::BTreeSet;

use super::inputs::Place;
use super::polynomial::Polynomial;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Zero(Polynomial),
    NotNegative(Polynomial),
    NotZero(Polynomial),
    /// A number is one of these.
    OneOf(Place, Vec<i128>),
    /// A string is one of these.
    Words(Place, Vec<String>),
    /// A character, such as each of a string's, is one of these.
    Alphabet(Place, String),
    /// No two items of a list are equal.
    Distinct(Place),
    /// Nor are two cells of a grid.
    DistinctCells(Place),
    /// No two rows agree in all these columns.
    DistinctColumns(Place, Vec<usize>),
    /// Of a tree, in the order of a search tree.
    Ascending(Place),
    Descending(Place),
    /// The first two columns of a list are the edges of a graph, with no loop or repeat.
    Graph(Place, GraphKind),
    /// These methods, which are not all, together get at most so many calls.
    MostCalls(BTreeSet<usize>, i32),
}

/// A later one is also each that is before it, except that a `Dag` need not be connected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphKind {
    Simple,
    Connected,
    Dag,
    Tree,
}

impl Fact {
    pub fn at_most(less: impl Into<Polynomial>, more: impl Into<Polynomial>) -> Self {
        Fact::NotNegative(more.into() - less)
    }

    pub fn equal(one: impl Into<Polynomial>, other: impl Into<Polynomial>) -> Self {
        Fact::Zero(one.into() - other)
    }

    pub fn polynomial(&self) -> Option<&Polynomial> {
        match self {
            Fact::Zero(it) | Fact::NotNegative(it) | Fact::NotZero(it) => Some(it),
            _ => None,
        }
    }

    /// The parts of a case that it speaks of.
    pub fn places(&self) -> Vec<&Place> {
        match self {
            Fact::Zero(it) | Fact::NotNegative(it) | Fact::NotZero(it) => {
                Vec::from_iter(it.places())
            }
            Fact::OneOf(place, _)
            | Fact::Words(place, _)
            | Fact::Alphabet(place, _)
            | Fact::Distinct(place)
            | Fact::DistinctCells(place)
            | Fact::DistinctColumns(place, _)
            | Fact::Ascending(place)
            | Fact::Descending(place)
            | Fact::Graph(place, _) => vec![place],
            Fact::MostCalls(..) => Vec::new(),
        }
    }
}

/// What one constraint was read as.
#[derive(Debug, Default)]
pub struct Reading {
    pub facts: Vec<Fact>,
    /// An input that has these facts meets the constraint.
    pub is_whole: bool,
}

impl Reading {
    pub fn whole(facts: Vec<Fact>) -> Self {
        Reading { facts, is_whole: true }
    }

    pub fn partial(facts: Vec<Fact>) -> Self {
        Reading { facts, is_whole: false }
    }
}
