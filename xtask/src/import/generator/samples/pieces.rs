//! Writes the statements that print one test.
//!
//! A length is one draw and its items follow, and no draw is ever rejected, so `stress` can shrink
//! an input by deleting and lowering draws.

use std::ops::Range;

use super::shape::{
    Bounds, Cell, Graph, GraphKind, Length, Order, Piece, Role, Shape, Value, VariableId,
};
use crate::import::generator::source::SourceWriter;

const CELL_NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const RANGE_NAMES: [(&str, &str); 3] = [("l", "r"), ("l2", "r2"), ("l3", "r3")];

pub fn write(shape: &Shape, out: &mut SourceWriter) {
    TestWriter { shape, out, has_copied: false }.pieces();
}

struct TestWriter<'w> {
    shape: &'w Shape,
    out: &'w mut SourceWriter,
    /// A comment has said that some words are the samples' own.
    has_copied: bool,
}

impl TestWriter<'_> {
    fn pieces(&mut self) {
        let shape = self.shape;
        for piece in &shape.pieces {
            match piece {
                Piece::Line(ids) => self.line(ids.clone()),
                Piece::List { length, value, order, is_column } => self.list(
                    *length,
                    value,
                    *order,
                    if *is_column { "print_lines" } else { "print_row" },
                ),
                Piece::Matrix { rows, columns, value } => self.repeat(*rows, |writer| {
                    writer.items(&shape.length(*columns), value, "print_row")
                }),
                Piece::Triangle { rows, is_widening, value } => {
                    let widths = format!("1..={}", shape.length(*rows));
                    let widths = if *is_widening { widths } else { format!("({widths}).rev()") };
                    self.out.open(format!("for width in {widths}"));
                    self.items("width", value, "print_row");
                    self.out.close();
                }
                Piece::Grid { rows, columns, alphabet, marks } => {
                    self.grid(*rows, *columns, alphabet, marks)
                }
                Piece::Rows { count, cells } => {
                    self.repeat(*count, |writer| writer.row(Vec::new(), cells))
                }
                Piece::Edges { graph, cells } => self.edges(graph, cells),
                Piece::Queries { count, kinds } => {
                    self.repeat(*count, |writer| writer.query(kinds))
                }
                Piece::CountedRows { count, lengths, value } => {
                    self.repeat(*count, |writer| writer.counted_row(*lengths, value))
                }
            }
        }
    }

    fn repeat(&mut self, count: Length, body: impl FnOnce(&mut Self)) {
        if count == Length::Fixed(1) {
            return body(self);
        }
        self.out.open(format!("for _ in 0..{}", self.shape.length(count)));
        body(self);
        self.out.close();
    }

    /// The sizes are drawn first, as the others may depend on them.
    fn line(&mut self, ids: Range<VariableId>) {
        let variables = &self.shape.variables[ids];
        let (plain, sizes): (Vec<_>, Vec<_>) =
            variables.iter().partition(|it| it.role == Role::Plain);
        for variable in sizes.into_iter().chain(plain) {
            match (variable.role, &variable.value) {
                (Role::Edges { vertices, is_connected }, Value::Integer(bounds)) => {
                    let n = self.shape.name(vertices);
                    let least = if is_connected { format!("{n} - 1") } else { "1".to_owned() };
                    let range = format!("{least}..=size.min({n} * ({n} - 1) / 2)");
                    self.out.line(format!(
                        "let {} = random.range({range});{}",
                        variable.name,
                        seen(bounds)
                    ));
                }
                (_, value) => self.bind(&variable.name, value),
            }
        }
        self.print(variables.iter().map(|variable| format!("{{{}}}", variable.name)).collect());
    }

    fn bind(&mut self, name: &str, value: &Value) {
        let draw = self.prepared(value);
        let note = if let Value::Integer(bounds) = value { seen(bounds) } else { String::new() };
        self.out.line(format!("let {name} = {draw};{note}"));
    }

    /// Writes what has to come before a draw, and gives its expression.
    fn prepared(&mut self, value: &Value) -> String {
        if let Value::Copied(_) = value {
            self.out.comment(match std::mem::replace(&mut self.has_copied, true) {
                false => "Not understood: the pattern of these words, which are the samples' own.",
                true => "These words too are the samples' own.",
            });
        }
        let (before, draw) = self.shape.draw(value);
        before.into_iter().for_each(|statement| self.out.line(statement));
        draw
    }

    /// Each word is a piece of a format string.
    fn print(&mut self, words: Vec<String>) {
        let text = words.join(" ");
        let name = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        self.out.line(match name.filter(|name| name.chars().all(char::is_alphanumeric)) {
            Some(name) => format!("io.println({name});"),
            None if text.contains(['{', '}']) => format!("io.println(format!({text:?}));"),
            None => format!("io.println({text:?});"),
        });
    }

    fn list(&mut self, length: Length, value: &Value, order: Order, print: &str) {
        let (shape, count) = (self.shape, self.shape.length(length));
        let Value::Integer(bounds) = value else { return self.items(&count, value, print) };
        let distinct =
            format!("random.distinct({count}, {})", shape.range_with_room(bounds, length));
        match order {
            Order::Any => self.items(&count, value, print),
            Order::Distinct => {
                self.out.comment("No sample repeats a number here.");
                self.out.line(format!("io.{print}({distinct});{}", seen(bounds)));
            }
            Order::Sorted { is_strict, is_descending } => {
                let any = format!("random.vec({count}, {})", shape.range(bounds));
                self.out.comment("Every sample has these in order.");
                self.out.line(format!(
                    "let mut list = {};{}",
                    if is_strict { distinct } else { any },
                    seen(bounds)
                ));
                self.out.line("list.sort();");
                if is_descending {
                    self.out.line("list.reverse();");
                }
                self.out.line(format!("io.{print}(list);"));
            }
            Order::Permutation { base } => {
                let shift = if base == 1 { ".iter().map(|index| index + 1)" } else { "" };
                self.out.comment("Every sample has a permutation here.");
                self.out.line(format!("io.{print}(random.permutation({count}){shift});"));
            }
            Order::Parents { base, of_root } => {
                let n = length.variable().map_or("1", |id| shape.name(id));
                let children = if base == 1 { format!("2..={n}") } else { format!("1..{n}") };
                self.out.comment("In every sample, this is a tree: each vertex has an earlier one as its parent.");
                self.out.line(format!(
                    "let parents = ({children}).map(|child| random.range({base}..child));"
                ));
                self.out.line(match of_root {
                    Some(root) => format!("io.{print}([{root}].into_iter().chain(parents.map(|it: usize| it as i64)));"),
                    None => format!("io.{print}(parents);"),
                });
            }
        }
    }

    fn items(&mut self, count: &str, value: &Value, print: &str) {
        if let Value::Integer(bounds) = value {
            let range = self.shape.range(bounds);
            return self
                .out
                .line(format!("io.{print}(random.vec({count}, {range}));{}", seen(bounds)));
        }
        self.gather("Vec::new()", count, value);
        self.out.line(format!("io.{print}(words);"));
    }

    /// Binds `words` to `start` and `count` more values.
    fn gather(&mut self, start: &str, count: &str, value: &Value) {
        self.out.line(format!("let mut words = {start};"));
        self.out.open(format!("for _ in 0..{count}"));
        let draw = self.prepared(value);
        let is_string = matches!(value, Value::Word { .. } | Value::Decimal { .. });
        self.out
            .line(format!("words.push({draw}{});", if is_string { "" } else { ".to_string()" }));
        self.out.close();
    }

    fn counted_row(&mut self, (least, most): (usize, usize), value: &Value) {
        self.out.line(format!("let count: usize = random.range({}..={most});", least.min(2)));
        if let Value::Integer(bounds) = value {
            let count = if bounds.seen.0 < 0 { "count as i64" } else { "count" };
            let range = self.shape.range(bounds);
            self.out.line(format!("let mut row = vec![{count}];"));
            self.out.line(format!("row.extend(random.vec(count, {range}));{}", seen(bounds)));
            return self.out.line("io.print_row(row);");
        }
        self.gather("vec![count.to_string()]", "count", value);
        self.out.line("io.print_row(words);");
    }

    fn grid(&mut self, rows: Length, columns: Length, alphabet: &str, marks: &str) {
        let (height, width) = (self.shape.length(rows), self.shape.length(columns));
        if marks.is_empty() {
            let print = format!("io.println(random.string({width}, {alphabet:?}));");
            return self.repeat(rows, |writer| writer.out.line(print));
        }
        self.out.line(format!("let (height, width): (usize, usize) = ({height}, {width});"));
        self.out.line(format!(
            "let mut cells = random.string(height * width, {alphabet:?}).into_bytes();"
        ));
        self.out.comment(&format!("Every sample has each of {marks:?} just once."));
        self.out.line(format!(
            "let places = random.distinct(cells.len().min({}), 0..cells.len().max(1));",
            marks.len()
        ));
        self.out.open(format!("for (place, mark) in places.into_iter().zip({marks:?}.bytes())"));
        self.out.line("cells[place] = mark;");
        self.out.close();
        self.out.line("io.print_lines(cells.chunks(width.max(1)).map(String::from_utf8_lossy));");
    }

    fn edges(&mut self, graph: &Graph, cells: &[Cell]) {
        let n = self.shape.name(graph.vertices);
        let call = |method: &str, edges| format!("{method}({n}, {})", self.shape.name(edges));
        let (call, what) = match graph.kind {
            GraphKind::Tree => (format!("tree({n})"), "a tree"),
            GraphKind::Connected { edges } => {
                (call("connected_graph", edges), "a connected graph with no loop")
            }
            GraphKind::Acyclic { edges } => (call("dag", edges), "a directed graph with no cycle"),
            GraphKind::Any { edges } => (call("graph", edges), "a graph with no loop"),
        };
        self.out.comment(&format!("In every sample, these are the edges of {what}."));
        self.out.open(format!("for (u, v) in random.{call}"));
        let (u, v) = if graph.has_lesser_end_first { ("u.min(v)", "u.max(v)") } else { ("u", "v") };
        let shift = if graph.base == 1 { " + 1" } else { "" };
        if graph.has_lesser_end_first || graph.base == 1 {
            self.out.line(format!("let (u, v) = ({u}{shift}, {v}{shift});"));
        }
        self.row(vec!["{u} {v}".to_owned()], cells);
        self.out.close();
    }

    fn query(&mut self, kinds: &[(String, Vec<Cell>)]) {
        self.out.comment("The statement may have kinds that no sample shows.");
        self.out.open(format!("match random.range(0..{})", kinds.len()));
        for (index, (tag, cells)) in kinds.iter().enumerate() {
            self.out.open(if index + 1 < kinds.len() {
                format!("{index} =>")
            } else {
                "_ =>".to_owned()
            });
            self.row(vec![tag.replace('{', "{{").replace('}', "}}")], cells);
            self.out.close();
        }
        self.out.close();
    }

    /// Prints `words`, which are pieces of a format string, and then the cells.
    fn row(&mut self, mut words: Vec<String>, cells: &[Cell]) {
        let (mut names, mut range_names) = (CELL_NAMES.iter().cycle(), RANGE_NAMES.iter().cycle());
        for cell in cells {
            match cell {
                Cell::One(value) => {
                    let name = names.next().expect("a cycle has no end");
                    self.bind(name, value);
                    words.push(format!("{{{name}}}"));
                }
                Cell::Range { bounds, is_strict } => {
                    let (l, r) = range_names.next().expect("a cycle has no end");
                    let (low, high) = (self.shape.low_end(bounds), self.shape.high_end(bounds));
                    let is_strict = *is_strict && self.shape.has_two_values(bounds);
                    let (up_to, step) = if is_strict { ("..", " + 1") } else { ("..=", "") };
                    self.out.line(format!(
                        "let {l} = random.range({low}{up_to}{high});{}",
                        seen(bounds)
                    ));
                    self.out.line(format!("let {r} = random.range({l}{step}..={high});"));
                    words.push(format!("{{{l}}} {{{r}}}"));
                }
            }
        }
        self.print(words);
    }
}

/// A comment for the end of a line.
fn seen(bounds: &Bounds) -> String {
    match bounds.seen {
        (least, most) if least == most => format!(" // {least} in the samples"),
        (least, most) => format!(" // {least} to {most} in the samples"),
    }
}
