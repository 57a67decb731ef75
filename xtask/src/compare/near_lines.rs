//! `unordered` with a tolerance. Lines that only nearly match cannot be hashed, so they are paired
//! up in memory.

use std::io::{self, Read, Seek};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::decimal::Decimal;
use super::number::{Deviation, Number, Tolerance};
use super::pairing::{PairSearch, Rows, Unpaired};
use super::rules::{Divergence, DivergenceKind, Rules, TextMatch, keep_worst};
use super::stream::is_space;

const SIZE_LIMIT: u64 = 8 << 20;

/// The kind of error if a file is too large, or the pairing too much work.
pub const PAST_A_LIMIT: io::ErrorKind = io::ErrorKind::QuotaExceeded;

pub fn find<S: Read + Seek>(
    output: &mut S,
    answer: &mut S,
    rules: Rules,
    tolerance: Tolerance,
) -> io::Result<TextMatch> {
    let (output, answer) = (load(output, rules)?, load(answer, rules)?);
    let (got, expected) = (lines(&output), lines(&answer));
    let has_decimals = columns_with_decimals(got.iter().chain(&expected));
    let fit = |g: usize, e: usize| match_line(got[g], expected[e], rules);
    let pairing = PairSearch {
        got: &rows(&got, &has_decimals),
        expected: &rows(&expected, &has_decimals),
        tolerance,
        fits: &|g, e| fit(g, e).is_some(),
    };
    match pairing.find() {
        Ok(pairs) => {
            let mut worst = None;
            pairs.into_iter().for_each(|(g, e)| keep_worst(&mut worst, fit(g, e).flatten()));
            Ok(Ok(worst))
        }
        Err(Unpaired::Odd { extra, missing }) => Ok(Err(Divergence {
            kind: DivergenceKind::OddLines,
            output: extra.map(|g| offset(&output, got[g])),
            answer: missing.map(|e| offset(&answer, expected[e])),
        })),
        Err(Unpaired::Undecided(too_much)) => Err(io::Error::new(PAST_A_LIMIT, too_much)),
    }
}

fn load(source: &mut (impl Read + Seek), rules: Rules) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.rewind()?;
    if source.take(SIZE_LIMIT + 1).read_to_end(&mut text)? as u64 > SIZE_LIMIT {
        let limit = SIZE_LIMIT >> 20;
        let why = format!("`unordered` with a tolerance takes up to {limit} MiB; use a checker");
        return Err(io::Error::new(PAST_A_LIMIT, why));
    }
    if rules.ignore_case {
        text.make_ascii_lowercase();
    }
    Ok(text)
}

/// The lines that are not blank.
fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').filter(|line| tokens(line).next().is_some()).collect()
}

fn offset(text: &[u8], line: &[u8]) -> u64 {
    (line.as_ptr().addr() - text.as_ptr().addr()) as u64
}

fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

/// A token, by what it can match.
enum TokenClass {
    Word,
    ShortInteger(f64),
    /// It matches another integer only as text.
    LongInteger(f64),
    Decimal(f64),
}

impl TokenClass {
    fn of(token: &[u8]) -> Self {
        if let Some(number) = Number::parse(token) {
            return match (number.is_integer(), number.is_long_integer()) {
                (false, _) => TokenClass::Decimal(number.value),
                (true, false) => TokenClass::ShortInteger(number.value),
                (true, true) => TokenClass::LongInteger(number.value),
            };
        }
        let beyond_floats = if token.starts_with(b"-") { f64::MIN } else { f64::MAX };
        match Decimal::parse(token) {
            Some(number) if number.is_integer() => TokenClass::LongInteger(beyond_floats),
            Some(_) => TokenClass::Decimal(beyond_floats),
            None => TokenClass::Word,
        }
    }
}

fn columns_with_decimals<'l>(lines: impl Iterator<Item = &'l &'l [u8]>) -> Vec<bool> {
    let mut columns = Vec::new();
    for (column, token) in lines.flat_map(|line| tokens(line).enumerate()) {
        if column == columns.len() {
            columns.push(false);
        }
        columns[column] =
            columns[column] || matches!(TokenClass::of(token), TokenClass::Decimal(_));
    }
    columns
}

fn rows(lines: &[&[u8]], has_decimals: &[bool]) -> Rows {
    let (mut rows, mut numbers) = (Rows::default(), Vec::new());
    for line in lines {
        let mut shape = 0;
        numbers.clear();
        for (token, &has_decimals) in tokens(line).zip(has_decimals) {
            let value = match TokenClass::of(token) {
                TokenClass::ShortInteger(value) | TokenClass::Decimal(value) => Some(value),
                TokenClass::LongInteger(value) => has_decimals.then_some(value),
                TokenClass::Word => None,
            };
            numbers.extend(value);
            shape = xxh3_64_with_seed(if value.is_some() { b"" } else { token }, shape);
        }
        rows.push(shape, &numbers, line.len());
    }
    rows
}

/// `Some` with the worst error where two lines match.
fn match_line(got: &[u8], expected: &[u8], rules: Rules) -> Option<Option<Deviation>> {
    let (mut got, mut worst) = (tokens(got), None);
    for expected in tokens(expected) {
        keep_worst(&mut worst, rules.tokens(got.next()?, expected).ok()?);
    }
    got.next().is_none().then_some(worst)
}
