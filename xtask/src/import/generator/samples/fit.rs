//! Gives each part of a layout its meaning: a list, a grid, edges, queries.

use std::collections::BTreeSet;

use super::layout::{Layout, Line, Part, Row};
use super::shape::{
    Cell, Framing, High, Length, Order, Piece, Relation, Role, Shape, Value, WordLength,
};
use super::values::{self, Column, Place};
use super::variables::Variables;
use super::{counts, edges, lists};

pub fn shape(layout: &Layout, framing: Framing) -> Shape {
    let layout = &counts::with_sums(layout);
    let mut fitter = Fitter { variables: Variables::of(layout), known: 0 };
    let pieces = Vec::from_iter(layout.parts.iter().map(|part| fitter.piece(part)));
    let all = &fitter.variables.all;
    let pairs = (0..all.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let twins = Vec::from_iter(pairs.filter(|&(first, second)| {
        let are_equal = all[first].sizes.is_some() && all[first].sizes == all[second].sizes;
        are_equal && (all[first].role != Role::Plain || all[second].role != Role::Plain)
    }));
    let variables = fitter.variables.finish(&framing);
    let doubt = |(first, second): (usize, usize)| {
        let (first, second) = (&variables[first].name, &variables[second].name);
        format!("which of {first} and {second} is which, as they are equal in every sample.")
    };
    let mut doubts = Vec::from_iter(twins.into_iter().map(doubt));
    if layout.parts.iter().any(is_symmetric) {
        doubts.push("every sample has a symmetric matrix, and this one need not be.".to_owned());
    }
    let mut shape = Shape { framing, variables, pieces, doubts };
    shape.doubts.extend(counts::doubts(layout, &shape));
    shape
}

struct Fitter<'t> {
    variables: Variables<'t>,
    /// How many variables the parts so far have.
    known: usize,
}

impl Fitter<'_> {
    fn piece(&mut self, part: &Part) -> Piece {
        let count = part.count.unwrap_or(Length::Fixed(1));
        match (part.count, part.row) {
            (None, Row::Fields(width)) => {
                self.known += width;
                Piece::Line(self.known - width..self.known)
            }
            (None, Row::List(length)) => self.list(&Column::from(&part.lines, 0), length, false),
            (Some(_), Row::Fields(1)) => self.list(&Column::at(&part.lines, 0), count, true),
            (Some(rows), Row::List(columns)) => {
                let value = self.value(&Column::from(&part.lines, 0), &[rows, columns]);
                Piece::Matrix { rows, columns, value }
            }
            (_, Row::Triangle { is_widening }) => {
                let value = self.value(&Column::from(&part.lines, 0), &[count, count]);
                Piece::Triangle { rows: count, is_widening, value }
            }
            (_, Row::Counted) => {
                let lengths = || part.lines.iter().copied().flatten().map(|line| line.len() - 1);
                let lengths = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
                let repeats = [count, Length::Fixed(lengths.1)];
                let value = self.value(&Column::from(&part.lines, 1), &repeats);
                Piece::CountedRows { count, lengths, value }
            }
            (_, Row::Tagged) => self.queries(part, count),
            (Some(_), Row::Fields(width)) => {
                if let Some(graph) = edges::graph(part, self.known, &mut self.variables) {
                    // As a matrix would, so that no length of a word is tied to a count of edges.
                    let cells = self.cells(&part.lines, 2..width, &[count, Length::Fixed(1)]);
                    Piece::Edges { graph, cells }
                } else if starts_with_tag(part, width) {
                    self.queries(part, count)
                } else {
                    Piece::Rows { count, cells: self.cells(&part.lines, 0..width, &[count]) }
                }
            }
        }
    }

    fn value(&mut self, column: &Column, repeats: &[Length]) -> Value {
        values::value(column, Place { known: self.known, repeats }, &mut self.variables)
    }

    fn list(&mut self, column: &Column, length: Length, is_column: bool) -> Piece {
        let value = self.value(column, &[length]);
        let order = match (&value, column.integers()) {
            (Value::Integer(bounds), Some(lists)) => lists::order(&lists, length, bounds),
            (Value::Word { alphabet, length: WordLength::Exactly(columns) }, _) if is_column => {
                let marks = marks(column, alphabet);
                let alphabet = alphabet.replace(|letter| marks.contains(letter), "");
                return Piece::Grid { rows: length, columns: *columns, alphabet, marks };
            }
            _ => Order::Any,
        };
        // m different indexes into n things need m ≤ n.
        if let Order::Distinct | Order::Sorted { is_strict: true, .. } = order
            && let (Value::Integer(bounds), Length::Of(own, Relation::Same)) = (&value, length)
            && let High::Variable(limit) | High::Below(limit) = bounds.high
            && limit < own
        {
            self.variables.make_size(limit);
            self.variables.all[own].at_most = Some(limit);
        }
        Piece::List { length, value, order, is_column }
    }

    fn queries(&mut self, part: &Part, count: Length) -> Piece {
        let all = || part.lines.iter().copied().flatten();
        let widths = BTreeSet::from_iter(all().map(|line| (line[0], line.len())));
        let kind = |(tag, width): (&str, usize)| {
            let own = |lines: &&[_]| {
                Vec::from_iter(lines.iter().filter(|it: &&Line| it[0] == tag).cloned())
            };
            let tests = Vec::from_iter(part.lines.iter().map(own));
            let tests = Vec::from_iter(tests.iter().map(Vec::as_slice));
            (tag.to_owned(), self.cells(&tests, 1..width, &[count]))
        };
        Piece::Queries { count, kinds: widths.into_iter().map(kind).collect() }
    }

    fn cells(
        &mut self,
        tests: &[&[Line]],
        words: std::ops::Range<usize>,
        repeats: &[Length],
    ) -> Vec<Cell> {
        let (mut cells, mut at) = (Vec::new(), words.start);
        while at < words.end {
            let range = (at + 1 < words.end).then(|| self.range(tests, at, repeats)).flatten();
            let width = if range.is_some() { 2 } else { 1 };
            cells.push(
                range.unwrap_or_else(|| Cell::One(self.value(&Column::at(tests, at), repeats))),
            );
            at += width;
        }
        cells
    }

    /// Words `at` and `at + 1` as the ends of a range, if they are in order and of one kind.
    fn range(&mut self, tests: &[&[Line]], at: usize, repeats: &[Length]) -> Option<Cell> {
        let (left, right) = (Column::at(tests, at), Column::at(tests, at + 1));
        let (starts, ends) = (left.integers()?.concat(), right.integers()?.concat());
        let pairs = || starts.iter().zip(&ends);
        if !pairs().all(|(start, end)| start <= end) {
            return None;
        }
        let both = Column(left.0.iter().zip(&right.0).map(|(a, b)| [&a[..], b].concat()).collect());
        let place = Place { known: self.known, repeats };
        let bounds = values::bounds(&both, place, &mut self.variables);
        let limit_of_starts = values::bounds(&left, place, &mut self.variables).high.variable();
        // An index and a value, as in an update, are often in order too.
        let are_indexes = limit_of_starts.is_some() && limit_of_starts == bounds.high.variable();
        let overlap = starts.iter().max() >= ends.iter().min();
        let enough = if limit_of_starts.is_some() { 5 } else { 3 };
        let is_range = are_indexes || (overlap && starts.len() >= enough);
        let is_strict = starts.len() > 2 && pairs().all(|(start, end)| start < end);
        is_range.then_some(Cell::Range { bounds, is_strict })
    }
}

