//! The variables of a layout: what each stands for, its bounds and its name.

use super::layout::{self, Layout};
use super::shape::{Bounds, Framing, High, Length, Role, Value, Variable, VariableId};
use super::values::{self, Column, Place};

const SIZE_NAMES: [&str; 4] = ["n", "m", "q", "p"];
const NUMBER_NAMES: [&str; 5] = ["x", "y", "z", "w", "k"];
const WORD_NAMES: [&str; 2] = ["s", "t"];
/// In so many tests, an order between two numbers is no chance, and the least is near the bound.
const MANY_TESTS: usize = 4;

/// What is known of a variable while the pieces are fitted.
pub struct Observed<'t> {
    pub words: Column<'t>,
    /// Its value in each test, if those could be sizes.
    pub sizes: Option<Vec<usize>>,
    pub role: Role,
    /// How many lengths it gives.
    pub uses: usize,
    /// A size that it never exceeds.
    pub at_most: Option<VariableId>,
    /// What it may be, unless it is an integer.
    other_value: Option<Value>,
    /// The variables of its line.
    line: std::ops::Range<VariableId>,
}

pub struct Variables<'t> {
    pub all: Vec<Observed<'t>>,
}

impl<'t> Variables<'t> {
    pub fn of(layout: &Layout<'t>) -> Self {
        let mut all = Vec::new();
        for part in &layout.parts {
            let line = all.len()..all.len() + part.variable_count();
            all.extend((0..part.variable_count()).map(|at| Observed {
                words: Column::at(&part.lines, at),
                sizes: layout::sizes_at(part, at),
                role: Role::Plain,
                uses: 0,
                at_most: None,
                other_value: None,
                line: line.clone(),
            }));
        }
        let mut variables = Variables { all };
        for part in &layout.parts {
            variables.count_by(&Vec::from_iter(part.lengths()));
            part.lengths().filter_map(Length::variable).for_each(|id| variables.all[id].uses += 1);
            if let Some(Length::Sum(first, second)) = part.count {
                variables.make_size(first);
                variables.make_size(second);
            }
        }
        for id in 0..variables.all.len() {
            if variables.all[id].role == Role::Plain {
                let (words, place) =
                    (variables.all[id].words.clone(), Place { known: id, repeats: &[] });
                let value = values::unless_integer(&words, place, &mut variables);
                let own = &mut variables.all[id];
                // A string of digits is no size, and bounds nothing.
                own.sizes.take_if(|_| value.is_some());
                own.other_value = value;
            }
        }
        variables
    }

    /// Those of the first `known` that could be sizes, with their values.
    pub fn numbers(&self, known: usize) -> impl Iterator<Item = (VariableId, &[usize])> {
        let numbered = self.all[..known].iter().enumerate();
        numbered.filter_map(|(id, variable)| Some((id, variable.sizes.as_deref()?)))
    }

    pub fn counts_edges(&self, id: VariableId) -> bool {
        matches!(self.all[id].role, Role::Edges { .. })
    }

    pub fn make_size(&mut self, id: VariableId) {
        if self.all[id].role == Role::Plain {
            self.all[id].role = Role::Size;
        }
    }

    /// Notes that something is as large as the product of these.
    pub fn count_by(&mut self, lengths: &[Length]) {
        let ids = Vec::from_iter(lengths.iter().filter_map(|length| length.variable()));
        for &id in &ids {
            self.make_size(id);
            if ids.len() > 1 && !self.counts_edges(id) {
                self.all[id].role = Role::Side;
            }
        }
    }

    /// Call it once the pieces have given the variables their roles.
    pub fn finish(&self, framing: &Framing) -> Vec<Variable> {
        let mut names = [&SIZE_NAMES[..], &NUMBER_NAMES, &WORD_NAMES].map(|names| names.iter());
        let variable = |id: VariableId| {
            let (role, value) = (self.all[id].role, self.all[id].other_value.clone());
            let mut value = value.unwrap_or_else(|| Value::Integer(self.bounds(id)));
            // A test that started with 0 could pass for the closing line.
            if let (0, Framing::ClosedBy(_), Value::Integer(bounds)) = (id, framing, &mut value)
                && bounds.seen.1 > 0
            {
                bounds.low = bounds.low.max(1);
            }
            let name = match value {
                _ if role != Role::Plain => names[0].next(),
                Value::Integer(_) | Value::Decimal { .. } => names[1].next(),
                _ => names[2].next(),
            };
            Variable { name: name.map_or(format!("x{id}"), |name| name.to_string()), role, value }
        };
        (0..self.all.len()).map(variable).collect()
    }

    fn bounds(&self, id: VariableId) -> Bounds {
        let own = &self.all[id];
        let mut bounds = values::fixed_bounds(&own.words);
        let Some(sizes) = &own.sizes else { return bounds };
        let has_many_tests = sizes.len() >= MANY_TESTS;
        // Many formats start at 2, and samples seldom show the least case.
        let usual_low = bounds.seen.0.min(if has_many_tests { 3 } else { 2 });
        if own.role == Role::Plain {
            bounds.low = bounds.low.max(usual_low);
            return self.related(id, sizes, bounds);
        }
        let is_vertices =
            |it: &Observed| matches!(it.role, Role::Edges { vertices, .. } if vertices == id);
        bounds.low = usual_low.max(if self.all.iter().any(is_vertices) { 2 } else { 1 });
        let limit = self.numbers(id).find(|&(other, limits)| {
            let is_alike = self.all[other].role == own.role && self.all[other].line == own.line;
            let is_shown =
                has_many_tests && is_alike && own.role == Role::Size && all_at_most(sizes, limits);
            own.at_most == Some(other) || is_shown
        });
        bounds.high = match (own.role, limit) {
            (Role::Side, _) => High::Side,
            (_, Some((other, _))) if !self.all.iter().any(is_vertices) => High::Variable(other),
            _ => High::Size,
        };
        bounds
    }

    /// Keeps a plain number within a size, or in order with the number before it, if all tests do.
    fn related(&self, id: VariableId, own: &[usize], mut bounds: Bounds) -> Bounds {
        let line = &self.all[id].line;
        let mut others =
            self.numbers(line.end).filter(|&(other, _)| self.all[other].role != Role::Plain);
        if let Some((size, limits)) = others.find(|(_, limits)| all_at_most(own, limits)) {
            let is_below = own.len() >= MANY_TESTS && own.iter().zip(limits).all(|(a, b)| a < b);
            bounds.low = bounds.low.min(1);
            bounds.high = if is_below { High::Below(size) } else { High::Variable(size) };
        } else if self.all.iter().all(|it| it.role == Role::Plain)
            && let (High::Fixed(high), 0..=3) = (bounds.high, bounds.low)
            && self.all.len() <= 2
        {
            // Nothing else could grow.
            bounds.high = High::Growing(high);
        }
        let before = self.numbers(id).last().filter(|&(other, _)| {
            other + 1 == id && line.contains(&other) && self.all[other].role == Role::Plain
        });
        match before.filter(|_| own.len() > 2) {
            Some((other, values)) if all_at_most(values, own) => bounds.at_least = Some(other),
            Some((other, values)) if all_at_most(own, values) => {
                bounds.high = High::Variable(other)
            }
            _ => {}
        }
        bounds
    }
}

fn all_at_most(values: &[usize], limits: &[usize]) -> bool {
    values.iter().zip(limits).all(|(value, limit)| value <= limit)
}
