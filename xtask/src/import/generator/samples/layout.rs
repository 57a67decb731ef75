//! Finds which numbers of a test count which of its lines and words.
//!
//! All the tests are read in step, as a series of [`Part`]s. Many series fit small tests, so each
//! has a cost, which is higher the rarer such a format is. `3` above `7 8 9` is rather a size and a
//! list than four numbers that have nothing to do with each other.

use super::shape::{Length, Relation, VariableId};
use super::values::integer;

pub type Line<'t> = Vec<&'t str>;
pub type Test<'t> = Vec<Line<'t>>;
/// Roughly the tenths of a bit that it takes to describe a format.
pub type Cost = usize;

const PART: Cost = 30;
const FIELD: Cost = 8;
/// A format that costs less than this more than the best is as likely.
const MARGIN: Cost = 7;
const RELATIONS: [(Relation, Cost); 4] =
    [(Relation::Same, 10), (Relation::OneLess, 25), (Relation::Twice, 40), (Relation::OneMore, 50)];
const MOST_PARTS: usize = 8;
const MOST_FIELDS: usize = 6;
const MOST_KINDS_OF_QUERY: usize = 8;
/// Bounds the words that one search looks at.
const MOST_STEPS: usize = 50_000;

/// What each line of a part is like.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row {
    /// So many words, each with a meaning of its own.
    Fields(usize),
    List(Length),
    /// A length, and then so many words.
    Counted,
    /// The first word decides how many follow.
    Tagged,
    /// Each has a word more than the last, from one on, or a word fewer, down to one.
    Triangle {
        is_widening: bool,
    },
}

#[derive(Debug, Clone)]
pub struct Part<'t> {
    /// How many lines it has, unless it is a single line.
    pub count: Option<Length>,
    pub row: Row,
    /// Its lines in each test.
    pub lines: Vec<&'t [Line<'t>]>,
}

impl Part<'_> {
    pub fn lengths(&self) -> impl Iterator<Item = Length> {
        let width = match self.row {
            Row::List(width) => Some(width),
            Row::Triangle { .. } => self.count,
            _ => None,
        };
        self.count.into_iter().chain(width)
    }

    /// The words of a single line of fields are the variables.
    pub fn variable_count(&self) -> usize {
        if let (None, Row::Fields(width)) = (self.count, self.row) { width } else { 0 }
    }

    /// Whether the two differ at most in which variables they use.
    fn is_like(&self, other: &Part) -> bool {
        let kind = |part: &Part| (part.count.is_some(), std::mem::discriminant(&part.row));
        kind(self) == kind(other)
    }
}

#[derive(Debug, Clone)]
pub struct Layout<'t> {
    pub parts: Vec<Part<'t>>,
    pub cost: Cost,
    /// Another format fits as well.
    pub has_rival: bool,
}

pub fn simplest<'t>(tests: &'t [Test<'t>]) -> Option<Layout<'t>> {
    let mut search = LayoutSearch::default();
    search.extend(&Vec::from_iter(tests.iter().map(Vec::as_slice)), 0);
    let mut best = search.found.iter().min_by_key(|layout| layout.cost)?.clone();
    best.has_rival = search.found.iter().any(|other| {
        let is_like = other.parts.len() == best.parts.len()
            && other.parts.iter().zip(&best.parts).all(|(a, b)| a.is_like(b));
        other.cost < best.cost + MARGIN && !is_like
    });
    Some(best)
}

#[derive(Default)]
struct LayoutSearch<'t> {
    parts: Vec<Part<'t>>,
    /// For each variable so far, its value in each test, if those could be sizes.
    sizes: Vec<Option<Vec<usize>>>,
    found: Vec<Layout<'t>>,
    least_cost: Option<Cost>,
    steps: usize,
}

/// A length, with its cost and its value in each test.
struct Candidate {
    length: Length,
    cost: Cost,
    values: Vec<usize>,
}

