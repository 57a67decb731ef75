//! Tells whether the samples' lists are permutations, sorted, or without repeats.
//!
//! Short lists are often so by chance, and a generator that kept to that would miss most bugs.

use std::collections::BTreeSet;

use super::shape::{Bounds, High, Length, Order, Relation};

/// A property counts if chance would give it once in 2 to this power.
const ENOUGH_BITS: f64 = 6.0;

pub fn order(lists: &[Vec<i64>], length: Length, bounds: &Bounds) -> Order {
    let all_steps = |holds: fn(i64, i64) -> bool| {
        lists.iter().all(|list| list.windows(2).all(|pair| holds(pair[0], pair[1])))
    };
    let items: usize = lists.iter().map(Vec::len).sum();
    let base = bounds.seen.0;
    let has_base = (0..=1).contains(&base);
    let are_distinct = lists.iter().all(|list| different(list) == list.len());
    // People write `1 2 3 4 5` for any list.
    let are_counting = all_steps(|a, b| a.checked_add(1) == Some(b));

    let is_within_length = |list: &Vec<i64>| list.iter().all(|&it| it < base + list.len() as i64);
    if has_base && are_distinct && items > 3 && !are_counting && lists.iter().all(is_within_length)
    {
        return Order::Permutation { base: base as usize };
    }
    if let Some(parents) = parents(lists, length).filter(|_| bounds.seen.1 > 1) {
        return parents;
    }
    let orders = |list: &Vec<i64>| (2..=different(list)).map(|it| (it as f64).log2()).sum::<f64>();
    let is_even = |list: &&Vec<i64>| {
        list.windows(3).all(|it| it[1].wrapping_sub(it[0]) == it[2].wrapping_sub(it[1]))
    };
    if lists.iter().filter(|list| !is_even(list)).map(orders).sum::<f64>() >= ENOUGH_BITS {
        let is_descending = all_steps(|a, b| a >= b);
        if is_descending || all_steps(|a, b| a <= b) {
            return Order::Sorted { is_strict: are_distinct, is_descending };
        }
    }
    let repeats: f64 =
        lists.iter().filter(|list| !is_even(list)).map(|list| expected_repeats(list)).sum();
    // As the k marked vertices of n are.
    let are_chosen = matches!(bounds.high, High::Variable(id) | High::Below(id) if length.variable().is_some_and(|own| id < own));
    if are_distinct && (repeats >= ENOUGH_BITS / 3.0 || (are_chosen && items > 2)) {
        Order::Distinct
    } else {
        Order::Any
    }
}

/// n − 1 numbers that each name an earlier vertex, perhaps after a 0 or a −1 for the root.
fn parents(lists: &[Vec<i64>], length: Length) -> Option<Order> {
    let of_root = match length {
        Length::Of(_, Relation::OneLess) => None,
        Length::Of(_, Relation::Same) => Some(*lists.first()?.first()?),
        _ => return None,
    };
    let others = Option::<Vec<&[i64]>>::from_iter(
        lists.iter().map(|list| list.strip_prefix(of_root.as_slice())),
    )?;
    let base = *others.iter().copied().flatten().min().filter(|base| (0..=1).contains(*base))?;
    let has_root =
        of_root.is_none_or(|root| (-1..base).contains(&root) && others.concat().len() > 3);
    let are_earlier = |list: &&[i64]| list.iter().zip(base..).all(|(&parent, last)| parent <= last);
    (has_root && others.iter().all(are_earlier))
        .then_some(Order::Parents { base: base as usize, of_root })
}

fn different(list: &[i64]) -> usize {
    BTreeSet::from_iter(list).len()
}

/// The pairs that would be equal among so many random numbers of this range.
fn expected_repeats(list: &[i64]) -> f64 {
    let (Some(&least), Some(&most)) = (list.iter().min(), list.iter().max()) else { return 0.0 };
    (list.len() * (list.len() - 1) / 2) as f64 / (most.abs_diff(least.min(1)) as f64 + 1.0)
}
