//! Proposes items to take out of the sequences of a tape, with their count lowered to match.

use std::ops::Range;

use super::cutter::{Cutter, graph_in};
use super::edges::{Contraction, EdgeKind};
use super::structure::{Count, Items, Sequence, grouped};
use super::tape::{Candidate, Draw, DrawKind, Tape};

/// With more sequences than this that fit one count, not every choice of them is tried.
const FEW_SEQUENCES: usize = 3;

/// Which of a sequence's items belong to which unit of the count.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Layout {
    /// Each unit has as many items, side by side.
    Rows,
    /// The units take turns.
    Columns,
}

/// One reading of what a count counts.
#[derive(Clone)]
struct Reading<'c> {
    count: &'c Count,
    /// How many there are to delete from. It is the count's value where the sequences fit that.
    units: usize,
    sequences: Vec<(&'c Sequence, Layout)>,
    /// Numbers that may name a unit, such as the ends of a query, are to name the same one after.
    renumbers: bool,
    /// Not so for the rounds of a loop that draws until it is content.
    lowers_count: bool,
}

/// Deletions of each of so many `parts` from the sequences that fit a count. Gives none that half
/// as many parts have given.
pub fn fitting<'t>(tape: &'t Tape, counts: &'t [Count], parts: usize) -> Vec<Candidate<'t>> {
    let readings = counts.iter().flat_map(|count| fitting_readings(tape, count));
    candidates(tape, readings, parts)
}

/// Likewise where a count is not the length itself, as in `edges = vertices - 1 + extra`.
pub fn loose<'t>(tape: &'t Tape, counts: &'t [Count], parts: usize) -> Vec<Candidate<'t>> {
    let reading = |count, sequence: &'t Sequence, lowers_count| Reading {
        count,
        units: sequence.len,
        sequences: vec![(sequence, Layout::Rows)],
        renumbers: false,
        lowers_count,
    };
    let is_first_of_origin =
        |at: usize| tape.draws[..at].iter().all(|earlier| earlier.origin != tape.draws[at].origin);
    let mut readings = Vec::new();
    for count in counts {
        if count.at.is_none() {
            let loops = count.sequences.iter().filter(|it| matches!(it.items, Items::Rounds(_)));
            readings.extend(loops.filter(|it| it.len > 1).map(|it| reading(count, it, false)));
        }
        if count.at.is_some_and(is_first_of_origin) && count.value <= 2 * tape.value_count() {
            let others = count.sequences.iter().filter(|it| it.len > 1 && !it.fits(count.value));
            readings.extend(others.map(|it| reading(count, it, true)));
        }
    }
    candidates(tape, readings, parts)
}

fn candidates<'t>(
    tape: &'t Tape,
    readings: impl IntoIterator<Item = Reading<'t>>,
    parts: usize,
) -> Vec<Candidate<'t>> {
    let mut found: Vec<Candidate> = Vec::new();
    for reading in readings {
        let Reading { count, units, lowers_count, .. } = reading;
        for chunk in chunks(units, parts) {
            if !lowers_count || count.least + chunk.len() <= count.value {
                let reading = reading.clone();
                found.push(Box::new(move || reading.delete(tape, chunk.clone())));
            }
        }
    }
    found
}

/// `0..len` in about so many `parts`, the last first. None if half as many were single items.
pub fn chunks(len: usize, parts: usize) -> Vec<Range<usize>> {
    if len <= parts / 2 {
        return Vec::new();
    }
    let width = len.div_ceil(parts);
    (0..len).step_by(width).rev().map(|start| start..len.min(start + width)).collect()
}

/// In a small tape many lengths are equal by chance, so each choice of the sequences is a reading.
fn fitting_readings<'c>(tape: &Tape, count: &'c Count) -> Vec<Reading<'c>> {
    let fitting = count.sequences.iter().filter(|it| it.fits(count.value));
    let all = Vec::from_iter(fitting.map(|it| (it, Layout::Rows)));
    let mut choices = Vec::new();
    if all.len() <= FEW_SEQUENCES {
        for mask in (1..1usize << all.len()).rev() {
            let chosen = (0..all.len()).filter(|bit| mask >> bit & 1 == 1);
            choices.push(Vec::from_iter(chosen.map(|bit| all[bit])));
        }
    } else {
        choices.push(all.clone());
        choices.extend((0..all.len()).map(|out| [&all[..out], &all[out + 1..]].concat()));
        choices.extend(all.iter().map(|&one| vec![one]));
    }
    let is_grid = |it: &&Sequence| {
        count.value > 1 && it.is_multiple_of(count.value) && !matches!(it.items, Items::Vertices(_))
    };
    for grid in count.sequences.iter().filter(is_grid) {
        for layout in [Layout::Rows, Layout::Columns] {
            choices.push([&all[..], &[(grid, layout)]].concat());
            choices.extend((!all.is_empty()).then(|| vec![(grid, layout)]));
        }
    }
    let reading = |sequences, renumbers| Reading {
        count,
        units: count.value,
        sequences,
        renumbers,
        lowers_count: true,
    };
    let mut readings = Vec::new();
    if !names_of_units(tape, count).is_empty() {
        let renumbering = choices.iter().cloned().chain([Vec::new()]);
        readings.extend(renumbering.map(|sequences| reading(sequences, true)));
    }
    readings.extend(choices.into_iter().map(|sequences| reading(sequences, false)));
    readings
}