impl<'t> LayoutSearch<'t> {
    /// `rest` is what the parts so far, which cost `cost`, have left of each test.
    fn extend(&mut self, rest: &[&'t [Line<'t>]], cost: Cost) {
        if self.least_cost.is_some_and(|least| cost >= least + MARGIN) {
            return;
        }
        if rest.iter().all(|lines| lines.is_empty()) {
            self.least_cost = Some(self.least_cost.map_or(cost, |least| least.min(cost)));
            return self.found.push(Layout { parts: self.parts.clone(), cost, has_rival: false });
        }
        self.steps += rest.iter().copied().flatten().map(Vec::len).sum::<usize>();
        if self.parts.len() == MOST_PARTS || self.steps > MOST_STEPS {
            return;
        }
        for (part, own_cost) in self.next_parts(rest) {
            let after = rest.iter().zip(&part.lines).map(|(all, taken)| &all[taken.len()..]);
            let (after, known) = (Vec::from_iter(after), self.sizes.len());
            self.sizes.extend((0..part.variable_count()).map(|at| sizes_at(&part, at)));
            self.parts.push(part);
            self.extend(&after, cost + PART + own_cost);
            self.parts.pop();
            self.sizes.truncate(known);
        }
    }

    fn next_parts(&self, rest: &[&'t [Line<'t>]]) -> Vec<(Part<'t>, Cost)> {
        let lengths = self.lengths();
        let take = |counts: &[usize]| -> Option<Vec<&'t [Line<'t>]>> {
            rest.iter().zip(counts).map(|(lines, &count)| lines.get(..count)).collect()
        };
        let mut parts = Vec::new();
        let fixed = fixed_count(rest);
        for count in lengths.iter().chain(&fixed) {
            let Some(lines) = take(&count.values) else { continue };
            for (row, cost) in rows(&lines, &lengths, Some(count.length)) {
                let part = Part { count: Some(count.length), row, lines: lines.clone() };
                parts.push((part, count.cost + cost));
            }
        }
        // An empty list leaves no line.
        for width in lengths.iter().filter(|width| width.values.contains(&0)) {
            let lines = take(&Vec::from_iter(width.values.iter().map(|&it| it.min(1))));
            if let Some(lines) = lines.filter(|lines| have_widths(lines, &width.values)) {
                parts.push((Part { count: None, row: Row::List(width.length), lines }, width.cost));
            }
        }
        if let Some(lines) = take(&vec![1; rest.len()]) {
            for (row, cost) in rows(&lines, &lengths, None) {
                parts.push((Part { count: None, row, lines: lines.clone() }, cost));
            }
        }
        parts
    }

    /// Those that the variables so far give. One that is never over 1 would fit by chance.
    fn lengths(&self) -> Vec<Candidate> {
        let mut lengths = Vec::new();
        for (variable, sizes) in self.sizes.iter().enumerate() {
            let Some(sizes) = sizes else { continue };
            // Of two equal numbers, the first counts the first list, and the second the next.
            let own_cost = variable.min(4) + if self.is_used(variable) { 10 } else { 0 };
            for (relation, cost) in RELATIONS {
                let values =
                    Option::<Vec<_>>::from_iter(sizes.iter().map(|&it| relation.applied(it)));
                let Some(values) = values else { continue };
                if values.iter().zip(sizes).any(|(&value, &size)| value.min(size) > 1) {
                    let length = Length::Of(variable, relation);
                    lengths.push(Candidate { length, cost: cost + own_cost, values });
                }
            }
        }
        lengths
    }

    fn is_used(&self, variable: VariableId) -> bool {
        self.parts.iter().flat_map(Part::lengths).any(|it| it.variable() == Some(variable))
    }
}

pub fn sizes_at(line: &Part, at: usize) -> Option<Vec<usize>> {
    line.lines.iter().map(|lines| usize::try_from(integer(lines[0][at])?).ok()).collect()
}

