//! Decides whether the parts of an input are known to be separate tests.
//!
//! The solution cannot prove that, since its bug may be that it treats each line alone. It can only
//! disprove it, which [`super::samples`] checks.

use rustc_hash::FxHashMap;

use super::failure::{FailedCase, FailingTest};
use super::programs::{Stop, claim_only_if};
use super::reference::Reference;
use super::series::Series;
use super::words::{self, same_words};
use super::{shape, witness};

/// Whether there could be any evidence, so that a search is worth its runs.
pub fn is_possible(case: &FailedCase, lines: usize, count: usize) -> bool {
    let has_witness = case.has_brute || case.rules.is_none();
    let has_tests_of_several_lines = lines > count;
    case.is_multi_test || has_witness || has_tests_of_several_lines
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
    claim_only_if(
        reference.has_checker() || equal_parts_agree(series, reference, &parts, &answers),
    )?;
    if case.is_multi_test {
        return Ok(());
    }
    if shape::shows_tests(&texts, series.count()) && !hints_at_one_test(series, &answers)? {
        return Ok(());
    }
    claim_only_if(reference.has_checker() && witness::checker_confirms(series, reference, test)?)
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
    if is_reordering(&lines, answers) {
        return Ok(true);
    }
    let is_right = |index: usize| same_words(lines[index], &answers[index]);
    let is_only_first_right = count > 2 && is_right(0) && !(1..count).any(is_right);
    if !is_only_first_right {
        return Ok(false);
    }
    // If the second prints something else alone, the fault is state that is carried over.
    Ok(series.output_alone(2)?.is_some_and(|alone| same_words(&alone, lines[1])))
}

/// Whether the `lines` are the `answers` in some order, and too varied for that to be chance, as it
/// may be with `YES` and `NO`.
fn is_reordering(lines: &[&str], answers: &[String]) -> bool {
    let mut printed = lines.to_vec();
    let mut expected = Vec::from_iter(answers.iter().map(|answer| answer.trim_ascii()));
    printed.sort_unstable();
    expected.sort_unstable();
    if printed != expected {
        return false;
    }
    printed.dedup();
    printed.len() > 2
}
