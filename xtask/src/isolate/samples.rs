//! Runs a few tests alone, to see whether the solution treats them as separate.
//!
//! `3`, and then three numbers to sort or to add up, looks just like three tests. What gives it
//! away is that a number alone prints something else than it does among the others.

use super::indexed_text::IndexedText;
use super::label::renumbered;
use super::programs::{Run, Stop, claim_only_if};
use super::reference::Reference;
use super::series::Series;
use super::words::{after, same_words, sorted_words, word_count};

/// How many tests are run at the start of the input, before the failing one, and after it.
pub const SAMPLES: usize = 8;

/// What the first tests print alone. For each, that must be right, or else be what it adds to the
/// output of the others. Those that crash as the case does are left out.
pub fn first(
    series: &mut Series,
    reference: &Reference,
    crash: Option<&String>,
) -> Result<Vec<String>, Stop> {
    let (mut tests, mut outputs, mut joined) = (Vec::new(), Vec::new(), String::new());
    for test in 1..=series.count().min(SAMPLES) {
        let alone = series.solve_only(&[test])?;
        if alone.crash.is_some() {
            claim_only_if(alone.crash.as_ref() == crash)?;
            continue;
        }
        tests.push(test);
        let has_number = renumbered(&alone.output, 1, 1).is_some();
        let is_silent = word_count(&alone.output) == 0;
        if series.is_numbered {
            claim_only_if(has_number || is_silent)?;
        }
        let output = series.moved(&alone.output, 1, tests.len());
        joined += &format!("{}\n", output.trim_ascii_end());
        let is_right = tests.len() == test && reference.accepts_first(test, &joined, series)?;
        if !is_right && tests.len() > 1 {
            claim_only_if(last_adds(series, &tests, &output)?)?;
        }
        outputs.push(output);
    }
    claim_only_if(!outputs.is_empty())?;
    Ok(outputs)
}

/// Whether the last of these tests prints `output` after the others.
fn last_adds(series: &mut Series, tests: &[usize], output: &str) -> Result<bool, Stop> {
    let (before, with) = (series.solve_only(&tests[..tests.len() - 1])?, series.solve_only(tests)?);
    let added = after(&with.output, &before.output);
    Ok(with.crash.is_none() && added.is_some_and(|added| same_words(added, output)))
}

/// The last tests before `index`, each with what it prints alone. That must be how `printed` ends.
pub fn before(
    series: &mut Series,
    index: usize,
    printed: Option<&str>,
) -> Result<Vec<(usize, String)>, Stop> {
    let mut samples = Vec::new();
    for test in index.saturating_sub(SAMPLES).max(1)..index {
        samples.push((test, series.output_alone(test)?.ok_or(Stop::NoClaim)?));
    }
    if let Some(mut printed) = printed.map(str::split_ascii_whitespace) {
        let words = samples.iter().flat_map(|(_, output)| output.split_ascii_whitespace());
        claim_only_if(words.rev().all(|word| printed.next_back() == Some(word)))?;
    }
    Ok(samples)
}

/// What the next tests after `index` print alone, up to the first that crashes.
pub fn following(series: &mut Series, index: usize) -> Result<Vec<String>, Stop> {
    let mut outputs = Vec::new();
    for test in index + 1..=series.count().min(index + SAMPLES) {
        match series.output_alone(test) {
            Ok(Some(output)) => outputs.push(output),
            Ok(None) | Err(Stop::NoClaim) => break,
            Err(stop) => return Err(stop),
        }
    }
    Ok(outputs)
}

/// Tests from all over the input must each print alone what the answer has for them, or else what
/// they print in the `whole` run. That rules out parts that depend on distant ones, such as a name
/// that is looked up among all before it.
pub fn spread(series: &mut Series, reference: &Reference, whole: &Run) -> Result<(), Stop> {
    let (Some(lines), Some(answer)) = (reference.lines_per_test, &reference.answer) else {
        return Ok(());
    };
    let (count, printed) = (series.count(), IndexedText::new(&whole.output));
    if !series.split.is_guessed || printed.line_count() != answer.line_count() {
        return Ok(());
    }
    for test in (1..=count).rev().step_by(count.div_ceil(2 * SAMPLES)) {
        let words =
            |text: &IndexedText| text.words_in((test - 1) * lines)..text.words_in(test * lines);
        let alone = series.output_alone(test)?.ok_or(Stop::NoClaim)?;
        claim_only_if(
            reference.matches(&alone, words(answer))
                || same_words(&alone, printed.slice(words(&printed))),
        )?;
    }
    Ok(())
}

/// The first `count` tests must print the same words when they come last to first.
pub fn reversed(series: &mut Series, count: usize) -> Result<(), Stop> {
    claim_only_if(series.split.is_guessed)?;
    let forwards = series.solve_first(count)?;
    let backwards = series.solve_only(&Vec::from_iter((1..=count).rev()))?;
    claim_only_if(sorted_words(&forwards.output) == sorted_words(&backwards.output))
}