/// As many lines of one width as each test has next, such as the nine of a sudoku.
fn fixed_count(rest: &[&[Line]]) -> Option<Candidate> {
    let run = |lines: &&[Line]| lines.iter().take_while(|it| it.len() == lines[0].len()).count();
    let count = rest.iter().map(run).min().filter(|&count| count > 3)?;
    Some(Candidate { length: Length::Fixed(count), cost: 135, values: vec![count; rest.len()] })
}

fn have_widths(lines: &[&[Line]], widths: &[usize]) -> bool {
    lines.iter().zip(widths).all(|(lines, &width)| lines.iter().all(|line| line.len() == width))
}

/// What these `count` lines of each test may be.
fn rows(lines: &[&[Line]], lengths: &[Candidate], count: Option<Length>) -> Vec<(Row, Cost)> {
    let all = Vec::from_iter(lines.iter().copied().flatten());
    let Some(width) = all.first().map(|line| line.len()) else { return Vec::new() };
    let is_even = all.iter().all(|line| line.len() == width);
    let list_cost = mixture_cost(all.iter().copied().flatten().copied());
    let mut rows = Vec::new();
    for length in lengths.iter().filter(|length| have_widths(lines, &length.values)) {
        let is_square = count.is_some_and(|it| it.variable() == length.length.variable());
        // Rows of two or three numbers are far more common than a matrix that is so narrow.
        let follows_count = count.and_then(Length::variable).map(|id| id + 1)
            == length.length.variable()
            && lines.iter().any(|lines| lines.len() != width);
        let is_narrow = count.is_some() && is_even && width <= if follows_count { 2 } else { 3 };
        let cost = length.cost + 10 * usize::from(is_square) + 15 * usize::from(is_narrow);
        rows.push((Row::List(length.length), cost + list_cost));
    }
    if is_even && width <= MOST_FIELDS {
        let columns = (0..width).map(|at| mixture_cost(all.iter().map(|line| line[at])));
        rows.push((Row::Fields(width), FIELD * width + columns.sum::<Cost>()));
    } else if is_even {
        rows.push((Row::List(Length::Fixed(width)), 70 + list_cost));
    }
    let is_counted = all.iter().all(|line| line[0] == (line.len() - 1).to_string());
    if is_counted && all.iter().any(|line| line.len() > 3) {
        rows.push((Row::Counted, if is_even { 45 } else { 30 }));
    }
    for is_widening in [true, false] {
        if lines.iter().any(|it| it.len() > 2)
            && lines.iter().all(|it| is_triangle(it, is_widening))
        {
            rows.push((Row::Triangle { is_widening }, 20 + list_cost));
        }
    }
    if count.is_some() && !is_even && are_tagged(&all) {
        rows.push((Row::Tagged, 45 + 2 * mixture_cost(all.iter().map(|line| line[0]))));
    }
    rows
}

fn is_triangle(lines: &[Line], is_widening: bool) -> bool {
    let width = |at| if is_widening { at + 1 } else { lines.len() - at };
    lines.iter().enumerate().all(|(at, line)| line.len() == width(at))
}

/// Numbers and other words seldom stand in one column.
fn mixture_cost<'w>(words: impl Iterator<Item = &'w str> + Clone) -> Cost {
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    if words.clone().any(is_number) && !words.clone().all(is_number) { 40 } else { 0 }
}

fn are_tagged(lines: &[&Line]) -> bool {
    let mut widths = std::collections::BTreeMap::new();
    let fits = |line: &&Line| {
        let could_be_tag = integer(line[0]).is_none_or(|number| (0..=8).contains(&number));
        could_be_tag && line.len() <= MOST_FIELDS + 1
    };
    // Where no tag recurs, they must look like tags: any short rows start with some number.
    let is_usual = |tag: &&str| integer(tag).is_none_or(|number| number <= 3);
    lines.iter().all(fits)
        && lines.iter().all(|line| *widths.entry(line[0]).or_insert(line.len()) == line.len())
        && widths.len() <= MOST_KINDS_OF_QUERY
        && (widths.len() < lines.len() || (widths.len() <= 3 && widths.keys().all(is_usual)))
}
