//! Plans a list of edges, whose ends come from one of `Random`'s graphs and are not drawn alone.

use std::collections::BTreeMap;

use super::fact::{Fact, GraphKind};
use super::inputs::{Inputs, Place, Role, Step};
use super::plan::Plan;
use super::polynomial::Polynomial;

#[derive(Debug)]
pub struct Edges {
    pub kind: GraphKind,
    pub vertices: Polynomial,
    pub count: Polynomial,
    /// The number of the first vertex: 0 or 1.
    pub first: i128,
    /// Each edge names its smaller end first.
    pub is_ordered: bool,
}

impl Edges {
    pub fn find(plan: &Plan, inputs: &Inputs) -> Option<BTreeMap<Place, Edges>> {
        let mut graphs: BTreeMap<Place, Edges> = BTreeMap::new();
        for fact in &plan.facts {
            let &Fact::Graph(ref list, kind) = fact else { continue };
            (list.steps.is_empty() && inputs.is_number(&list.each().each())).then_some(())?;
            let kind =
                match graphs.get(list).map(|other| (other.kind.min(kind), other.kind.max(kind))) {
                    Some((GraphKind::Connected, GraphKind::Dag)) => return None,
                    both => both.map_or(kind, |(_, stronger)| stronger),
                };
            let count = plan.value(&list.length());
            let vertices = match kind {
                // A tree spans the graph only if the statement ties their sizes.
                GraphKind::Tree
                    if plan.defined.contains_key(&list.length())
                        || vertex_count(inputs).is_none() =>
                {
                    count.clone() + 1
                }
                GraphKind::Tree => return None,
                _ => plan.value(&vertex_count(inputs)?),
            };
            graphs
                .insert(list.clone(), Edges { kind, vertices, count, first: 0, is_ordered: false });
        }
        Some(graphs)
    }

    /// Replaces the `inequalities` on the ends of an edge by what the graph's size must meet.
    pub fn take_over(&mut self, list: &Place, inequalities: &mut Vec<Polynomial>) -> Option<()> {
        let [from, to] = [0, 1].map(|column| list.each().then(Step::At(column)));
        let (own, others): (Vec<_>, _) =
            inequalities.drain(..).partition(|it| it.has(&from) || it.has(&to));
        *inequalities = others;
        self.first = own.contains(&(Polynomial::from(&from) - 1)).into();
        let last = self.vertices.clone() + self.first - 1;
        for inequality in own {
            if inequality.has(&from) && inequality.has(&to) {
                let gap = (inequality - (Polynomial::from(&to) - &from)).constant();
                (matches!(gap, Some(-1 | 0)) && self.kind != GraphKind::Dag).then_some(())?;
                self.is_ordered = true;
                continue;
            }
            let end = if inequality.has(&from) { &from } else { &to };
            inequality.linear_in(end)?;
            inequalities
                .extend([self.first.into(), last.clone()].map(|it| inequality.with(end, &it)));
        }
        let (vertices, count) = (|| self.vertices.clone(), || self.count.clone());
        inequalities.push(vertices() - 1);
        if self.kind != GraphKind::Tree {
            inequalities.push(vertices() * (vertices() - 1) - count() * 2);
        }
        if self.kind == GraphKind::Connected {
            inequalities.push(count() + 1 - vertices());
        }
        Some(())
    }
}

/// `n`, or else a number that comes before the other arguments, such as `num_courses`.
pub fn vertex_count(inputs: &Inputs) -> Option<Place> {
    let first = inputs.wholes(|root| root.role == Role::Argument).into_iter().take(1);
    inputs
        .named("n")
        .into_iter()
        .chain(first)
        .find(|it| it.steps.is_empty() && inputs.is_number(it) && inputs.scope(it).method.is_none())
}
