//! Reads the constraints, and chooses as many of their facts as one plan can hold.

use std::collections::BTreeSet;

use super::edges::vertex_count;
use super::fact::{Fact, GraphKind, Reading};
use super::inputs::{Inputs, Kind, Place, Role};
use super::plan::Plan;
use super::polynomial::Polynomial;
use super::{calls, comparisons, sentences};
use crate::import::leetcode::constraints;
use crate::import::phrases::{Phrases, phrases};

/// A plan is made for each fact, so a file of any size must not be read whole.
const MOST_FACTS: usize = 150;
const LONGEST_LINE: usize = 500;
/// For the methods that no constraint limits.
const USUAL_CALLS: i128 = 100_000;

/// `start<sub>i+1</sub>` reads as `starti+1`, which is not `starti + 1`.
static NEIGHBOUR: Phrases = phrases![r"[A-Za-z_][ij][+-]1"];

/// The plan, and the constraints that it may not hold.
pub fn plan<'c>(lines: &'c [String], inputs: &mut Inputs) -> Option<(Plan, Vec<&'c str>)> {
    let is_readable = |at: usize, line: &str| {
        at < MOST_FACTS && line.len() <= LONGEST_LINE && !NEIGHBOUR.is_match(line)
    };
    let readable =
        Vec::from_iter(lines.iter().enumerate().map(|(at, it)| is_readable(at, it).then_some(it)));
    for line in readable.iter().flatten() {
        comparisons::declare(line, inputs);
        sentences::declare(line, inputs);
    }
    let readings = Vec::from_iter(
        readable.iter().map(|line| line.map(|it| read(it, inputs)).unwrap_or_default()),
    );
    let mut wanted =
        Vec::from_iter(readings.iter().flat_map(|it| it.facts.clone()).take(MOST_FACTS));
    wanted.sort_by_key(difficulty);

    let mut plan = Plan::new(Vec::new(), inputs)?;
    for fact in &wanted {
        // The statement may leave unsaid that a tree has one edge fewer than vertices.
        if let (Fact::Graph(list, GraphKind::Tree), Some(vertices)) = (fact, vertex_count(inputs))
            && !plan.defined.contains_key(&list.length())
        {
            add(
                &mut plan,
                &[Fact::equal(&list.length(), Polynomial::from(&vertices) - 1), fact.clone()],
                inputs,
            );
        }
        add(&mut plan, std::slice::from_ref(fact), inputs);
    }
    // A fact may have lacked only what the statement leaves unsaid.
    for add_usual in [add_usual_shapes, add_total_of_calls, add_usual_bounds] {
        add_usual(&mut plan, inputs);
        for fact in &wanted {
            add(&mut plan, std::slice::from_ref(fact), inputs);
        }
    }
    let is_held = |reading: &Reading| {
        reading.is_whole && reading.facts.iter().all(|it| plan.facts.contains(it))
    };
    let unheld = lines.iter().zip(&readings).filter(|(_, reading)| !is_held(reading));
    let mut seen = BTreeSet::new();
    let unheld = unheld.map(|(line, _)| line.as_str()).filter(|line| seen.insert(*line)).collect();
    Some((plan, unheld))
}

/// Where a number is in doubt, both readings are held, so the input is valid by either.
fn read(line: &str, inputs: &mut Inputs) -> Reading {
    let mut read = |text: &String| {
        comparisons::read(text, inputs).unwrap_or_else(|| sentences::read(text, inputs))
    };
    let mut readings = Vec::from_iter(constraints::readings(line).iter().map(&mut read));
    match readings.len() {
        1 => readings.remove(0),
        _ => Reading::partial(readings.into_iter().flat_map(|it| it.facts).collect()),
    }
}

/// Plain facts are tried first: the others need them, and matter less if the two conflict.
fn difficulty(fact: &Fact) -> u8 {
    match fact {
        Fact::Zero(_) => 0,
        Fact::NotNegative(it) if it.places().len() <= 1 => 1,
        Fact::NotNegative(it) if it.terms().all(|(factors, _)| factors.len() <= 1) => 2,
        Fact::NotNegative(_) => 3,
        Fact::Graph(..) => 4,
        _ => 5,
    }
}

