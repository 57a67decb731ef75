//! Tells whether rows are the edges of a tree or a graph.

use std::collections::BTreeSet;

use super::layout::Part;
use super::shape::{Graph, GraphKind, Length, Relation, Role, VariableId};
use super::values::Column;
use super::variables::Variables;

type Edge = (usize, usize);

/// The graph whose edges are the first two words of each row. `known` variables come before it.
pub fn graph(part: &Part, known: usize, variables: &mut Variables) -> Option<Graph> {
    let Length::Of(count, relation) = part.count? else { return None };
    let (tests, base) = edges_of(part)?;
    let all = || tests.iter().flatten();
    let has_lesser_end_first = all().all(|(a, b)| a < b);
    let is_simple = |edges: &Vec<Edge>| BTreeSet::from_iter(edges).len() == edges.len();
    if all().any(|(a, b)| a == b) || !tests.iter().all(is_simple) {
        return None;
    }
    let holds = |sizes: &[usize]| {
        tests.iter().zip(sizes).all(|(edges, &size)| edges.iter().all(|&(a, b)| a.max(b) < size))
    };
    let all_connected =
        |sizes: &[usize]| tests.iter().zip(sizes).all(|(it, &size)| is_connected(it, size));
    let graph = |kind, vertices| Graph { kind, vertices, base, has_lesser_end_first };

    if relation == Relation::OneLess {
        let (_, sizes) = variables.numbers(known).find(|&(id, _)| id == count)?;
        return (holds(sizes) && all_connected(sizes)).then(|| graph(GraphKind::Tree, count));
    }
    let own = &variables.all[count];
    if relation != Relation::Same || own.uses > 1 || own.role != Role::Size {
        return None;
    }
    let could_count_vertices = |&(id, sizes): &(VariableId, &[usize])| {
        // Points on a large board are no edges.
        let is_near = |(edges, &size): (&Vec<Edge>, &usize)| size <= 4 * edges.len() + 10;
        !variables.counts_edges(id) && holds(sizes) && tests.iter().zip(sizes).all(is_near)
    };
    // As in `n m`. A count that stands later is rather one of queries.
    let (vertices, sizes) = variables.numbers(count).last().filter(could_count_vertices)?;
    let is_connected = all_connected(sizes);
    let kind = if is_connected {
        GraphKind::Connected { edges: count }
    } else if !has_lesser_end_first && all().count() > 5 && tests.iter().all(|it| is_acyclic(it)) {
        GraphKind::Acyclic { edges: count }
    } else {
        GraphKind::Any { edges: count }
    };
    variables.make_size(vertices);
    variables.all[count].role = Role::Edges { vertices, is_connected };
    Some(graph(kind, vertices))
}

/// Whether the first two words of the rows make a tree in each test.
pub fn are_trees(part: &Part) -> bool {
    let is_tree = |edges: &Vec<Edge>| {
        edges.iter().all(|&(a, b)| a.max(b) <= edges.len()) && is_connected(edges, edges.len() + 1)
    };
    edges_of(part).is_some_and(|(tests, _)| tests.iter().all(is_tree))
}

/// The edges of each test, counted from 0, and what the samples count from.
fn edges_of(part: &Part) -> Option<(Vec<Vec<Edge>>, usize)> {
    let (from, to) =
        (Column::at(&part.lines, 0).integers()?, Column::at(&part.lines, 1).integers()?);
    let base = (*from.iter().chain(&to).flatten().min()?).clamp(0, 1);
    let vertex = |&number: &i64| usize::try_from(number.checked_sub(base)?).ok();
    let edges = |(from, to): (&Vec<i64>, &Vec<i64>)| -> Option<Vec<Edge>> {
        from.iter().zip(to).map(|(a, b)| Some((vertex(a)?, vertex(b)?))).collect()
    };
    Some((from.iter().zip(&to).map(edges).collect::<Option<_>>()?, base as usize))
}

fn is_connected(edges: &[Edge], vertices: usize) -> bool {
    if edges.len() + 1 < vertices {
        return false;
    }
    let mut parts = Vec::from_iter(0..vertices);
    for &(a, b) in edges {
        let (old, new) = (parts[a], parts[b]);
        parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
    }
    parts.iter().all(|&part| part == parts[0])
}

/// Takes away the edges that no other leads to, until none is left or only cycles are.
fn is_acyclic(edges: &[Edge]) -> bool {
    let mut edges = edges.to_vec();
    loop {
        let (before, targets) = (edges.len(), BTreeSet::from_iter(edges.iter().map(|edge| edge.1)));
        edges.retain(|(from, _)| targets.contains(from));
        if edges.len() == before {
            return edges.is_empty();
        }
    }
}
