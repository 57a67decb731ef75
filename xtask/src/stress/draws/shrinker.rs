//! Tries simpler tapes, the boldest changes first, until none fails.

use fastrand::Rng;

use super::structure::{Count, counts, length_draws};
use super::tape::{Candidate, Draw, DrawKind, Tape};
use super::{deletion, lowering};

/// Sequences are cut into this many parts, and into more only while that helps.
const PARTS: usize = 32;
/// In a tape with more values, they are not tried one by one.
const FEW_VALUES: usize = 120;
/// How many shorter tapes with other values are tried, when nothing else helps.
const FRESH_TRIES: usize = 240;

/// Runs candidates in their order, up to the first whose input is simpler than any so far and
/// still fails. Gives its position, and what the generator really drew for it.
pub type FirstThatFails<'f> = &'f mut dyn FnMut(&[Candidate]) -> Option<(usize, Tape)>;

type Pass<'p> = &'p dyn for<'t> Fn(&'t Tape, &'t [Count]) -> Vec<Candidate<'t>>;

/// The caller keeps the result, as it is the last that `first_that_fails` has given.
pub fn shrink(best: Tape, first_that_fails: FirstThatFails) {
    let mut shrinker = Shrinker { best, first_that_fails };
    while shrinker.round() || shrinker.is_small() && shrinker.run(&with_other_values) {}
}

struct Shrinker<'s> {
    best: Tape,
    first_that_fails: FirstThatFails<'s>,
}

impl Shrinker<'_> {
    /// Whether it has found anything, like the other steps.
    fn round(&mut self) -> bool {
        let mut has_shrunk = self.in_parts(deletion::fitting);
        has_shrunk |= self.run(&|tape, _| lowering::compressions(tape));
        has_shrunk |= self.run(&|tape, counts| lowering::each_count(tape, counts));
        has_shrunk |= self.in_parts(|tape, _, parts| lowering::flattenings(tape, parts));
        if self.is_small() {
            has_shrunk |= self.in_parts(deletion::loose);
            has_shrunk |= self.run(&|tape, _| lowering::each_value(tape));
            has_shrunk |= self.run(&|tape, _| lowering::transfers(tape));
        }
        has_shrunk
    }

    fn is_small(&self) -> bool {
        self.best.value_count() <= FEW_VALUES
    }

    fn in_parts(
        &mut self,
        pass: for<'t> fn(&'t Tape, &'t [Count], usize) -> Vec<Candidate<'t>>,
    ) -> bool {
        let (mut parts, mut has_shrunk) = (1, false);
        loop {
            let has_helped = self.run(&|tape, counts| pass(tape, counts, parts));
            has_shrunk |= has_helped;
            parts *= 2;
            if parts > PARTS && !has_helped {
                return has_shrunk;
            }
        }
    }

    /// After a success it goes on from the same position, among the new tape's candidates.
    fn run(&mut self, pass: Pass) -> bool {
        let (mut position, mut has_shrunk) = (0, false);
        loop {
            let found = {
                let counts = counts(&self.best);
                let candidates = pass(&self.best, &counts);
                (self.first_that_fails)(candidates.get(position..).unwrap_or_default())
            };
            let Some((skipped, simpler)) = found else { return has_shrunk };
            (self.best, position, has_shrunk) = (simpler, position + skipped, true);
        }
    }
}

/// A shorter input may fail only with other values: a greedy choice that is wrong on these five
/// coins is also wrong on some three.
fn with_other_values<'t>(tape: &'t Tape, counts: &'t [Count]) -> Vec<Candidate<'t>> {
    let deletions =
        |parts| deletion::fitting(tape, counts, parts).into_iter().filter_map(|it| it());
    let parts = (0..=PARTS.ilog2()).map(|doublings| 1 << doublings);
    let shorter = std::sync::Arc::new(Vec::from_iter(parts.flat_map(deletions)));
    let tries = if shorter.is_empty() { 0 } else { FRESH_TRIES };
    let attempt = |number: usize| -> Candidate {
        let shorter = shorter.clone();
        Box::new(move || {
            let seed = tape.seed.wrapping_add(1 + number as u64);
            let rng = &mut Rng::with_seed(seed);
            Some(redrawn(Tape { seed, ..shorter[rng.usize(..shorter.len())].clone() }, rng))
        })
    };
    (0..tries).map(attempt).collect()
}

/// The same lengths, with some or all of the values left to chance, or near the simplest.
fn redrawn(mut tape: Tape, rng: &mut Rng) -> Tape {
    let reach = [None, Some(1), Some(2), Some(4), Some(9), Some(30)][rng.usize(..6)];
    let keeps_some = rng.bool();
    let is_length = length_draws(&tape);
    for (draw, _) in tape.draws.iter_mut().zip(is_length).filter(|(_, is_length)| !is_length) {
        let Draw { low, high, kind, .. } = *draw;
        if !matches!(kind, DrawKind::Number | DrawKind::List) {
            draw.values.clear();
            continue;
        }
        let near =
            |reach: i128| (draw.simplest() - reach).max(low)..=(draw.simplest() + reach).min(high);
        let range = reach.map_or(low..=high, near);
        for value in &mut draw.values {
            if !keeps_some || rng.bool() {
                *value = rng.i128(range.clone());
            }
        }
    }
    tape
}
