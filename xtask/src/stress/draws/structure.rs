//! Finds in a tape the numbers that may be counts, and what they may count.
//!
//! After `n = random.range(1..=size)`, a `vec` of n values, n rounds of a loop and a tree of n
//! vertices are each a *sequence* that fits the count n.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tape::{Draw, DrawKind, Origin, Tape};

/// How many of an origin's first numbers are taken for counts.
const COUNTS_FOR_EACH_ORIGIN: usize = 8;
/// How many sequences of lists, and how many loops, are looked for after one count.
const SEQUENCES: usize = 12;

#[derive(Debug, Clone)]
pub struct Count {
    /// Its draw. The generator's `size` has none.
    pub at: Option<usize>,
    pub value: usize,
    /// The least that it can be.
    pub least: usize,
    /// The draws after it, up to the next one of its own label.
    pub scope: Range<usize>,
    pub sequences: Vec<Sequence>,
    labelling: Labelling,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sequence {
    pub len: usize,
    pub items: Items,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Items {
    /// The values of each of these lists, which are of one origin and one length.
    Values(Vec<usize>),
    /// The draws of each round of a loop.
    Rounds(Vec<Range<usize>>),
    /// Of the graph in this draw.
    Edges(usize),
    Vertices(usize),
}

impl Sequence {
    /// Whether it has `count` items, or one less, as a tree has edges.
    pub fn fits(&self, count: usize) -> bool {
        let may_lack_one = matches!(self.items, Items::Values(_) | Items::Rounds(_));
        self.len == count || may_lack_one && self.len + 1 == count
    }

    /// Whether it has several items for each of `count`, as a grid has cells for each row.
    pub fn is_multiple_of(&self, count: usize) -> bool {
        self.len > count && self.len.is_multiple_of(count)
    }
}

/// What tells one role of a draw from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Labelling {
    ByOrigin,
    /// For a generator whose draws all go through one function of its own.
    ByRange,
}

type Label = (Origin, i128, i128);

impl Labelling {
    fn of(self, draw: &Draw) -> Label {
        match self {
            Labelling::ByOrigin => (draw.origin, 0, 0),
            Labelling::ByRange => (draw.origin, draw.low, draw.high),
        }
    }
}

/// The size first, and then in the order of their draws.
pub fn counts(tape: &Tape) -> Vec<Count> {
    let draws = &tape.draws;
    let mixed = origins_with_several_ranges(draws);
    let count = |at: Option<usize>, value, least, labelling: Labelling| {
        let start = at.map_or(0, |at| at + 1);
        let is_next = |index: &usize| {
            labelling == Labelling::ByOrigin
                && at.is_some_and(|at| draws[at].origin == draws[*index].origin)
        };
        let scope = start..(start..draws.len()).find(is_next).unwrap_or(draws.len());
        let sequences = sequences(draws, scope.clone(), labelling);
        Count { at, value, least, scope, sequences, labelling }
    };
    let mut counts = vec![count(None, tape.size as usize, 1, Labelling::ByOrigin)];
    if !mixed.is_empty() {
        counts.push(count(None, tape.size as usize, 1, Labelling::ByRange));
    }
    let mut taken: FxHashMap<Origin, usize> = FxHashMap::default();
    for (at, draw) in draws.iter().enumerate().filter(|(_, it)| it.kind == DrawKind::Number) {
        let taken = taken.entry(draw.origin).or_default();
        *taken += 1;
        let Some(Ok(value @ 1..)) = draw.values.first().map(|&it| usize::try_from(it)) else {
            continue;
        };
        if *taken <= COUNTS_FOR_EACH_ORIGIN {
            let least = draw.low.max(0) as usize;
            counts.push(count(Some(at), value, least, Labelling::ByOrigin));
            if mixed.contains(&draw.origin) {
                counts.push(count(Some(at), value, least, Labelling::ByRange));
            }
        }
    }
    counts
}

/// For each draw, whether it seems to be a length.
pub fn length_draws(tape: &Tape) -> Vec<bool> {
    let mut labels = FxHashSet::default();
    for Count { at, value, sequences, labelling, .. } in counts(tape) {
        let is_counted =
            |it: &Sequence| it.len > 1 && (it.fits(value) || value > 1 && it.is_multiple_of(value));
        if let Some(at) = at.filter(|_| sequences.iter().any(is_counted)) {
            labels.insert((labelling, labelling.of(&tape.draws[at])));
        }
    }
    let is_length = |draw: &Draw| {
        [Labelling::ByOrigin, Labelling::ByRange]
            .iter()
            .any(|&by| labels.contains(&(by, by.of(draw))))
    };
    tape.draws.iter().map(is_length).collect()
}

pub fn origins_with_several_ranges(draws: &[Draw]) -> FxHashSet<Origin> {
    let mut first_range = FxHashMap::default();
    let differs = |draw: &&Draw| {
        *first_range.entry(draw.origin).or_insert((draw.low, draw.high)) != (draw.low, draw.high)
    };
    let numbers = draws.iter().filter(|draw| draw.kind == DrawKind::Number);
    numbers.filter(differs).map(|draw| draw.origin).collect()
}

/// The `indices` with each key, in the order in which the keys first come.
pub fn grouped<K: std::hash::Hash + Eq>(
    indices: impl IntoIterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let (mut groups, mut place_of) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for index in indices {
        let place = *place_of.entry(key(index)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(index);
    }
    groups
}

fn sequences(draws: &[Draw], scope: Range<usize>, labelling: Labelling) -> Vec<Sequence> {
    let mut found = Vec::new();
    let lists = scope.clone().filter(|&index| draws[index].kind != DrawKind::Number);
    let key = |index: usize| {
        let draw = &draws[index];
        (draw.origin, draw.values.len(), draw.is_edges().then_some(index))
    };
    for group in grouped(lists, key).into_iter().take(SEQUENCES) {
        let (first, len) = (group[0], draws[group[0]].values.len());
        if draws[first].is_edges() {
            let vertices = draws[first].span() as usize;
            found.push(Sequence { len: vertices, items: Items::Vertices(first) });
            found.push(Sequence { len: len / 2, items: Items::Edges(first) });
        } else {
            found.push(Sequence { len, items: Items::Values(group) });
        }
    }
    let loops = loops(draws, scope, labelling).into_iter();
    found.extend(loops.map(|rounds| Sequence { len: rounds.len(), items: Items::Rounds(rounds) }));
    found.retain(|sequence| sequence.len > 0);
    found
}

/// A round lasts from one draw of a label to the next.
fn loops(draws: &[Draw], scope: Range<usize>, labelling: Labelling) -> Vec<Vec<Range<usize>>> {
    let label = |index: usize| labelling.of(&draws[index]);
    let mut loops: Vec<Vec<Range<usize>>> = Vec::new();
    for starts in grouped(scope.clone(), label).into_iter().take(SEQUENCES) {
        let (first, last) = (starts[0], starts[starts.len() - 1]);
        let is_this_loop =
            |rounds: &Vec<Range<usize>>| rounds.len() == starts.len() && rounds[0].contains(&first);
        if loops.iter().any(is_this_loop) {
            continue;
        }
        let body = FxHashSet::from_iter((first..last).map(label));
        let end = (last + 1..scope.end).find(|&index| !body.contains(&label(index)));
        let ends = starts[1..].iter().copied().chain([end.unwrap_or(scope.end)]);
        loops.push(starts.iter().zip(ends).map(|(&start, end)| start..end).collect());
    }
    loops
}
