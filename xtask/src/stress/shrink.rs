//! Asks the generator for ever smaller inputs that still fail.
//!
//! Only the generator knows what a valid input is, so an input is never edited. A generator with a
//! tape has its draws altered, and any other is given smaller sizes and other seeds.

use std::time::{Duration, Instant};

use super::events::{StressEvent, StressSink};
use super::harness::Harness;
use super::obstacle::Obstacle;
use super::recipe::Recipe;
use super::series::RunSeries;
use super::shrink_draws;
use super::trial::Trial;
use crate::base::settings::Time;
use crate::judge::{Activity, Pool};

/// No further run begins after this long, unless `LADLE_SHRINK_TIME` gives another time. Each
/// failure that is a timeout takes seconds.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// How many seeds a size gets before it is taken to be too small.
const SEEDS: usize = 32;
/// How many seeds the smallest sizes get in the end.
const FINAL_SEEDS: usize = 160;

/// The failing trial with the shortest input that can be found.
pub fn shrink(harness: &Harness, failed: Trial, pool: &mut Pool) -> Trial {
    let (sink, activity) = (harness.bench.sink, Activity::Shrinking);
    sink.tell(failed.as_failing());
    sink.progress(activity);
    let deadline = Instant::now() + time_limit(sink);
    let mut shrinker = Shrinker { harness, pool, deadline, best: failed };
    let ended = match shrinker.best.tape.clone() {
        Some(tape) => {
            shrink_draws::shrink(harness, shrinker.pool, (&mut shrinker.best, tape), deadline)
        }
        None => shrinker.run(),
    };
    if let Err(obstacle) = &ended {
        sink.tell(StressEvent::Interrupted { activity, obstacle });
    }
    shrinker.best
}

pub fn time_limit(sink: StressSink) -> Duration {
    match std::env::var("LADLE_SHRINK_TIME").map(|stated| stated.parse()) {
        Ok(Ok(Time(stated))) => return stated,
        Ok(Err(wanted)) => sink.warn(format!("LADLE_SHRINK_TIME is not used; give {wanted}")),
        Err(_) => {}
    }
    TIME_LIMIT
}

struct Shrinker<'s> {
    harness: &'s Harness<'s>,
    pool: &'s mut Pool,
    deadline: Instant,
    best: Trial,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<(), Obstacle> {
        // Bisects between `floor`, a size at which nothing failed, and the size of the best so far.
        let mut floor = 0;
        while let Some(size) = self.best.recipe.size()
            && floor + 1 < size
        {
            let middle = floor + (size - floor) / 2;
            if !self.improve(SEEDS, |_| middle)? {
                floor = middle;
            }
        }
        // Near the threshold failures are rare, and inputs of one size differ in length.
        while let Some(size) = self.best.recipe.size()
            && self.improve(FINAL_SEEDS, |run| size.saturating_sub(run % 4).max(1))?
        {}
        Ok(())
    }

    /// Tries fresh seeds until one gives a shorter input that fails.
    fn improve(
        &mut self,
        seeds: usize,
        size: impl Fn(u64) -> u64 + Sync,
    ) -> Result<bool, Obstacle> {
        let (after, deadline) = (self.best.recipe.seed().unwrap_or_default(), self.deadline);
        let recipes = |run: usize| {
            let recipe = Recipe::own(after.wrapping_add(run as u64), size(run as u64));
            (Instant::now() < deadline).then_some(recipe)
        };
        let series = RunSeries { recipes: &recipes, smaller_than: Some(&self.best) };
        let found = self.harness.first_failure(self.pool, 0..seeds, &series)?;
        let Some((_, smaller)) = found else { return Ok(false) };
        self.harness.bench.sink.tell(smaller.as_failing());
        self.best = smaller;
        Ok(true)
    }
}
