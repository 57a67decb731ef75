//! Decides whether the parts of an input are known to be separate tests.
//!
//! The solution cannot show that: to treat each line alone may be its very bug. It can only refute
//! it, which [`super::samples`] sees to.

use rustc_hash::FxHashMap;

use super::reference::Reference;
use super::series::Series;
use super::words::{self, same_words};
use super::{FailedCase, FailingTest, Stop, expect, shape, witness};

/// Whether there could be any evidence, so that a search is worth its runs.
pub fn is_possible(case: &FailedCase, lines: usize, count: usize) -> bool {
    case.is_multi_test || case.has_brute || case.rules.is_none() || lines > count
}

/// Ends the search with no claim unless the brute force, the settings, the input's shape or the
/// checker stands behind `test`. The brute force may add its answer.
pub fn require(
    case: &FailedCase,
    series: &mut Series,
    reference: &Reference,
    test: &mut FailingTest,
) -> Result<(), Stop> {
    if case.has_brute && witness::brute_confirms(series, reference, test)? {
        return Ok(());
    }
    let parts = series.split.known_parts();
    let answers = Vec::from_iter(parts.iter().map_while(|&(test, _)| reference.even_part(test)));
    let texts = Vec::from_iter(parts.iter().map(|&(_, text)| text));
    // Where several answers are right, one test may well have two.
    expect(reference.has_checker() || equal_parts_agree(series, reference, &parts, &answers))?;
    if case.is_multi_test
        || shape::shows_tests(&texts, series.count()) && !hints_at_one_test(series, &answers)?
    {
        return Ok(());
    }
    expect(reference.has_checker() && witness::checker_confirms(series, reference, test)?)
}

/// A test has the same answer wherever it stands.
fn equal_parts_agree(
    series: &Series,
    reference: &Reference,
    parts: &[(usize, &str)],
    answers: &[String],
) -> bool {
    let mut seen = FxHashMap::default();
    parts.iter().zip(answers).all(|(&(test, text), answer)| {
        let answer = series.moved(answer, test, 1);
        let first = seen.entry(text.trim_ascii()).or_insert_with(|| answer.clone());
        *first == answer || reference.is_same(first, &answer)
    })
}

/// A list of lists has the shape of tests too. Their `answers` give it away where the solution
/// prints them in another order, as one that fails to sort does, or gets only the first one right,
/// as one that keeps no running total does.
fn hints_at_one_test(series: &mut Series, answers: &[String]) -> Result<bool, Stop> {
    let (count, whole) = (series.count(), series.solve_first(series.count())?);
    if answers.len() < count || whole.crash.is_some() {
        return Ok(false);
    }
    let lines = Vec::from_iter(words::lines(&whole.output));
    if lines.len() != count {
        return Ok(false);
    }
    let mut in_place = lines.iter().zip(answers).map(|(line, answer)| same_words(line, answer));
    let is_only_first_right = count > 2 && in_place.next() == Some(true) && !in_place.any(|it| it);
    let mut printed = lines.clone();
    let mut expected = Vec::from_iter(answers.iter().map(|answer| answer.trim_ascii()));
    printed.sort_unstable();
    expected.sort_unstable();
    let is_permuted = printed == expected;
    // Two of `YES` and `NO` change places by chance.
    printed.dedup();
    Ok(is_permuted && printed.len() > 2
        || is_only_first_right
            && series.output_alone(2)?.is_some_and(|it| same_words(&it, lines[1])))
}
