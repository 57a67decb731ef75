//! Asks the brute force or the checker whether the parts of an input are separate tests.
//!
//! They are if each keeps its answer among other neighbours. So a few are put in a row, and then
//! once more from last to first. Items to sort, to add up or to look up do not survive that.

use super::reference::Reference;
use super::samples::SAMPLES;
use super::series::Series;
use super::words::{self, sorted_words};
use super::{FailingTest, Stop, expect};

/// Tests, each with an output that is right for it alone.
type Solved = Vec<(usize, String)>;

/// False if the brute force cannot tell. One that gets the whole case right is believed: it gives
/// the test's answer, and ends the search where it disagrees.
pub fn brute_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &mut FailingTest,
) -> Result<bool, Stop> {
    let count = series.count();
    if reference.answer.is_none() {
        return Ok(false);
    }
    let Some(whole) = series.memo.programs.brute(&series.split.first(count))? else {
        return slow_brute_confirms(series, reference, test);
    };
    if !reference.accepts_first(count, &whole, series)? {
        return Ok(false);
    }
    expect(brute_separates(series, reference, test)?)?;
    // The few tests may all be commands that leave each other alone.
    if series.split.is_guessed && !reference.has_checker() {
        let backwards = series.input_of(&Vec::from_iter((1..=count).rev()))?;
        let output = series.memo.programs.brute(&backwards)?;
        expect(output.is_none_or(|it| sorted_words(&it) == sorted_words(&whole)))?;
    }
    if is_monotonous(&whole) {
        return Ok(false);
    }
    if test.alone.answer.is_some() {
        expect(brute_agrees(series, reference, test)?)?;
        return Ok(true);
    }
    let input = &test.alone.input;
    let answer = series.memo.programs.brute(input)?.ok_or(Stop::NoClaim)?;
    let alone = series.memo.solve(input)?;
    let passes =
        alone.crash.is_none() && reference.accepts(input, &alone.output, &answer, series.memo)?;
    expect(passes == test.carried_over.is_some())?;
    (test.alone.answer, test.with_next, test.may_be_earlier) = (Some(answer), None, false);
    Ok(true)
}

/// One that cannot finish the case must be right on its first tests, and on the failing one.
fn slow_brute_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let count = SAMPLES.min(series.count() - 1);
    let input = series.split.up_to(count, series.memo)?;
    let Some(first) = series.memo.programs.brute(&input)? else { return Ok(false) };
    Ok(!is_monotonous(&first)
        && reference.accepts_first(count, &first, series)?
        && brute_agrees(series, reference, test)?
        && brute_separates(series, reference, test)?)
}

/// A half-typed brute force that prints the same line for everything would be as right.
fn is_monotonous(output: &str) -> bool {
    let first = words::lines(output).next();
    words::lines(output).all(|line| Some(line) == first)
}

/// Whether it passes the case that would be saved.
fn brute_agrees(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let saved = test.reproducer();
    match (series.memo.programs.brute(&saved.input)?, &saved.answer) {
        (Some(output), Some(answer)) => {
            reference.accepts(&saved.input, &output, answer, series.memo)
        }
        _ => Ok(false),
    }
}

fn brute_separates(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let mut solved = Solved::new();
    for near in around(test) {
        let input = series.input_of(&[near])?;
        let Some(output) = series.memo.programs.brute(&input)? else { return Ok(false) };
        solved.push((near, output));
    }
    let (input, joined) = there_and_back(series, &solved)?;
    let Some(output) = series.memo.programs.brute(&input)? else { return Ok(false) };
    reference.accepts(&input, &joined, &output, series.memo)
}

/// The checker is given each output as its own answer, so that it has only the input to go by. One
/// that merely compares then accepts a test's output for any other test, and proves nothing.
pub fn checker_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let is_valid = |series: &mut Series, input: &str, output: &str| {
        series.memo.programs.checker_accepts(input, output, output)
    };
    let mut solved = Solved::new();
    for near in around(test) {
        let input = series.input_of(&[near])?;
        let cut = if near == test.index { test.alone.answer.clone() } else { None };
        let even = reference.even_part(near).map(|part| series.moved(&part, near, 1));
        let printed = series.memo.solve(&input)?.output.clone();
        for output in cut.into_iter().chain(even).chain([printed]) {
            if is_valid(series, &input, &output)? {
                solved.push((near, output));
                break;
            }
        }
    }
    let mut reads_the_input = false;
    for ((_, output), (next, _)) in solved.iter().zip(solved.iter().skip(1)) {
        let input = series.input_of(&[*next])?;
        reads_the_input = reads_the_input || !is_valid(series, &input, output)?;
    }
    let saved = test.reproducer();
    let (input, joined) = there_and_back(series, &solved)?;
    Ok(reads_the_input
        && is_valid(series, &input, &joined)?
        && saved
            .answer
            .as_ref()
            .map_or(Ok(true), |answer| is_valid(series, &saved.input, answer))?)
}

/// The first tests, and the failing one with its neighbours.
fn around(test: &FailingTest) -> Vec<usize> {
    let is_wanted = |&other: &usize| other <= 2 || other.abs_diff(test.index) <= 2;
    (1..=test.count.min(test.index + 2)).filter(is_wanted).collect()
}

/// An input of these tests and then the same from last to first, and their outputs in that order.
fn there_and_back(series: &mut Series, solved: &Solved) -> Result<(String, String), Stop> {
    let (mut tests, mut joined) = (Vec::new(), String::new());
    for (test, output) in solved.iter().chain(solved.iter().rev()) {
        tests.push(*test);
        joined += &series.moved(output, 1, tests.len());
        if !joined.is_empty() && !joined.ends_with('\n') {
            joined.push('\n');
        }
    }
    Ok((series.input_of(&tests)?, joined))
}
