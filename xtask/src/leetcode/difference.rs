//! Finds where two values first differ, under the freedoms that a problem grants.

use std::cell::Cell;

use super::json::beginning;
use super::value::Value;
use crate::base::settings::{Compare, Settings};
use crate::compare::pairing::{PairSearch, Rows, TooMuchWork, Unpaired};
use crate::compare::{
    Aspects, DesignCall, Deviation, Setting, Tolerance, ValueMismatch, ValuePath,
};

/// What the site usually allows a float.
pub const DEFAULT_TOLERANCE: f64 = 1e-5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ValueRules {
    pub tolerance: Tolerance,
    pub unordered: bool,
    pub unordered_inner: bool,
    pub ignore_case: bool,
}

/// The slight freedoms that may be advised, in the order in which they are tried.
pub const FREEDOMS: [&[Setting]; 5] = [
    &[Setting::Compare(Compare::Unordered)],
    &[Setting::UnorderedInner],
    &[Setting::Compare(Compare::Unordered), Setting::UnorderedInner],
    &[Setting::IgnoreCase],
    // This is `DEFAULT_TOLERANCE`.
    &[Setting::Tolerance { digits: 5 }],
];

/// Why two values are not known to match.
#[derive(Debug)]
pub enum Unmatched {
    Differs { path: ValuePath, mismatch: Box<ValueMismatch> },
    Undecided(TooMuchWork),
}

/// The worst float error of two values that match.
pub type ValueMatch = Result<Option<Deviation>, Unmatched>;

impl ValueRules {
    pub fn of(settings: &Settings) -> Self {
        ValueRules {
            tolerance: Tolerance::of(settings).unwrap_or(Tolerance::either(DEFAULT_TOLERANCE)),
            unordered: settings.compare == Some(Compare::Unordered),
            unordered_inner: settings.unordered_inner,
            ignore_case: settings.ignore_case == Some(true),
        }
    }

    pub fn freeing(self, free: Aspects) -> Self {
        let usual = Tolerance::either(DEFAULT_TOLERANCE);
        ValueRules {
            tolerance: if free.last_digits { usual } else { self.tolerance },
            unordered: self.unordered || free.order,
            unordered_inner: self.unordered_inner || free.inner_order,
            ignore_case: self.ignore_case || free.letter_case,
        }
    }

    pub fn compare(self, got: &Value, expected: &Value) -> ValueMatch {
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
    fn sorted(self, got: &Value, expected: &Value, free: bool) -> ValueMatch {
        match (got, expected) {
            (Value::List(got), Value::List(expected)) if free => self.bags(got, expected),
            (Value::List(got), Value::List(expected))
            | (Value::Tree(got), Value::Tree(expected)) => self.lists(got, expected),
            (Value::Float(got_number), Value::Float(expected_number)) => {
                let deviation = self.tolerance.deviation(*got_number, *expected_number);
                if deviation.within {
                    Ok(Some(deviation))
                } else {
                    Err(unequal(got, expected, Some(deviation)))
                }
            }
            _ if got == expected => Ok(None),
            _ => Err(unequal(got, expected, None)),
        }
    }

    fn lists(self, got: &[Value], expected: &[Value]) -> ValueMatch {
        let mut worst = None;
        for (index, (got, expected)) in got.iter().zip(expected).enumerate() {
            let matched = self.sorted(got, expected, self.unordered_inner);
            worst = worse(worst, matched.map_err(|unmatched| unmatched.at_index(index))?);
        }
        if got.len() == expected.len() {
            return Ok(worst);
        }
        Err(Unmatched::here(ValueMismatch::Length { expected: expected.len(), got: got.len() }))
    }

    /// Compares two sorted lists whose order is free.
    fn bags(self, got: &[Value], expected: &[Value]) -> ValueMatch {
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

    fn paired(self, got: &[Value], expected: &[Value]) -> ValueMatch {
        let fit = |g: usize, e: usize| self.sorted(&got[g], &expected[e], self.unordered_inner);
        let undecided_within = Cell::new(None);
        let fits = &|g, e| match fit(g, e) {
            Err(Unmatched::Undecided(why)) => {
                undecided_within.set(Some(why));
                false
            }
            other => other.is_ok(),
        };
        let [got_rows, expected_rows] = [got, expected].map(|list| self.rows(list));
        let (tolerance, got_rows, expected_rows) = (self.tolerance, &got_rows, &expected_rows);
        let found = PairSearch { got: got_rows, expected: expected_rows, tolerance, fits }.find();
        match (found, undecided_within.take()) {
            (Ok(pairs), _) => {
                pairs.into_iter().try_fold(None, |worst, (g, e)| Ok(worse(worst, fit(g, e)?)))
            }
            (Err(Unpaired::Undecided(why)), _) | (_, Some(why)) => Err(Unmatched::Undecided(why)),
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

impl Unmatched {
    fn here(mismatch: ValueMismatch) -> Self {
        Unmatched::Differs { path: ValuePath::default(), mismatch: Box::new(mismatch) }
    }

    /// The same, as seen from the list that holds the two values at `index`.
    fn at_index(mut self, index: usize) -> Self {
        if let Unmatched::Differs { path, .. } = &mut self {
            path.indices.insert(0, index);
        }
        self
    }

    /// The same, as seen from the results of all calls.
    pub fn in_call(mut self, call: DesignCall) -> Self {
        if let Unmatched::Differs { path, .. } = &mut self {
            path.call = Some(call);
        }
        self
    }
}

pub fn worse(a: Option<Deviation>, b: Option<Deviation>) -> Option<Deviation> {
    a.into_iter().chain(b).reduce(Deviation::worse)
}

fn unequal(got: &Value, expected: &Value, deviation: Option<Deviation>) -> Unmatched {
    /// How many characters are shown before a difference that lies far into a string.
    const LEAD: usize = 15;
    let [got, expected] = [got, expected].map(Value::to_string);
    let agreed = got.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
    let [got, expected] = [got, expected].map(|text| {
        if agreed <= 2 * LEAD {
            return beginning(&text);
        }
        let rest = String::from_iter(text.chars().skip(agreed - LEAD));
        format!("…{}", beginning(&rest))
    });
    Unmatched::here(ValueMismatch::Unequal { expected, got, deviation })
}

fn lacking(expected: &Value) -> Unmatched {
    Unmatched::here(ValueMismatch::Missing(beginning(&expected.to_string())))
}

fn surplus(got: &Value) -> Unmatched {
    Unmatched::here(ValueMismatch::Extra(beginning(&got.to_string())))
}
