//! Bends the values and the edges of a tape into what uniform draws never give.

use fastrand::Rng;

use super::edges::{DrawnGraph, EdgeShape};
use super::shape::{Fullness, Shape, ValueShape};
use super::structure::grouped;
use super::tape::{Draw, DrawKind, HIGHEST, LOWEST, Origin, Plan, Tape};

/// How much of an origin's last list is repeated for further draws.
const MOST_REPEATED: usize = 1000;

/// A tape, and which of its draws must stay for it to keep its length.
pub struct Shaping<'t> {
    tape: &'t Tape,
    is_length: Vec<bool>,
    /// The draws of each origin whose values can change.
    groups: Vec<Vec<usize>>,
    fullness: Fullness,
}

/// A shape, and the origins whose values get it.
#[derive(Debug, Clone, PartialEq)]
pub struct Bend {
    pub shape: Shape,
    origins: Vec<Origin>,
}

impl<'t> Shaping<'t> {
    pub fn new(tape: &'t Tape, is_length: Vec<bool>, fullness: Fullness) -> Self {
        let draws = &tape.draws;
        let is_value =
            |&at: &usize| !is_length[at] && !draws[at].is_edges() && !draws[at].values.is_empty();
        let mut groups = grouped((0..draws.len()).filter(is_value), |at| draws[at].origin);
        // A draw with one value to choose from may have more once an earlier one has changed.
        groups.retain(|group| group.iter().any(|&at| draws[at].span() > 1));
        Shaping { tape, is_length, groups, fullness }
    }

    fn origins(&self) -> Vec<Origin> {
        self.groups.iter().map(|group| self.tape.draws[group[0]].origin).collect()
    }

    /// Origins that a loop draws one just after the other, such as the ends of a query.
    fn pairs(&self) -> impl Iterator<Item = [Origin; 2]> {
        let draws = &self.tape.draws;
        let is_pair = |[first, second]: &&[Vec<usize>; 2]| {
            let are_numbers =
                [first, second].iter().all(|it| draws[it[0]].kind == DrawKind::Number);
            are_numbers
                && first.len() > 1
                && first.len() == second.len()
                && first[0] + 1 == second[0]
        };
        let pairs = self.groups.windows(2).filter_map(|it| it.try_into().ok()).filter(is_pair);
        pairs.map(|pair| pair.each_ref().map(|group| draws[group[0]].origin))
    }

    fn edge_shapes(&self) -> &'static [EdgeShape] {
        if self.tape.draws.iter().any(Draw::is_edges) { &EdgeShape::ALL } else { &[] }
    }

    fn bend(
        &self,
        values: Option<ValueShape>,
        origins: &[Origin],
        edges: Option<EdgeShape>,
    ) -> Bend {
        let values = values.filter(|_| !origins.is_empty());
        let is_partial = values.is_some() && origins.len() < self.groups.len();
        let shape = Shape { fullness: self.fullness, values, is_partial, edges };
        Bend { shape, origins: origins.to_vec() }
    }

    /// One that depends only on the tape. Seeds in a row get different shapes.
    pub fn any(&self) -> Bend {
        let rng = &mut Rng::with_seed(self.tape.seed);
        let values = ValueShape::ALL[(self.tape.seed % ValueShape::ALL.len() as u64) as usize];
        let mut origins = self.origins();
        if rng.bool() {
            let kept = rng.choice(&origins).copied();
            origins.retain(|&origin| Some(origin) == kept || rng.bool());
        }
        let edges =
            rng.choice(self.edge_shapes()).copied().filter(|_| origins.is_empty() || rng.bool());
        let values = Some(values).filter(|_| edges.is_none() || rng.bool());
        self.bend(values, &origins, edges)
    }

    /// Those that change all values or the edges, and then those that change some.
    pub fn all(&self) -> Vec<Bend> {
        const ORIGINS: usize = 6;
        const SHAPES_FOR_SOME: usize = 6;
        let origins = self.origins();
        let of_edges = self.edge_shapes().iter().map(|&edges| self.bend(None, &[], Some(edges)));
        let mut bends = Vec::from_iter(of_edges);
        if origins.is_empty() {
            return bends;
        }
        let pairs = self.pairs().take(ORIGINS);
        bends.extend(pairs.map(|pair| self.bend(Some(ValueShape::Widest), &pair, None)));
        bends.extend(ValueShape::ALL.map(|values| self.bend(Some(values), &origins, None)));
        for &edges in self.edge_shapes() {
            let extremes = [ValueShape::Highest, ValueShape::Lowest];
            bends.extend(extremes.map(|values| self.bend(Some(values), &origins, Some(edges))));
        }
        if origins.len() > 1 && matches!(self.fullness, Fullness::Longest | Fullness::OneShortest) {
            for &values in &ValueShape::ALL[..SHAPES_FOR_SOME] {
                let each = origins.iter().take(ORIGINS);
                bends.extend(each.map(|&origin| self.bend(Some(values), &[origin], None)));
            }
        }
        bends
    }

    /// What it does not name is left to chance, which gives the same again for the same seed.
    pub fn plan(&self, Bend { shape, origins }: &Bend) -> Plan {
        let rng = &mut Rng::with_seed(!self.tape.seed);
        let mut draws = self.tape.draws.clone();
        let mut is_planned = self.is_length.clone();
        let mut shaped = Vec::new();
        for group in &self.groups {
            let place = origins.iter().position(|&origin| origin == draws[group[0]].origin);
            let values = match (shape.values, place) {
                (Some(ValueShape::Widest), Some(0)) => ValueShape::Lowest,
                (Some(values), Some(_)) => values,
                _ => continue,
            };
            shape_group(&mut draws, group, values, rng);
            group.iter().for_each(|&at| is_planned[at] = true);
            shaped.push(group);
        }
        for (at, draw) in draws.iter_mut().enumerate() {
            if let (DrawKind::Edges(kind), Some(edges)) = (draw.kind, shape.edges) {
                is_planned[at] = DrawnGraph::of(kind, draw).shaped(edges).write_to(draw).is_some();
            }
        }
        let mut planned = Vec::new();
        for group in grouped(0..draws.len(), |at| draws[at].origin) {
            let end = group.iter().rposition(|&at| is_planned[at]).map_or(0, |last| last + 1);
            planned.extend(&group[..end]);
        }
        planned
            .iter()
            .filter(|&&at: &&usize| !is_planned[at])
            .for_each(|&at| draws[at].values.clear());
        let mut plan = Plan::of(planned.into_iter().map(|at| &draws[at]));
        // Other values may lead to more draws, as shorter tests do to more of them.
        for group in shaped {
            let Draw { origin, high, ref values, .. } = draws[group[group.len() - 1]];
            if let more @ 1.. = self.tape.size.saturating_sub(group.len() as u64) {
                plan.push(origin, more, high, &values[..values.len().min(MOST_REPEATED)]);
            }
        }
        plan
    }
}

