//! Finds where two values first differ, under the freedoms that a problem grants.

use std::cell::Cell;

use super::json::brief;
use super::value::Value;
use crate::compare::pairing::{Pairing, Rows, TooMuchWork, Unpaired};
use crate::compare::{Aspects, Deviation, Tolerance};
use crate::settings::{Compare, Settings};

/// What the site usually allows a float.
pub const DEFAULT_TOLERANCE: f64 = 1e-5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    pub tolerance: Tolerance,
    pub unordered: bool,
    pub unordered_inner: bool,
    pub ignore_case: bool,
}

#[derive(Debug)]
pub struct Difference {
    /// The way to it, such as `[2][0]`. It is empty within a list whose order is free.
    pub indices: String,
    pub what: String,
    pub deviation: Option<Deviation>,
    /// It is not known after all that they differ.
    pub undecided: Option<TooMuchWork>,
}

/// The worst float error of two values that match, or else their difference.
pub type Match = Result<Option<Deviation>, Difference>;

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        Rules {
            tolerance: Tolerance::of(settings).unwrap_or(Tolerance::either(DEFAULT_TOLERANCE)),
            unordered: settings.compare == Some(Compare::Unordered),
            unordered_inner: settings.unordered_inner,
            ignore_case: settings.ignore_case == Some(true),
        }
    }

    /// Each slight freedom, with the setting that gives it.
    pub fn freedoms() -> [(Aspects, &'static str); 5] {
        let (none, order, inner_order) = (Aspects::default(), true, true);
        [
            (Aspects { order, ..none }, "compare = \"unordered\""),
            (Aspects { inner_order, ..none }, "unordered_inner = true"),
            (
                Aspects { order, inner_order, ..none },
                "compare = \"unordered\" with unordered_inner = true",
            ),
            (Aspects { letter_case: true, ..none }, "ignore_case = true"),
            (Aspects { last_digits: true, ..none }, "tolerance = 1e-5"),
        ]
    }

    pub fn freeing(self, free: Aspects) -> Self {
        let usual = Tolerance::either(DEFAULT_TOLERANCE);
        Rules {
            tolerance: if free.last_digits { usual } else { self.tolerance },
            unordered: self.unordered || free.order,
            unordered_inner: self.unordered_inner || free.inner_order,
            ignore_case: self.ignore_case || free.letter_case,
        }
    }

    pub fn compare(self, got: &Value, expected: &Value) -> Match {
        let [got, expected] = [got, expected].map(|value| {
            let mut value = value.clone();
            if self.ignore_case {
                value.lowercase();
            }
            value.sort(self.unordered, self.unordered_inner);
            value
        });
        self.sorted(&got, &expected, self.unordered)
    }

    /// Compares values whose free lists are sorted. `free` is whether these two are such lists.
    fn sorted(self, got: &Value, expected: &Value, free: bool) -> Match {
        let mut deviation = None;
        match (got, expected) {
            (Value::List(got), Value::List(expected)) if free => return self.bags(got, expected),
            (Value::List(got), Value::List(expected))
            | (Value::Tree(got), Value::Tree(expected)) => return self.lists(got, expected),
            (Value::Float(got), Value::Float(expected)) => {
                deviation = Some(self.tolerance.deviation(*got, *expected));
            }
            _ => {}
        }
        if deviation.map_or(got == expected, |deviation| deviation.within) {
            return Ok(deviation);
        }
        Err(Difference { deviation, ..Difference::new(unequal(got, expected)) })
    }

    fn lists(self, got: &[Value], expected: &[Value]) -> Match {
        let mut worst = None;
        for (index, (got, expected)) in got.iter().zip(expected).enumerate() {
            let deviation = self.sorted(got, expected, self.unordered_inner).map_err(|inner| {
                Difference { indices: format!("[{index}]{}", inner.indices), ..inner }
            })?;
            worst = worse(worst, deviation);
        }
        if got.len() == expected.len() {
            return Ok(worst);
        }
        let what =
            format!("expected a list of length {}, got length {}", expected.len(), got.len());
        Err(Difference::new(what))
    }

    fn bags(self, got: &[Value], expected: &[Value]) -> Match {
        self.lists(got, expected).or_else(|_| {
            // Floats that are nearly equal may sort the two lists differently.
            if got.iter().any(Value::has_floats) {
                return self.paired(got, expected);
            }
            let same = |(got, expected): &(&Value, &Value)| {
                self.sorted(got, expected, self.unordered_inner).is_ok()
            };
            let agreed = got.iter().zip(expected).take_while(same).count();
            Err(match (got.get(agreed), expected.get(agreed)) {
                (Some(got), Some(expected)) if got < expected => surplus(got),
                (_, Some(expected)) => lacking(expected),
                (_, None) => surplus(&got[agreed]),
            })
        })
    }

    fn paired(self, got: &[Value], expected: &[Value]) -> Match {
        let fit = |g: usize, e: usize| self.sorted(&got[g], &expected[e], self.unordered_inner);
        let undecided_within = Cell::new(None);
        let fits = &|g, e| match fit(g, e) {
            Err(Difference { undecided: Some(why), .. }) => {
                undecided_within.set(Some(why));
                false
            }
            other => other.is_ok(),
        };
        let [got_rows, expected_rows] = [got, expected].map(|list| self.rows(list));
        let (tolerance, got_rows, expected_rows) = (self.tolerance, &got_rows, &expected_rows);
        let found = Pairing { got: got_rows, expected: expected_rows, tolerance, fits }.find();
        match (found, undecided_within.take()) {
            (Ok(pairs), _) => {
                pairs.into_iter().try_fold(None, |worst, (g, e)| Ok(worse(worst, fit(g, e)?)))
            }
            (Err(Unpaired::Undecided(why)), _) | (_, Some(why)) => {
                Err(Difference { undecided: Some(why), ..Difference::new(String::new()) })
            }
            (Err(Unpaired::Odd { missing: Some(e), .. }), _) => Err(lacking(&expected[e])),
            (Err(Unpaired::Odd { extra, .. }), _) => {
                Err(surplus(&got[extra.expect("one of the two is named")]))
            }
        }
    }

    fn rows(self, list: &[Value]) -> Rows {
        let mut rows = Rows::default();
        for element in list {
            let mut floats = Vec::new();
            let shape = element.shape(self.unordered_inner, &mut floats);
            // Floats that are close in some order are also close when both sides are sorted.
            if self.unordered_inner {
                floats.sort_by(f64::total_cmp);
            }
            rows.push(shape, &floats, size_of_val(&*floats));
        }
        rows
    }
}

impl Difference {
    pub fn new(what: String) -> Self {
        Difference { indices: String::new(), what, deviation: None, undecided: None }
    }
}

pub fn worse(a: Option<Deviation>, b: Option<Deviation>) -> Option<Deviation> {
    a.into_iter().chain(b).reduce(Deviation::worse)
}

fn unequal(got: &Value, expected: &Value) -> String {
    /// How many characters are shown before a difference that lies far into a string.
    const LEAD: usize = 15;
    let [got, expected] = [got, expected].map(Value::to_string);
    let agreed = got.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
    let [got, expected] = [got, expected].map(|text| match agreed > 2 * LEAD {
        true => format!("…{}", brief(&text.chars().skip(agreed - LEAD).collect::<String>())),
        false => brief(&text),
    });
    format!("expected {expected}, got {got}")
}

fn lacking(expected: &Value) -> Difference {
    Difference::new(format!("{} is missing from the list", brief(&expected.to_string())))
}

fn surplus(got: &Value) -> Difference {
    Difference::new(format!("{} is one too many in the list", brief(&got.to_string())))
}