/// Whether rows of one width start with one of a few commands, or of the numbers 1, 2 and 3.
pub fn starts_with_tag(part: &Part, width: usize) -> bool {
    let column = Column::at(&part.lines, 0);
    let (tags, rows) = (BTreeSet::from_iter(column.words()), column.words().count());
    let recur = (2..=3).contains(&tags.len()) && rows >= 2 * tags.len();
    match column.integers() {
        Some(_) => recur && width > 2 && tags.iter().all(|tag| ["0", "1", "2", "3"].contains(tag)),
        None => recur,
    }
}

/// Whether its words, or its letters, make a square that its diagonal mirrors.
fn is_symmetric(part: &Part) -> bool {
    let cells = |line: &Line| match line[..] {
        [word] => Vec::from_iter(word.chars().map(String::from)),
        _ => line.iter().map(|word| word.to_string()).collect(),
    };
    let is_mirrored = |lines: &&[Line]| {
        let rows = Vec::from_iter(lines.iter().map(cells));
        rows.iter().all(|row| row.len() == rows.len())
            && (0..rows.len()).all(|a| (0..a).all(|b| rows[a][b] == rows[b][a]))
    };
    part.lines.iter().any(|lines| lines.len() > 2) && part.lines.iter().all(is_mirrored)
}

/// The letters that each grid has just once, among others that fill it.
fn marks(grids: &Column, alphabet: &str) -> String {
    let is_once =
        |letter: char| grids.0.iter().all(|rows| rows.concat().matches(letter).count() == 1);
    let marks = String::from_iter(alphabet.chars().filter(|&letter| is_once(letter)));
    let is_maze = alphabet.is_ascii() && (1..=3).contains(&(alphabet.len() - marks.len()));
    let has_room = grids.words().map(str::len).sum::<usize>() >= 9;
    if is_maze && has_room && marks.len() <= 4 { marks } else { String::new() }
}
