//! Guesses what may stand where the samples have these words.

use std::collections::BTreeSet;

use super::layout::Line;
use super::shape::{Bounds, High, Length, Relation, Role, Value, VariableId, WordLength};
use super::variables::Variables;

/// Numbers up to this are drawn at any size.
pub const SMALL: i64 = 100;
const MOST_COPIED: usize = 8;

/// The words that stand in one place of the format, for each test.
#[derive(Debug, Clone)]
pub struct Column<'t>(pub Vec<Vec<&'t str>>);

impl<'t> Column<'t> {
    /// Word `at` of each line.
    pub fn at(tests: &[&[Line<'t>]], at: usize) -> Self {
        Column(tests.iter().map(|lines| lines.iter().map(|line| line[at]).collect()).collect())
    }

    /// The words of each line from `start` on.
    pub fn from(tests: &[&[Line<'t>]], start: usize) -> Self {
        let words =
            |lines: &&[Line<'t>]| lines.iter().flat_map(|it| &it[start..]).copied().collect();
        Column(tests.iter().map(words).collect())
    }

    pub fn words(&self) -> impl Iterator<Item = &'t str> + Clone {
        self.0.iter().flatten().copied()
    }

    pub fn integers(&self) -> Option<Vec<Vec<i64>>> {
        self.0.iter().map(|words| words.iter().map(|word| integer(word)).collect()).collect()
    }
}

/// Where in a test a value stands.
#[derive(Clone, Copy)]
pub struct Place<'p> {
    /// How many variables come before it.
    pub known: usize,
    /// It stands as often as the product of these.
    pub repeats: &'p [Length],
}

/// Only as a program would print it: `007` is a word.
pub fn integer(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

pub fn value(column: &Column, place: Place, variables: &mut Variables) -> Value {
    unless_integer(column, place, variables)
        .unwrap_or_else(|| Value::Integer(bounds(column, place, variables)))
}

pub fn unless_integer(column: &Column, place: Place, variables: &mut Variables) -> Option<Value> {
    let stated = stated_length(column, place, variables);
    if column.integers().is_some() && !is_digit_string(column, stated.is_some()) {
        return None;
    }
    Some(decimal(column).unwrap_or_else(|| word(column, stated, place, variables)))
}

fn lengths(column: &Column) -> BTreeSet<usize> {
    column.words().map(|word| word.chars().count()).collect()
}

/// `3` above `120` is rather two numbers, and `5` above `10110` a string.
fn is_digit_string(column: &Column, has_stated_length: bool) -> bool {
    let lengths = lengths(column);
    let longest = lengths.last().copied().unwrap_or(0);
    let is_binary = column.words().all(|word| word.chars().all(|digit| "01".contains(digit)));
    let is_round = column.words().all(|word| !word[1..].contains('1'));
    match has_stated_length {
        true => longest > 4 || lengths.len() > 2 || (longest > 2 && is_binary),
        false => longest > 4 && is_binary && !is_round,
    }
}

/// The variable that gives each word's length. One that counts nothing else comes first.
fn stated_length(column: &Column, place: Place, variables: &Variables) -> Option<Length> {
    if place.repeats.len() > 1 || lengths(column).last() <= Some(&1) {
        return None;
    }
    let fitting = |relation: Relation| {
        let has_lengths = |&(id, sizes): &(VariableId, &[usize])| {
            let has_length = |(words, &size): (&Vec<&str>, &usize)| {
                words.iter().all(|word| Some(word.chars().count()) == relation.applied(size))
            };
            !variables.counts_edges(id) && column.0.iter().zip(sizes).all(has_length)
        };
        let ids = variables.numbers(place.known).filter(has_lengths).map(|(id, _)| id);
        ids.min_by_key(|&id| variables.all[id].role != Role::Plain)
            .map(|id| Length::Of(id, relation))
    };
    let others =
        [Relation::OneLess, Relation::Twice].into_iter().filter(|_| lengths(column).len() > 1);
    [Relation::Same].into_iter().chain(others).find_map(fitting)
}

fn decimal(column: &Column) -> Option<Value> {
    let places = column.words().filter_map(|word| Some(word.split_once('.')?.1.len())).max()?;
    let units = |word: &str| {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
        let is_number = whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok();
        // More digits would not survive as an `f64`.
        let fits = whole.len() + places <= 15;
        format!("{whole}{fraction:0<places$}").parse::<i64>().ok().filter(|_| is_number && fits)
    };
    let units = Option::<BTreeSet<i64>>::from_iter(column.words().map(units))?;
    Some(Value::Decimal { low: *units.first()?, high: *units.last()?, places })
}

fn word(column: &Column, stated: Option<Length>, place: Place, variables: &mut Variables) -> Value {
    let (count, lengths) = (column.words().count(), lengths(column));
    let (shortest, longest) = (*lengths.first().unwrap_or(&1), *lengths.last().unwrap_or(&1));
    let mut letters = BTreeSet::from_iter(column.words().flat_map(str::chars));
    let different = BTreeSet::from_iter(column.words());
    let some = || different.iter().take(MOST_COPIED).map(|word| word.to_string()).collect();
    let has_digits = letters.iter().any(char::is_ascii_digit);
    let is_digits = letters.iter().all(char::is_ascii_digit);
    if stated.is_none() && longest > 1 {
        if different.len() <= MOST_COPIED && count >= 2 * different.len() && !has_digits {
            return Value::Keyword(some());
        }
        // Dates, times, expressions and squares of a chessboard.
        if has_digits
            && !is_digits
            && (longest <= 2 || !letters.iter().all(|it| it.is_alphanumeric()))
        {
            return Value::Copied(some());
        }
    }
    // A long number must not start with 0.
    let is_number = is_digits && column.words().all(|word| !word.starts_with('0'));
    if is_number && letters.len() > 2 {
        letters.remove(&'0');
    }
    let length = match stated {
        Some(length) => {
            variables.count_by(&[place.repeats, &[length]].concat());
            WordLength::Exactly(length)
        }
        None if shortest == longest && (count > 1 || longest == 1) => {
            WordLength::Exactly(Length::Fixed(longest))
        }
        None if place.repeats.is_empty() => WordLength::UpToSize,
        None => WordLength::Between(shortest, longest),
    };
    Value::Word { alphabet: letters.into_iter().collect(), length }
}

/// No wider than the samples show, but that most ranges start at 1.
pub fn fixed_bounds(column: &Column) -> Bounds {
    let numbers = column.words().filter_map(integer);
    let seen = (numbers.clone().min().unwrap_or(1), numbers.clone().max().unwrap_or(1));
    // As years are, or numbers of four digits.
    let have_equal_digits = seen.0 >= 1000 && seen.0.ilog10() == seen.1.ilog10();
    let is_narrow =
        numbers.count() > 3 && seen.0 >= 10 && (seen.0 > seen.1 / 2 || have_equal_digits);
    let low = if is_narrow { seen.0 } else { seen.0.min(1) };
    let is_large = seen.1 > SMALL && (0..=1).contains(&low);
    let high = if is_large { High::Capped(seen.1) } else { High::Fixed(seen.1) };
    Bounds { low, high, seen, at_least: None }
}

/// As [`fixed_bounds`], or up to a variable that the numbers never exceed, as indexes do not.
pub fn bounds(column: &Column, place: Place, variables: &mut Variables) -> Bounds {
    /// How many bits likelier a variable is as a bound than any one constant.
    const HEAD_START: f64 = 5.0;
    let mut bounds = fixed_bounds(column);
    let (Some(tests), 0..=1, 2..) = (column.integers(), bounds.low, bounds.seen.1) else {
        return bounds;
    };
    // The bits that it takes to write down the numbers, if each test has this limit.
    let bits = |limits: &mut dyn Iterator<Item = f64>| -> f64 {
        let each = |(numbers, limit): (&Vec<i64>, f64)| {
            numbers.len() as f64 * (limit - bounds.low as f64 + 1.0).max(1.0).log2()
        };
        tests.iter().zip(limits).map(each).sum()
    };
    let stay_within = |limits: &[usize], margin: i64| {
        let mut tests = tests.iter().zip(limits);
        tests.all(|(numbers, &limit)| numbers.iter().all(|&it| it <= limit as i64 - margin))
    };
    let counts_these = |id| place.repeats.iter().any(|it| it.has(id));
    let limits = variables.numbers(place.known).filter(|(_, limits)| stay_within(limits, 0));
    let costs = limits.map(|(id, limits)| {
        let cost = bits(&mut limits.iter().map(|&limit| limit as f64));
        // The count of queries is seldom what they index.
        (id, stay_within(limits, 1), cost, cost + if counts_these(id) { 8.0 } else { 0.0 })
    });
    let Some((id, is_below, cost, _)) = costs.min_by(|a, b| a.3.total_cmp(&b.3)) else {
        return bounds;
    };
    let fixed_cost = bits(&mut std::iter::repeat(bounds.seen.1 as f64));
    if cost <= fixed_cost + HEAD_START {
        let is_from_zero = is_below && bounds.low == 0;
        bounds.high = if is_from_zero { High::Below(id) } else { High::Variable(id) };
        if id == 0 && bounds.seen.1 <= SMALL {
            variables.make_size(id);
        }
    } else if !counts_these(id) && bounds.seen.1 > 3 {
        bounds.high = High::VariableAndFixed(id, bounds.seen.1);
    }
    bounds
}
