//! Says what each module costs, and why it is there.

use rustc_hash::FxHashMap;

use crate::bundle::Weight;
use crate::bundle::cargo::SOLUTION;
use crate::bundle::mark::Marks;
use crate::bundle::tree::{Kind, NodeId, Tree};

pub fn of(tree: &Tree, marks: &Marks, costs: &[(NodeId, usize)]) -> Vec<Weight> {
    let causes = |id| std::iter::successors(Some(id), |id| marks.live.get(id).copied().flatten());
    // For each module, what in it the solution reaches soonest. An item tells more than an import.
    let mut nearest = FxHashMap::default();
    for (turn, &id) in marks.order.iter().enumerate().filter(|(_, id)| tree[**id].parent.is_some())
    {
        let rank = (!is_item(tree, id), turn, id);
        let known = nearest.entry(tree.scopes[tree[id].position.scope].node).or_insert(rank);
        *known = rank.min(*known);
    }
    let weight = |&(id, bytes): &(NodeId, usize)| {
        let reached = nearest.get(&id).map_or(id, |&(_, _, first)| first);
        let steps: Vec<NodeId> = causes(reached).collect();
        let tells = |&(rank, &step): &(usize, &NodeId)| {
            rank == 0 || rank + 1 == steps.len() || is_item(tree, step)
        };
        let mut chain: Vec<String> = steps
            .iter()
            .enumerate()
            .filter(tells)
            .rev()
            .map(|(_, &step)| step_title(tree, step))
            .collect();
        chain.dedup();
        Weight { module: tree.title(id), bytes, chain }
    };
    let is_listed = |&&(id, _): &&(NodeId, usize)| Some(id) != tree.root_of(SOLUTION);
    let mut weights: Vec<Weight> = costs.iter().filter(is_listed).map(weight).collect();
    weights.sort_by(|a, b| b.bytes.cmp(&a.bytes).then_with(|| a.module.cmp(&b.module)));
    weights
}

fn step_title(tree: &Tree, id: NodeId) -> String {
    match tree[id].kind {
        Kind::Leaf(_) => format!("use {}", tree.title(id)),
        _ => tree.title(id),
    }
}

fn is_item(tree: &Tree, id: NodeId) -> bool {
    !matches!(
        tree[id].kind,
        Kind::Module(_) | Kind::Group | Kind::Leaf(_) | Kind::ExternCrate(_) | Kind::Off
    )
}

/// How many of the libraries' items and members are kept, and how many there are.
pub fn items(tree: &Tree, marks: &Marks) -> (usize, usize) {
    let counts =
        |&id: &NodeId| tree[id].spot.is_some() && is_item(tree, id) && !tree.is_in_entry(id);
    let all: Vec<NodeId> = (0..tree.nodes.len()).filter(counts).collect();
    (all.iter().filter(|&&id| marks.keeps(id)).count(), all.len())
}
