//! Writes lengths, ranges and draws as Rust expressions.
//!
//! No range that comes from here is empty, whatever was drawn before it. A guess that could not be
//! kept for every draw is loosened. Numbers that cannot be negative are `usize`s, so any may bound another.

use super::shape::{Bounds, High, Length, Relation, Role, Shape, Value, VariableId, WordLength};
use super::values::SMALL;
use crate::import::generator::source::literal;

impl Shape {
    pub fn name(&self, id: VariableId) -> &str {
        &self.variables[id].name
    }

    /// The generator raises its `size` to this.
    pub fn least_size(&self) -> i64 {
        let sizes = self.variables.iter().filter_map(|variable| match variable.value {
            Value::Integer(Bounds { low, high: High::Size | High::Side, .. }) => Some(low),
            _ => None,
        });
        sizes.max().unwrap_or(1)
    }

    /// The least that a variable may be drawn as.
    fn least(&self, id: VariableId) -> i64 {
        match (self.variables[id].role, &self.variables[id].value) {
            (Role::Edges { .. }, _) => 1,
            (_, Value::Integer(Bounds { at_least: Some(other), .. })) => self.least(*other),
            (_, Value::Integer(bounds)) => self.low(bounds),
            _ => 0,
        }
    }

    /// The least that an upper bound may come to.
    fn least_high(&self, high: High) -> i64 {
        match high {
            High::Fixed(most) | High::Growing(most) => most,
            High::Capped(_) => SMALL,
            High::Size | High::Side => self.least_size(),
            High::Variable(id) => self.least(id),
            High::Below(id) => self.least(id) - 1,
            High::VariableAndFixed(id, most) => self.least(id).min(most),
        }
    }

    /// The upper bound, less strict where it would otherwise lie under the lower one.
    fn high(&self, bounds: &Bounds) -> High {
        match bounds.high {
            High::Below(id) if self.least(id) <= bounds.low => High::Variable(id),
            high => high,
        }
    }

    fn low(&self, bounds: &Bounds) -> i64 {
        bounds.low.min(self.least_high(self.high(bounds)))
    }

    pub fn low_end(&self, bounds: &Bounds) -> String {
        typed(self.low(bounds), bounds)
    }

    pub fn high_end(&self, bounds: &Bounds) -> String {
        match self.high(bounds) {
            High::Fixed(most) => typed(most, bounds),
            High::Capped(most) => format!("cap.min({})", literal(most)),
            High::Size => "size".to_owned(),
            High::Growing(most) => format!("size.max({})", literal(most)),
            High::Side => "side".to_owned(),
            High::Variable(id) => self.name(id).to_owned(),
            High::Below(id) => format!("{} - 1", self.name(id)),
            High::VariableAndFixed(id, most) => {
                format!("usize::min({}, {})", self.name(id), literal(most))
            }
        }
    }

    pub fn has_two_values(&self, bounds: &Bounds) -> bool {
        self.low(bounds) < self.least_high(self.high(bounds))
    }

    pub fn range(&self, bounds: &Bounds) -> String {
        let high = self.high_end(bounds);
        let Some(id) = bounds.at_least else {
            return match self.high(bounds) {
                High::Below(id) => format!("{}..{}", self.low_end(bounds), self.name(id)),
                _ => format!("{}..={high}", self.low_end(bounds)),
            };
        };
        let stays_below = match &self.variables[id].value {
            Value::Integer(other) if other.at_least.is_none() => {
                match (self.high(other), self.high(bounds)) {
                    (High::Fixed(a), High::Fixed(b)) | (High::Capped(a), High::Capped(b)) => a <= b,
                    (a, b) => a == b,
                }
            }
            _ => false,
        };
        let low = self.name(id);
        if stays_below {
            format!("{low}..={high}")
        } else {
            format!("{low}..=usize::max({low}, {high})")
        }
    }

    /// A range that has at least `length` integers.
    pub fn range_with_room(&self, bounds: &Bounds, length: Length) -> String {
        let is_within = |limit: VariableId| match length {
            Length::Of(id, Relation::Same | Relation::OneLess) => {
                let value = &self.variables[id].value;
                let is_limited =
                    matches!(value, Value::Integer(it) if it.high == High::Variable(limit));
                id == limit || (is_limited && self.variables[id].role == Role::Size)
            }
            _ => false,
        };
        let (low, high, length) = (self.low(bounds), self.high_end(bounds), self.length(length));
        let high = match (self.high(bounds), low) {
            (High::Variable(id), 0..=1) | (High::Below(id), 0) if is_within(id) => high,
            (_, ..0) if length.contains(' ') => format!("i64::max({high}, ({length}) as i64)"),
            (_, ..0) => format!("i64::max({high}, {length} as i64)"),
            (_, 0..=1) => format!("usize::max({high}, {length})"),
            _ => format!("usize::max({high}, {} + {length})", literal(low)),
        };
        format!("{}..={high}", self.low_end(bounds))
    }

    pub fn length(&self, length: Length) -> String {
        match length {
            Length::Fixed(length) => length.to_string(),
            Length::Of(id, Relation::Same) => self.name(id).to_owned(),
            Length::Of(id, Relation::OneLess) => format!("{} - 1", self.name(id)),
            Length::Of(id, Relation::OneMore) => format!("{} + 1", self.name(id)),
            Length::Of(id, Relation::Twice) => format!("2 * {}", self.name(id)),
            Length::Sum(first, second) => format!("{} + {}", self.name(first), self.name(second)),
        }
    }

    /// The statement that has to come first, if any, and the expression that draws the value.
    pub fn draw(&self, value: &Value) -> (Option<String>, String) {
        let string =
            |length: &str, alphabet: &str| format!("random.string({length}, {alphabet:?})");
        let length = |range: String| Some(format!("let length = random.range({range});"));
        match value {
            Value::Integer(bounds) => (None, format!("random.range({})", self.range(bounds))),
            Value::Decimal { low, high, places } => {
                let units = format!("random.range({}..={}_i64)", literal(*low), literal(*high));
                (None, format!("format!(\"{{:.{places}}}\", {units} as f64 / 1e{places})"))
            }
            Value::Word { alphabet, length: WordLength::Exactly(exactly) } => {
                (None, string(&self.length(*exactly), alphabet))
            }
            Value::Word { alphabet, length: WordLength::Between(least, most) } => {
                (length(format!("{least}..={most}")), string("length", alphabet))
            }
            Value::Word { alphabet, length: WordLength::UpToSize } => {
                (length("1..=size".to_owned()), string("length", alphabet))
            }
            Value::Keyword(words) | Value::Copied(words) => {
                (None, format!("random.pick(&{words:?})"))
            }
        }
    }
}

/// With a suffix where the `i32` that Rust would choose is too small.
fn typed(number: i64, bounds: &Bounds) -> String {
    match i32::try_from(number) {
        Ok(_) => literal(number),
        Err(_) if bounds.seen.0 < 0 => literal(number) + "_i64",
        Err(_) => literal(number) + "_usize",
    }
}
