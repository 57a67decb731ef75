//! Binary search where each question is a run of a program.

use std::ops::RangeInclusive;

/// The least number for which `holds`. It must hold for all greater ones, and is taken to hold for
/// the last. The steps double outwards from `guess`, so a good guess takes two questions.
pub fn first_true<E>(
    range: RangeInclusive<usize>,
    guess: usize,
    mut holds: impl FnMut(usize) -> Result<bool, E>,
) -> Result<usize, E> {
    let (mut low, mut high) = range.into_inner();
    let (mut next, mut step) = (guess, 1_usize);
    let (mut has_held, mut has_failed) = (false, false);
    while low < high {
        let is_bracketed = has_held && has_failed;
        let asked = if is_bracketed { low.midpoint(high) } else { next.clamp(low, high - 1) };
        if holds(asked)? {
            high = asked;
            next = asked.saturating_sub(step);
            has_held = true;
        } else {
            low = asked + 1;
            next = asked.saturating_add(step);
            has_failed = true;
        }
        step = step.saturating_mul(2);
    }
    Ok(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_threshold_from_any_guess() {
        for (threshold, guess) in (3..=40).flat_map(|it| (0..45).map(move |guess| (it, guess))) {
            let mut questions = 0;
            let found = first_true::<()>(3..=40, guess, |number| {
                questions += 1;
                Ok(number >= threshold)
            });
            assert_eq!(found, Ok(threshold));
            assert!(questions <= if guess == threshold { 2 } else { 11 }, "{threshold} {guess}");
        }
    }
}
