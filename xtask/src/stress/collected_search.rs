//! Runs the solution on a collection's inputs: until it fails, and then on the shorter ones.

use std::time::Instant;

use super::collected::Order;
use super::events::StressEvent;
use super::harness::Harness;
use super::obstacle::Obstacle;
use super::series::RunSeries;
use super::shrink;
use super::trial::Trial;
use crate::judge::{Activity, Pool, Progress};
use crate::workspace::collection::Collected;

/// How many seeds each generator gets to find a shorter input. A longer one costs only its making.
const SEEDS_FOR_SHORTER: usize = 250;

/// The first run of `order` that fails, counted from 1.
pub fn find_failure(
    harness: &Harness,
    order: &Order,
    pool: &mut Pool,
) -> Result<Option<(usize, Trial)>, Obstacle> {
    let total = order.runs();
    let recipes = |run| {
        harness.bench.sink.progress(Progress { activity: Activity::Searching, done: run, total });
        order.recipe(run)
    };
    let series = RunSeries { recipes: &recipes, smaller_than: None };
    Ok(harness.first_failure(pool, 0..total, &series)?.map(|(run, trial)| (run + 1, trial)))
}

/// The shortest failing input that is found, over all generators and from `first_seed` on.
pub fn shortest(
    harness: &Harness,
    (contents, first_seed): (&Collected, u64),
    mut best: Trial,
    pool: &mut Pool,
) -> Trial {
    let (sink, activity) = (harness.bench.sink, Activity::Shrinking);
    sink.progress(activity);
    let order = Order::new(contents, first_seed, SEEDS_FOR_SHORTER * contents.generators.len());
    let deadline = Instant::now() + shrink::time_limit(sink);
    let recipes = |run| order.recipe(run).filter(|_| Instant::now() < deadline);
    let mut next = 0;
    loop {
        let series = RunSeries { recipes: &recipes, smaller_than: Some(&best) };
        match harness.first_failure(pool, next..order.runs(), &series) {
            Ok(Some((run, shorter))) => {
                sink.tell(shorter.as_failing());
                (next, best) = (run + 1, shorter);
            }
            Ok(None) => return best,
            Err(obstacle) => {
                sink.tell(StressEvent::Interrupted { activity, obstacle: &obstacle });
                return best;
            }
        }
    }
}
