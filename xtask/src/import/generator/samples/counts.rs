//! Takes a second look at the counts n − 1, n + 1 and 2n, which one value of n may fit by chance.

use std::collections::BTreeSet;

use super::edges;
use super::fit::starts_with_tag;
use super::layout::{self, Layout, Part, Row};
use super::shape::{Length, Order, Piece, Relation, Role, Shape, VariableId};

/// Counts queries by m + k instead, if that fits too and those two count nothing else.
///
/// The search for a layout has no sums: with them, it would take m edges and k pairs for one part.
pub fn with_sums<'t>(layout: &Layout<'t>) -> Layout<'t> {
    let mut layout = layout.clone();
    for at in 0..layout.parts.len() {
        let (part, sizes) = (&layout.parts[at], sizes_in(&layout.parts[..at]));
        if !(are_queries(part) && part.count.is_some_and(|count| may_be_chance(count, &sizes))) {
            continue;
        }
        let unused = |id: VariableId| {
            let is_used = layout.parts.iter().flat_map(Part::lengths).any(|it| it.has(id));
            sizes[id].as_ref().filter(|_| !is_used)
        };
        let ends_sum = |&second: &VariableId| {
            unused(second - 1).zip(unused(second)).is_some_and(|(a, b)| {
                a.iter().zip(b).map(|(a, b)| a + b).eq(part.lines.iter().map(|it| it.len()))
            })
        };
        if let Some(second) = (1..sizes.len()).find(ends_sum) {
            layout.parts[at].count = Some(Length::Sum(second - 1, second));
        }
    }
    layout
}

/// Each completes "Not understood: ".
pub fn doubts(layout: &Layout, shape: &Shape) -> BTreeSet<String> {
    let mut doubts = BTreeSet::new();
    for (at, (part, piece)) in layout.parts.iter().zip(&shape.pieces).enumerate() {
        if let Some(sum @ Length::Sum(..)) = part.count {
            let sum = shape.length(sum);
            doubts.insert(format!("whether each number in {sum} counts one kind of query."));
        }
        // That they make a tree is evidence enough.
        if let Piece::Edges { .. } | Piece::List { order: Order::Parents { .. }, .. } = piece {
            continue;
        }
        let sizes = sizes_in(&layout.parts[..at]);
        let is_idle =
            |&id: &VariableId| sizes[id].is_some() && shape.variables[id].role == Role::Plain;
        let idle = Vec::from_iter((0..sizes.len()).filter(is_idle).map(|id| shape.name(id)));
        for length in part.lengths().filter(|&it| !idle.is_empty() && may_be_chance(it, &sizes)) {
            let (length, idle) = (shape.length(length), idle.join(" or "));
            doubts.insert(format!(
                "whether the count {length} fits only by chance, as nothing is counted by {idle}."
            ));
        }
    }
    doubts
}

/// For each variable of the parts, its value in each test, if those could be sizes.
fn sizes_in(parts: &[Part]) -> Vec<Option<Vec<usize>>> {
    let own = |part| (0..Part::variable_count(part)).map(move |at| layout::sizes_at(part, at));
    parts.iter().flat_map(own).collect()
}

fn may_be_chance(length: Length, sizes: &[Option<Vec<usize>>]) -> bool {
    let Length::Of(id, relation) = length else { return false };
    relation != Relation::Same && BTreeSet::from_iter(sizes[id].iter().flatten()).len() == 1
}

fn are_queries(part: &Part) -> bool {
    match part.row {
        Row::Tagged => true,
        Row::Fields(width) => width > 1 && starts_with_tag(part, width) && !edges::are_trees(part),
        _ => false,
    }
}
