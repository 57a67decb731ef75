//! Runs the solution on the user's generator's inputs, of growing size, until it fails.

use std::sync::Mutex;
use std::time::Duration;

use super::harness::{Harness, RunSeries};
use super::obstacle::Obstacle;
use super::recipe::Recipe;
use super::trial::Trial;
use crate::base::lock::locked;
use crate::judge::{Activity, Pool, Progress};

/// The default largest size when answers are checked. Small inputs show most wrong answers.
const SIZE_FOR_ANSWERS: u64 = 100;
/// The default largest size when only crashes and slowness can show.
const SIZE_FOR_CRASHES: u64 = 100_000;
/// Sizes stop growing once the brute force takes this much longer than its quickest run.
const SLOW_BRUTE_FORCE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Copy)]
pub struct SearchOptions {
    pub runs: usize,
    /// The seed of the first run. Each further run takes the next.
    pub seed: u64,
    /// The size of the last run.
    pub size: Option<u64>,
    /// An overflow is a failure, even where the answer is right.
    pub checks_overflow: bool,
}

pub enum SearchResult {
    /// Runs count from 1.
    Failure { run: usize, trial: Box<Trial> },
    /// The harness has the tally of what has passed.
    NoFailure { runs: usize, largest_size: u64 },
}

/// What the runs that passed have shown of the sizes.
struct Stats {
    largest_size: u64,
    quickest_brute: Duration,
    /// The size at which the brute force is still quick, once it has been slow.
    ceiling: Option<u64>,
}

impl Stats {
    fn add(&mut self, trial: Trial) {
        let Some(size) = trial.recipe.size() else { return };
        self.largest_size = self.largest_size.max(size);
        self.quickest_brute = self.quickest_brute.min(trial.brute_time);
        if trial.brute_time > self.quickest_brute + SLOW_BRUTE_FORCE {
            let lower = (size - size.div_ceil(10)).max(1);
            self.ceiling = Some(self.ceiling.map_or(lower, |ceiling| ceiling.min(lower)));
        }
    }
}

pub fn find_failure(
    harness: &Harness,
    options: SearchOptions,
    pool: &mut Pool,
) -> Result<SearchResult, Obstacle> {
    let sink = harness.bench.sink;
    let SearchOptions { runs, seed, size, .. } = options;
    let last_size = size.unwrap_or(if harness.can_check_answers() {
        SIZE_FOR_ANSWERS
    } else {
        SIZE_FOR_CRASHES
    });
    let stats = Mutex::new(Stats { largest_size: 0, quickest_brute: Duration::MAX, ceiling: None });
    let stats = || locked(&stats);
    let recipes = |run: usize| {
        sink.progress(Progress { activity: Activity::Searching, done: run, total: runs });
        // A size that was asked for is reached, however slow that is.
        let ceiling = stats().ceiling.filter(|_| size.is_none()).unwrap_or(last_size);
        let size = size_of(run, runs, last_size).min(ceiling);
        Some(Recipe::own(seed.wrapping_add(run as u64), size))
    };
    let series =
        RunSeries { recipes: &recipes, smaller_than: None, on_pass: &|it| stats().add(it) };
    if let Some((run, trial)) = harness.first_failure(pool, 0..runs, &series)? {
        return Ok(SearchResult::Failure { run: run + 1, trial: Box::new(trial) });
    }
    let Stats { largest_size, ceiling, .. } = *stats();
    if ceiling.is_some() && size.is_none() && largest_size < last_size {
        sink.warn(format!(
            "the brute force got slow, so sizes stopped at {largest_size}; --size goes on"
        ));
    }
    if runs > 1 && harness.inputs_passed() == 1 {
        sink.warn("every input was the same; a generator is run as `gen <seed> <size>`".to_owned());
    }
    Ok(SearchResult::NoFailure { runs, largest_size })
}

/// Sizes grow by a steady ratio from 1 to `last`, so that small ones get most of the runs.
fn size_of(run: usize, runs: usize, last: u64) -> u64 {
    if run + 1 == runs {
        return last;
    }
    ((last as f64).powf(run as f64 / (runs - 1) as f64).round() as u64).min(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_rise_from_one_to_the_last() {
        let sizes = |runs, last| Vec::from_iter((0..runs).map(|run| size_of(run, runs, last)));
        assert_eq!(sizes(5, 100), [1, 3, 10, 32, 100]);
        assert_eq!(sizes(1, 100), [100]);
        assert_eq!(sizes(2, u64::MAX), [1, u64::MAX]);
        assert!(sizes(1000, 100).windows(2).all(|pair| pair[1] - pair[0] <= 1));
    }
}
