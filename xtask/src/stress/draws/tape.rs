//! The draws of one run of a generator, and those to play back in the next.

use std::fmt::Write;

use super::edges::EdgeKind;

/// Values that every range clamps to its lowest and to its highest.
pub const LOWEST: i128 = -HIGHEST;
pub const HIGHEST: i128 = 1 << 65;

/// Stands for the place in the generator's code that makes a draw.
pub type Origin = u64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DrawKind {
    /// One value: `range`, `pick`, `chance`, `float` or `next_u64`.
    Number,
    /// `vec` or `string`.
    List,
    /// `distinct`, `permutation` or `shuffle`.
    Distinct,
    /// Two values for each edge. The range is that of the vertices.
    Edges(EdgeKind),
}

/// One call of a method of `Random`.
#[derive(Debug, Clone, PartialEq)]
pub struct Draw {
    pub origin: Origin,
    pub kind: DrawKind,
    pub low: i128,
    pub high: i128,
    /// With none, it is left to chance when it is played back.
    pub values: Vec<i128>,
}

impl Draw {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.strip_suffix('\n')?.split(' ');
        let origin = words.next()?.parse().ok()?;
        let kind = match words.next()? {
            "number" => DrawKind::Number,
            "list" => DrawKind::List,
            "distinct" => DrawKind::Distinct,
            "tree" => DrawKind::Edges(EdgeKind::Tree),
            "graph" => DrawKind::Edges(EdgeKind::Graph),
            "connected" => DrawKind::Edges(EdgeKind::Connected),
            "dag" => DrawKind::Edges(EdgeKind::Dag),
            _ => return None,
        };
        let mut numbers =
            words.map(|word| word.parse().ok().filter(|it: &i128| it.abs() < HIGHEST));
        let (low, high) = (numbers.next()??, numbers.next()??);
        let values: Vec<i128> = numbers.collect::<Option<_>>()?;
        let has_right_count = match kind {
            DrawKind::Number => values.len() == 1,
            DrawKind::Edges(_) => low == 0 && values.len().is_multiple_of(2),
            DrawKind::List | DrawKind::Distinct => true,
        };
        let is_in_range = values.iter().all(|value| (low..=high).contains(value));
        (has_right_count && is_in_range).then_some(Draw { origin, kind, low, high, values })
    }

    /// The value in its range that is nearest to 0.
    pub fn simplest(&self) -> i128 {
        0.max(self.low).min(self.high)
    }

    /// How many values its range has.
    pub fn span(&self) -> i128 {
        self.high - self.low + 1
    }

    pub fn is_edges(&self) -> bool {
        matches!(self.kind, DrawKind::Edges(_))
    }

    /// Whether it has each value of its range once.
    pub fn is_permutation(&self) -> bool {
        self.kind == DrawKind::Distinct && self.values.len() as i128 == self.span()
    }
}

/// A generator's arguments, and all that it drew.
#[derive(Debug, Clone, PartialEq)]
pub struct Tape {
    pub seed: u64,
    pub size: u64,
    pub draws: Vec<Draw>,
}

/// An altered tape, which is made only when it is tried. `None` where the change cannot be made.
pub type Candidate<'t> = Box<dyn Fn() -> Option<Tape> + Sync + 't>;

impl Tape {
    /// `None` if there is no draw. A record that was cut short gives the draws before the cut.
    pub fn read(seed: u64, size: u64, record: &str) -> Option<Self> {
        let draws = Vec::from_iter(record.split_inclusive('\n').map_while(Draw::parse));
        (!draws.is_empty()).then_some(Tape { seed, size, draws })
    }

    pub fn value_count(&self) -> usize {
        self.draws.iter().map(|draw| draw.values.len()).sum()
    }

    /// Whether it has fewer values than `other`, or as many and the first that differs is simpler.
    pub fn is_simpler_than(&self, other: &Tape) -> bool {
        let by_count = self.value_count().cmp(&other.value_count());
        by_count.then_with(|| self.distances().cmp(other.distances())).is_lt()
    }

    fn distances(&self) -> impl Iterator<Item = (i128, bool)> {
        let of = |draw: &Draw, value: i128| ((value - draw.simplest()).abs(), value < 0);
        self.draws.iter().flat_map(move |draw| draw.values.iter().map(move |&it| of(draw, it)))
    }

    pub fn plan(&self) -> Plan {
        Plan::of(&self.draws)
    }
}

/// The text of the file that a generator plays back.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Plan(String);

impl Plan {
    pub fn of<'d>(draws: impl IntoIterator<Item = &'d Draw>) -> Self {
        let mut plan = Plan::default();
        draws.into_iter().for_each(|draw| plan.push(draw.origin, 1, draw.high, &draw.values));
        plan
    }

    /// Gives `values` to the next `times` draws of `origin`, which is at least once.
    pub fn push(&mut self, origin: Origin, times: u64, high: i128, values: &[i128]) {
        // Writing to a string cannot fail.
        let _ = write!(self.0, "{origin} {times} {high}");
        let _ = values.iter().try_for_each(|value| write!(self.0, " {value}"));
        self.0.push('\n');
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}
