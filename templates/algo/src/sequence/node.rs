//! The tree under a sequence. Its height is O(log n), so these may recurse.

use super::{RangeUpdate, Summary};
use crate::random::Random;
use std::{cmp::Ordering, mem, ops::Range};

pub type Tree<T, S, U> = Option<Box<Node<T, S, U>>>;

/// A node's own fields are up to date. Its children still wait for `update` and `is_reversed`.
#[derive(Clone)]
pub struct Node<T, S, U> {
    pub item: T,
    summary: S,
    len: u32,
    update: Option<U>,
    is_reversed: bool,
    left: Tree<T, S, U>,
    right: Tree<T, S, U>,
}

impl<T, S: Summary<T>, U: RangeUpdate<T, S>> Node<T, S, U> {
    pub fn new(left: Tree<T, S, U>, item: T, right: Tree<T, S, U>) -> Box<Self> {
        let summary = S::of(&item);
        let mut node =
            Box::new(Self { item, summary, len: 1, update: None, is_reversed: false, left, right });
        node.refresh();
        node
    }

    pub fn reverse(&mut self) {
        mem::swap(&mut self.left, &mut self.right);
        self.summary.reverse();
        self.is_reversed ^= true;
    }

    fn apply(&mut self, update: &U) {
        update.change(&mut self.item);
        update.change_summary(&mut self.summary, self.len as usize);
        self.update =
            Some(self.update.as_ref().map_or_else(|| update.clone(), |old| old.then(update)));
    }

    /// Brings the children up to date.
    fn push_down(&mut self) {
        if mem::take(&mut self.is_reversed) {
            self.left.iter_mut().chain(&mut self.right).for_each(|child| child.reverse());
        }
        if let Some(update) = self.update.take() {
            self.left.iter_mut().chain(&mut self.right).for_each(|child| child.apply(&update));
        }
    }

    /// Works out the length and the summary from the children.
    fn refresh(&mut self) {
        (self.len, self.summary) = (1, S::of(&self.item));
        if let Some(left) = &self.left {
            (self.len, self.summary) = (left.len + 1, left.summary.join(&self.summary));
        }
        if let Some(right) = &self.right {
            (self.len, self.summary) = (self.len + right.len, self.summary.join(&right.summary));
        }
    }

    /// The parts of `range` in the left and the right child, and whether it has this node's item.
    fn divide(&self, range: Range<usize>) -> (Range<usize>, bool, Range<usize>) {
        let own = len(&self.left);
        let right = range.start.saturating_sub(own + 1)..range.end.saturating_sub(own + 1);
        (range.start..range.end.min(own), range.contains(&own), right)
    }
}

pub fn len<T, S, U>(tree: &Tree<T, S, U>) -> usize {
    tree.as_ref().map_or(0, |node| node.len as usize)
}

/// A tree of the next `len` items.
pub fn balanced<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    len: usize,
    items: &mut impl Iterator<Item = T>,
) -> Tree<T, S, U> {
    let others = len.checked_sub(1)?;
    Some(Node::new(balanced(others / 2, items), items.next()?, balanced(len / 2, items)))
}

/// The first `at` items, and the rest.
pub fn split<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    tree: Tree<T, S, U>,
    at: usize,
) -> (Tree<T, S, U>, Tree<T, S, U>) {
    let mut node = match tree {
        Some(node) if at >= node.len as usize => return (Some(node), None),
        Some(node) if at > 0 => node,
        _ => return (None, tree),
    };
    node.push_down();
    let other;
    if let Some(further) = at.checked_sub(len(&node.left) + 1) {
        (node.right, other) = split(node.right.take(), further);
        node.refresh();
        (Some(node), other)
    } else {
        (other, node.left) = split(node.left.take(), at);
        node.refresh();
        (other, Some(node))
    }
}

/// Each side's root stays on top with a chance in proportion to its length.
pub fn join<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    left: Tree<T, S, U>,
    right: Tree<T, S, U>,
    random: &mut Random,
) -> Tree<T, S, U> {
    let (mut left, mut right) = match (left, right) {
        (Some(left), Some(right)) => (left, right),
        (left, right) => return left.or(right),
    };
    let drawn = ((random.next_u64() >> 32) * u64::from(left.len + right.len)) >> 32;
    if drawn < left.len.into() {
        left.push_down();
        left.right = join(left.right.take(), Some(right), random);
        left.refresh();
        Some(left)
    } else {
        right.push_down();
        right.left = join(Some(left), right.left.take(), random);
        right.refresh();
        Some(right)
    }
}

pub fn update<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    tree: &mut Tree<T, S, U>,
    range: Range<usize>,
    change: &U,
) {
    let Some(node) = tree.as_mut().filter(|_| !range.is_empty()) else { return };
    if range.len() == node.len as usize {
        return node.apply(change);
    }
    node.push_down();
    let (left, has_own, right) = node.divide(range);
    update(&mut node.left, left, change);
    update(&mut node.right, right, change);
    if has_own {
        change.change(&mut node.item);
    }
    node.refresh();
}

pub fn fold<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    tree: &mut Tree<T, S, U>,
    range: Range<usize>,
) -> Option<S> {
    let node = tree.as_mut().filter(|_| !range.is_empty())?;
    if range.len() == node.len as usize {
        return Some(node.summary.clone());
    }
    node.push_down();
    let (left, has_own, right) = node.divide(range);
    let parts = [
        fold(&mut node.left, left),
        has_own.then(|| S::of(&node.item)),
        fold(&mut node.right, right),
    ];
    parts.into_iter().flatten().reduce(|all, next| all.join(&next))
}

pub fn get<T, S: Summary<T>, U: RangeUpdate<T, S>>(
    tree: &mut Tree<T, S, U>,
    at: usize,
) -> Option<&T> {
    let node = tree.as_mut()?;
    node.push_down();
    let own = len(&node.left);
    match at.cmp(&own) {
        Ordering::Less => get(&mut node.left, at),
        Ordering::Equal => Some(&node.item),
        Ordering::Greater => get(&mut node.right, at - own - 1),
    }
}

pub fn list<T: Clone, S: Summary<T>, U: RangeUpdate<T, S>>(
    tree: &mut Tree<T, S, U>,
    items: &mut Vec<T>,
) {
    if let Some(node) = tree {
        node.push_down();
        list(&mut node.left, items);
        items.push(node.item.clone());
        list(&mut node.right, items);
    }
}