/// Single numbers are shaped as one list, such as those of a loop. Each list is shaped alone.
fn shape_group(draws: &mut [Draw], group: &[usize], shape: ValueShape, rng: &mut Rng) {
    let first = draws[group[0]].clone();
    let few = [(); 3].map(|()| rng.i128(first.low..=first.high));
    if first.kind == DrawKind::Number {
        let mut values = Vec::from_iter(group.iter().map(|&at| draws[at].values[0]));
        shape_values(&mut values, &|index| &draws[group[index]], shape, few, rng);
        group.iter().zip(values).for_each(|(&at, value)| draws[at].values[0] = value);
        return;
    }
    for &at in group {
        let mut values = std::mem::take(&mut draws[at].values);
        match first.kind {
            DrawKind::Distinct => shape_distinct(&mut values, &draws[at], shape),
            _ => shape_values(&mut values, &|_| &draws[at], shape, few, rng),
        }
        draws[at].values = values;
    }
}

/// A range may depend on an earlier draw that has changed, so its ends are not taken from the tape.
fn shape_values<'d>(
    values: &mut [i128],
    draw_of: &dyn Fn(usize) -> &'d Draw,
    shape: ValueShape,
    few: [i128; 3],
    rng: &mut Rng,
) {
    match shape {
        ValueShape::Ascending => return values.sort_unstable(),
        ValueShape::Descending => {
            values.sort_unstable();
            return values.reverse();
        }
        _ => {}
    }
    let last = values.len() - 1;
    for (index, value) in values.iter_mut().enumerate() {
        let draw = draw_of(index);
        *value = match shape {
            ValueShape::Highest | ValueShape::Widest => HIGHEST,
            ValueShape::LastDiffers if index == last => HIGHEST,
            ValueShape::Alternating if index % 2 == 1 => HIGHEST,
            ValueShape::Lowest | ValueShape::LastDiffers | ValueShape::Alternating => LOWEST,
            ValueShape::Equal => few[0],
            ValueShape::Few => few[rng.usize(..few.len())],
            ValueShape::Small => {
                rng.i128(draw.low.max(draw.simplest() - 2)..=draw.high.min(draw.simplest() + 2))
            }
            ValueShape::Bounds => {
                [LOWEST, LOWEST, draw.low + 1, draw.high - 1, HIGHEST, HIGHEST][rng.usize(..6)]
            }
            ValueShape::Ascending | ValueShape::Descending => *value,
        };
    }
}

/// Different values cannot all be at a bound, so they are packed against it, in their order.
fn shape_distinct(values: &mut [i128], draw: &Draw, shape: ValueShape) {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let len = values.len();
    let packed_high = draw.high - len as i128 + 1;
    for (index, value) in values.iter_mut().enumerate() {
        let rank = sorted.partition_point(|other| other < value);
        *value = match shape {
            ValueShape::Ascending => sorted[index],
            ValueShape::Descending => sorted[len - 1 - index],
            ValueShape::Alternating if index % 2 == 0 => sorted[index / 2],
            ValueShape::Alternating => sorted[len - 1 - index / 2],
            ValueShape::Lowest => draw.low + rank as i128,
            ValueShape::Small => {
                (draw.simplest() - len as i128 / 2).clamp(draw.low, packed_high) + rank as i128
            }
            ValueShape::Bounds if rank < len / 2 => draw.low + rank as i128,
            ValueShape::Highest | ValueShape::Bounds => packed_high + rank as i128,
            _ => *value,
        };
    }
}