/// The draws whose values may each name one of a count's units, with the name of the first unit:
/// vertices from `1..=n`, the end of a query from `start..n`, a parent from `0..child`.
fn names_of_units(tape: &Tape, count: &Count) -> Vec<(Vec<usize>, i128)> {
    /// No generator with a tape prints more, so such a number is a value.
    const MOST_UNITS: usize = 1 << 24;
    let (draws, units) = (&tape.draws, count.value as i128);
    let is_name = |&index: &usize| {
        let draw = &draws[index];
        !draw.is_edges() && !draw.is_permutation() && draw.low >= 0 && draw.high <= units
    };
    let with_first_name = |group: Vec<usize>| {
        let highest = group.iter().map(|&index| draws[index].high).max()?;
        let low = draws[group[0]].low;
        let has_one_low = group.iter().all(|&index| draws[index].low == low);
        let first = if has_one_low && low <= 1 { low } else { highest - units + 1 };
        ((0..=1).contains(&first) && highest >= units - 2).then_some((group, first))
    };
    let named = count.scope.clone().filter(is_name).filter(|_| count.value <= MOST_UNITS);
    grouped(named, |index| draws[index].origin).into_iter().filter_map(with_first_name).collect()
}

impl Reading<'_> {
    fn delete(&self, tape: &Tape, chunk: Range<usize>) -> Option<Tape> {
        let mut cutter = Cutter::new(tape);
        let is_gone = Vec::from_iter((0..self.units).map(|unit| chunk.contains(&unit)));
        let graph_at = self.sequences.iter().find_map(|(sequence, _)| match sequence.items {
            Items::Vertices(at) => Some(at),
            _ => None,
        });
        let contraction =
            graph_at.and_then(|at| Some(graph_in(&tape.draws[at])?.contracted(&is_gone)));

        if self.renumbers {
            let new_unit = |unit: usize| match &contraction {
                Some(contraction) => contraction.new_vertex[unit],
                None if unit < chunk.start => unit,
                None if unit < chunk.end => chunk.start.saturating_sub(1),
                None => unit - chunk.len(),
            };
            cutter.renumber(names_of_units(tape, self.count), self.units, new_unit);
        }
        let gone_edges = contraction.as_ref().map(|it| &it.is_edge_gone);
        for &(sequence, layout) in &self.sequences {
            let (len, units) = (sequence.len, self.units);
            // Of n − 1 items, the first belongs to the second unit.
            let shifted = chunk.start.max(1) - 1..chunk.start.max(1) - 1 + chunk.len();
            let is_item_gone = |item: usize| match (gone_edges, layout) {
                (Some(gone), _) if len < units && len == gone.len() => gone[item],
                _ if len < units => shifted.contains(&item),
                (_, Layout::Rows) => is_gone[item / (len / units)],
                (_, Layout::Columns) => is_gone[item % units],
            };
            cutter.cut(sequence, &Vec::from_iter((0..len).map(is_item_gone)))?;
        }
        if let (Some(at), Some(contraction)) = (graph_at, &contraction) {
            self.follow_edges(&mut cutter, at, contraction)?;
        }
        match self.count.at.filter(|_| self.lowers_count) {
            Some(at) => cutter.tape.draws[at].values[0] -= chunk.len() as i128,
            None if self.lowers_count => cutter.tape.size -= chunk.len() as u64,
            None => {}
        }
        Some(cutter.finish())
    }

    /// A graph that is no tree may have a count of edges too, and a weight for each.
    fn follow_edges(&self, cutter: &mut Cutter, at: usize, after: &Contraction) -> Option<()> {
        if after.graph.kind == EdgeKind::Tree {
            return Some(());
        }
        let old = after.is_edge_gone.len();
        let is_count =
            |draw: &&mut Draw| draw.kind == DrawKind::Number && draw.values == [old as i128];
        if let Some(count) =
            cutter.tape.draws[self.count.scope.start..at].iter_mut().rfind(is_count)
        {
            count.values[0] = after.graph.edges.len() as i128;
        }
        let is_for_each_edge = |it: &&Sequence| {
            let is_chosen = self.sequences.iter().any(|(chosen, _)| chosen == it);
            let is_after = match &it.items {
                Items::Values(lists) => lists[0] > at,
                Items::Rounds(rounds) => rounds[0].start > at,
                Items::Edges(_) | Items::Vertices(_) => false,
            };
            it.len == old && is_after && !is_chosen
        };
        let mut weights = self.count.sequences.iter().filter(is_for_each_edge);
        weights.try_for_each(|sequence| cutter.cut(sequence, &after.is_edge_gone))
    }
}
