//! A sequence that can be split, joined and reversed anywhere, with sums and updates over ranges.
//!
//! ```
//! use algo::sequence::{Sequence, Summary};
//!
//! let mut text: Sequence<char> = "ladle".chars().collect();
//! let mut tail = text.split_off(3);
//! tail.append(&mut text);
//! tail.reverse(2..);
//! assert_eq!(String::from_iter(tail.to_vec()), "ledal");
//!
//! #[derive(Clone)]
//! struct Sum(i64);
//! impl Summary<i64> for Sum {
//!     fn of(item: &i64) -> Sum { Sum(*item) }
//!     fn join(&self, right: &Sum) -> Sum { Sum(self.0 + right.0) }
//!     fn reverse(&mut self) {}
//! }
//! let mut numbers: Sequence<i64, Sum> = (1..=4).collect();
//! numbers.insert(1, 50);
//! assert_eq!(numbers.fold(..3).unwrap().0, 53);
//! ```

mod node;
#[cfg(test)]
mod tests;

use crate::{integer::positions, random::Random};
use node::{join, len, split, Node, Tree};
use std::ops::RangeBounds;

/// What a [`Sequence`] knows about each range of its items, such as their sum. `()` knows nothing.
pub trait Summary<T>: Clone {
    /// The summary of one item.
    fn of(item: &T) -> Self;

    /// The summary of this range followed by another. It must be associative.
    fn join(&self, right: &Self) -> Self;

    /// Becomes the summary of the same items backwards. For a sum or a minimum, it does nothing.
    fn reverse(&mut self);
}

impl<T> Summary<T> for () {
    fn of(_: &T) {}
    fn join(&self, _: &()) {}
    fn reverse(&mut self) {}
}

/// A change to each item in a range of a [`Sequence`], such as adding to it. `()` changes nothing.
pub trait RangeUpdate<T, S>: Clone {
    /// Changes one item.
    fn change(&self, item: &mut T);

    /// Changes the summary of `len` items as changing each of them would.
    fn change_summary(&self, summary: &mut S, len: usize);

    /// The update that does this one and then `later`.
    fn then(&self, later: &Self) -> Self;
}

impl<T, S> RangeUpdate<T, S> for () {
    fn change(&self, _: &mut T) {}
    fn change_summary(&self, _: &mut S, _: usize) {}
    fn then(&self, _: &()) {}
}

/// Items in a randomised search tree. Operations are expected O(log n) unless they say otherwise,
/// and panic where a `Vec` would. Reading takes `&mut self`, as it carries out the changes that are
/// due.
#[derive(Clone)]
pub struct Sequence<T, S = (), U = ()> {
    root: Tree<T, S, U>,
    random: Random,
}

impl<T, S: Summary<T>, U: RangeUpdate<T, S>> Sequence<T, S, U> {
    /// An empty sequence. O(1).
    pub fn new() -> Self {
        Self { root: None, random: Random::from_entropy() }
    }

    /// The number of items. O(1).
    pub fn len(&self) -> usize {
        len(&self.root)
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Takes out the items from `at` onwards.
    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        let at = positions(at.., self.len()).start;
        let mut tail = Self::new();
        (self.root, tail.root) = split(self.root.take(), at);
        tail
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Self) {
        self.root = join(self.root.take(), other.root.take(), &mut self.random);
    }

    /// Puts `item` at the end.
    pub fn push(&mut self, item: T) {
        self.insert(self.len(), item);
    }

    /// Puts `item` before the one at `at`, or at the end.
    #[track_caller]
    pub fn insert(&mut self, at: usize, item: T) {
        self.edit(at..at, |gap| *gap = Some(Node::new(None, item, None)));
    }

    /// Takes out the item at `at`.
    #[track_caller]
    pub fn remove(&mut self, at: usize) -> T {
        self.edit(at..=at, |one| one.take().unwrap().item)
    }

    /// Reverses the items in `range`.
    #[track_caller]
    pub fn reverse(&mut self, range: impl RangeBounds<usize>) {
        self.edit(range, |part| part.iter_mut().for_each(|node| node.reverse()));
    }

    /// Makes `update` to each item in `range`.
    #[track_caller]
    pub fn update(&mut self, range: impl RangeBounds<usize>, update: U) {
        let range = positions(range, self.len());
        node::update(&mut self.root, range, &update);
    }

    /// The summary of the items in `range`; `None` if it is empty.
    #[track_caller]
    pub fn fold(&mut self, range: impl RangeBounds<usize>) -> Option<S> {
        let range = positions(range, self.len());
        node::fold(&mut self.root, range)
    }

    /// The item at `at`; `None` past the end.
    pub fn get(&mut self, at: usize) -> Option<&T> {
        node::get(&mut self.root, at)
    }

    /// All the items in order. O(n).
    pub fn to_vec(&mut self) -> Vec<T>
    where
        T: Clone,
    {
        let mut items = Vec::with_capacity(self.len());
        node::list(&mut self.root, &mut items);
        items
    }

    /// Cuts `range` out, lets `change` have it, and puts back what is left.
    #[track_caller]
    fn edit<R>(
        &mut self,
        range: impl RangeBounds<usize>,
        change: impl FnOnce(&mut Tree<T, S, U>) -> R,
    ) -> R {
        let range = positions(range, self.len());
        let (front, back) = split(self.root.take(), range.end);
        let (front, mut middle) = split(front, range.start);
        let result = change(&mut middle);
        self.root = join(join(front, middle, &mut self.random), back, &mut self.random);
        result
    }
}

impl<T, S: Summary<T>, U: RangeUpdate<T, S>> Default for Sequence<T, S, U> {
    fn default() -> Self {
        Self::new()
    }
}

/// O(n).
impl<T, S: Summary<T>, U: RangeUpdate<T, S>> FromIterator<T> for Sequence<T, S, U> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = Vec::from_iter(items).into_iter();
        let root = node::balanced(items.len(), &mut items);
        Self { root, random: Random::from_entropy() }
    }
}
