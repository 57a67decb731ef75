//! Asks the brute force or the checker whether the parts of an input are separate tests.
//!
//! They are if each keeps its answer among other neighbours. So a few are put in a row, and then
//! once more from last to first. Items to sort, to add up or to look up do not survive that.

use super::failure::FailingTest;
use super::programs::{Stop, claim_only_if};
use super::reference::Reference;
use super::samples::SAMPLES;
use super::series::Series;
use super::words::{self, sorted_words};

/// Tests, each with an output that is right for it alone.
type Solved = Vec<(usize, String)>;

/// Whether the brute force shows the parts to be tests; false if it cannot tell.
///
/// A brute force that gets the whole case right is trusted. It supplies the test's answer if that
/// is unknown, and the search ends with no claim if it disagrees.
pub fn brute_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &mut FailingTest,
) -> Result<bool, Stop> {
    let count = series.count();
    if reference.answer.is_none() {
        return Ok(false);
    }
    let Some(whole) = series.programs.brute(&series.split.first(count))? else {
        return slow_brute_confirms(series, reference, test);
    };
    if !reference.accepts_first(count, &whole, series)? {
        return Ok(false);
    }
    claim_only_if(brute_separates(series, reference, test)?)?;
    // The few parts that were tried may be commands that happen not to affect each other, so all
    // are run in reverse too.
    if series.split.is_guessed && !reference.has_checker() {
        let backwards = series.input_of(&Vec::from_iter((1..=count).rev()))?;
        let output = series.programs.brute(&backwards)?;
        claim_only_if(output.is_none_or(|it| sorted_words(&it) == sorted_words(&whole)))?;
    }
    if is_monotonous(&whole) {
        return Ok(false);
    }
    if test.alone.answer.is_some() {
        claim_only_if(brute_agrees(series, reference, test)?)?;
        return Ok(true);
    }
    let input = &test.alone.input;
    let answer = series.programs.brute(input)?.ok_or(Stop::NoClaim)?;
    let alone = series.programs.solve(input)?;
    let passes = alone.crash.is_none()
        && reference.accepts(input, &alone.output, &answer, series.programs)?;
    let was_found_to_pass = test.carried_over.is_some();
    claim_only_if(passes == was_found_to_pass)?;
    test.alone.answer = Some(answer);
    test.with_next = None;
    test.may_be_earlier = false;
    Ok(true)
}

/// A brute force that cannot finish the case must be right on its first tests, and on the failing
/// one.
fn slow_brute_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let count = SAMPLES.min(series.count() - 1);
    let input = series.split.up_to(count, series.programs)?;
    let Some(first) = series.programs.brute(&input)? else { return Ok(false) };
    Ok(!is_monotonous(&first)
        && reference.accepts_first(count, &first, series)?
        && brute_agrees(series, reference, test)?
        && brute_separates(series, reference, test)?)
}

/// Whether all lines are the same. An unfinished brute force that prints a constant gives such an
/// output too, so it proves nothing.
fn is_monotonous(output: &str) -> bool {
    let first = words::lines(output).next();
    words::lines(output).all(|line| Some(line) == first)
}

/// Whether the brute force passes the case that would be saved.
fn brute_agrees(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let saved = test.reproducer();
    match (series.programs.brute(&saved.input)?, &saved.answer) {
        (Some(output), Some(answer)) => {
            reference.accepts(&saved.input, &output, answer, series.programs)
        }
        _ => Ok(false),
    }
}

/// Whether the brute force answers each test near `test` among other neighbours as it does alone.
fn brute_separates(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let mut solved = Solved::new();
    for near in around(test) {
        let input = series.input_of(&[near])?;
        let Some(output) = series.programs.brute(&input)? else { return Ok(false) };
        solved.push((near, output));
    }
    let (input, joined) = there_and_back(series, &solved)?;
    let Some(output) = series.programs.brute(&input)? else { return Ok(false) };
    reference.accepts(&input, &joined, &output, series.programs)
}

/// Whether the checker shows the parts to be tests.
///
/// It is given each output as its own answer, so that it has only the input to go by. A checker
/// that merely compares then accepts one test's output for any other test, and proves nothing.
pub fn checker_confirms(
    series: &mut Series,
    reference: &Reference,
    test: &FailingTest,
) -> Result<bool, Stop> {
    let is_valid = |series: &mut Series, input: &str, output: &str| {
        series.programs.checker_accepts(input, output, output)
    };
    let mut solved = Solved::new();
    for near in around(test) {
        let input = series.input_of(&[near])?;
        let cut = if near == test.index { test.alone.answer.clone() } else { None };
        let even = reference.even_part(near).map(|part| series.moved(&part, near, 1));
        let printed = series.programs.solve(&input)?.output.clone();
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
    if !reads_the_input || !is_valid(series, &input, &joined)? {
        return Ok(false);
    }
    match &saved.answer {
        Some(answer) => is_valid(series, &saved.input, answer),
        None => Ok(true),
    }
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
