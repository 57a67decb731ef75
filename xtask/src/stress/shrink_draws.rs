//! Runs the candidates of `draws::shrink`, and keeps the simplest input that fails.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_128;

use super::draws::{self, Candidate, Tape};
use super::harness::Harness;
use super::input::Input;
use super::obstacle::Obstacle;
use super::recipe::{Alteration, GeneratorArgs, Recipe};
use super::series::Series;
use super::trial::Trial;
use crate::base::lock::locked;
use crate::judge::Pool;

/// Replaces `best`, whose generator drew `tape`, by each simpler input that fails.
pub fn shrink(
    harness: &Harness,
    pool: &mut Pool,
    (best, tape): (&mut Trial, Arc<Tape>),
    deadline: Instant,
) -> Result<(), Obstacle> {
    let (alteration, tried) = (Alteration::Shrunk(Arc::new(best.recipe.clone())), HashSet::new());
    let mut shrinking = Shrinking { harness, pool, deadline, alteration, best, tape, tried };
    let mut stopped = Ok(());
    draws::shrink(Tape::clone(&shrinking.tape), &mut |candidates| {
        stopped.as_ref().ok()?;
        shrinking.first_that_fails(candidates).map_err(|obstacle| stopped = Err(obstacle)).ok()?
    });
    stopped
}

struct Shrinking<'s> {
    harness: &'s Harness<'s>,
    pool: &'s mut Pool,
    deadline: Instant,
    alteration: Alteration,
    best: &'s mut Trial,
    tape: Arc<Tape>,
    /// The hashes of the tapes that have led nowhere.
    tried: HashSet<u128>,
}

impl Shrinking<'_> {
    fn first_that_fails(
        &mut self,
        candidates: &[Candidate],
    ) -> Result<Option<(usize, Tape)>, Obstacle> {
        let Shrinking { deadline, ref alteration, ref tape, ref tried, .. } = *self;
        let (length, begun) = (Length::of(&self.best.input), Mutex::default());
        let series = Candidates { candidates, alteration, length, tape, deadline, tried, begun };
        let found = self.harness.first_failure(self.pool, 0..candidates.len(), &series)?;
        // Those after the first that fails may have failed too.
        let end = found.as_ref().map_or(candidates.len(), |(position, _)| *position);
        let begun = std::mem::take(&mut *locked(&series.begun));
        self.tried.extend(begun.into_iter().filter(|&(position, _)| position < end).map(|it| it.1));

        let Some((position, simpler)) = found else { return Ok(None) };
        let Some(tape) = simpler.tape.clone() else { return Ok(None) };
        if simpler.input != self.best.input {
            if Length::of(&simpler.input) < length {
                self.harness.bench.sink.tell(simpler.as_failing());
            }
            *self.best = simpler;
        }
        self.tape = tape;
        Ok(Some((position, Tape::clone(&self.tape))))
    }
}

/// Fewer words count for more than fewer bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    words: usize,
    bytes: usize,
}

impl Length {
    fn of(input: &[u8]) -> Self {
        let words = input.split(|byte| byte.is_ascii_whitespace() || *byte == b',');
        Length { words: words.filter(|word| !word.is_empty()).count(), bytes: input.len() }
    }
}

struct Candidates<'c> {
    candidates: &'c [Candidate<'c>],
    alteration: &'c Alteration,
    /// Of the best so far.
    length: Length,
    tape: &'c Tape,
    deadline: Instant,
    tried: &'c HashSet<u128>,
    begun: Mutex<Vec<(usize, u128)>>,
}

impl Series for Candidates<'_> {
    fn recipes(&self, run: usize) -> Option<Vec<Recipe>> {
        if Instant::now() >= self.deadline {
            return None;
        }
        let Some(tape) = self.candidates[run]() else { return Some(Vec::new()) };
        let (arguments, plan) = (GeneratorArgs { seed: tape.seed, size: tape.size }, tape.plan());
        let hash = xxh3_128(format!("{arguments}\n{}", plan.text()).as_bytes());
        locked(&self.begun).push((run, hash));
        let recipe = Recipe::Altered(arguments, Arc::new(plan), self.alteration.clone());
        Some(Vec::from_iter(Some(recipe).filter(|_| !self.tried.contains(&hash))))
    }

    fn needs_tapes(&self) -> bool {
        true
    }

    fn is_wanted(&self, input: &Input) -> bool {
        let Some(tape) = &input.tape else { return false };
        let order = Length::of(&input.bytes).cmp(&self.length);
        order.is_lt() || order.is_eq() && tape.is_simpler_than(self.tape)
    }

    /// An input that is invalid, or that gets no answer, is just no better.
    fn pardon(&self, obstacle: Obstacle) -> Result<(), Obstacle> {
        if matches!(obstacle, Obstacle::OnInput(_)) { Ok(()) } else { Err(obstacle) }
    }
}