/// Adds all of the facts, or none.
fn add(plan: &mut Plan, facts: &[Fact], inputs: &Inputs) {
    if !facts.iter().all(|fact| plan.facts.contains(fact))
        && let Some(fuller) = Plan::new([&plan.facts[..], facts].concat(), inputs)
    {
        *plan = fuller;
    }
}

/// What statements mostly mean where they say nothing.
fn add_usual_shapes(plan: &mut Plan, inputs: &Inputs) {
    if let Some((list, vertices)) = sentences::edge_list(inputs).zip(vertex_count(inputs))
        && plan.value(&list.length()) == plan.value(&vertices) - 1
        && plan.widths.contains_key(&list.each())
    {
        add(plan, &[Fact::Graph(list, GraphKind::Tree)], inputs);
    }
    for list in inputs.wholes(|root| root.name.ends_with('s')) {
        // Edges, intervals and points are pairs.
        let width = list.each().length();
        if inputs.is_number(&list.each().each())
            && matches!(inputs.kind(&list.each()), Some(Kind::Vec(_)))
            && !plan.facts.iter().any(|fact| fact.places().contains(&&width))
        {
            add(plan, &[Fact::equal(&width, 2)], inputs);
        }
    }
    let nodes = inputs.wholes(|root| root.kind == Kind::Node);
    if !nodes.is_empty() {
        add(plan, &[Fact::Distinct(Place::whole(0))], inputs);
    }
    if let [one, other] = &nodes[..] {
        add(plan, &[Fact::NotZero(Polynomial::from(one) - other)], inputs);
    }
}

/// Where only groups of methods have limits, there may be as many calls as all of those allow.
fn add_total_of_calls(plan: &mut Plan, inputs: &Inputs) {
    let Some(count) = inputs.wholes(|root| root.role == Role::CallCount).pop() else { return };
    let sum: i128 = calls::limits(plan).map(|(_, most)| i128::from(most)).sum();
    let is_limited = |method| calls::limits(plan).any(|(group, _)| group.contains(&method));
    if (0..inputs.methods.len()).all(is_limited) {
        add(plan, &[Fact::at_most(&count, sum)], inputs);
    } else if sum > 0 && !plan.stated.iter().any(|it| it.has_with_sign(&count, -1)) {
        add(plan, &[Fact::at_most(&count, sum.max(USUAL_CALLS))], inputs);
    }
}

/// Gives each number that lacks a bound a modest one.
fn add_usual_bounds(plan: &mut Plan, inputs: &Inputs) {
    for place in plan.order.clone().iter().filter(|place| inputs.is_number(place)) {
        let is_size = place.is_length()
            || !matches!(inputs.root(place).role, Role::Argument | Role::CallArgument(_));
        let is_inner = place.steps.len() > 1 || inputs.scope(place).method.is_some();
        let is_bounded = |plan: &Plan, sign| {
            plan.stated
                .iter()
                .any(|it| it.has_with_sign(place, sign) && (it.places().len() == 1 || !is_size))
        };
        let (has_low, has_high) = (is_bounded(plan, 1), is_bounded(plan, -1));
        for low in [1, 0].into_iter().filter(|_| !has_low) {
            add(plan, &[Fact::at_most(low, place)], inputs);
        }
        let is_tied = plan.bounds.get(place).is_some_and(|it| !it.highs.is_empty());
        let is_short = plan.intervals.get(place).is_some_and(|it| it.1 <= 1_000_000);
        let highs: &[i128] = match (is_size, is_inner) {
            _ if has_high || is_tied || is_short => &[],
            (true, true) => &[10, 100_000],
            (true, false) => &[100_000],
            // Distinct values need as many as the list is long.
            (false, _)
                if plan
                    .facts
                    .iter()
                    .any(|it| matches!(it, Fact::Distinct(list) if list.each() == *place)) =>
            {
                &[1_000_000]
            }
            (false, _) => &[100, 100_000],
        };
        for &high in highs {
            add(plan, &[Fact::at_most(place, high)], inputs);
        }
    }
}
