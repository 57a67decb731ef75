//! Runs the solution on the user's generator's inputs, of growing size, until it fails.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::draws::Shape;
use super::extremes::Extremes;
use super::harness::Harness;
use super::input::Input;
use super::obstacle::{Obstacle, Unjudged};
use super::recipe::{Alteration, GeneratorArgs, Recipe};
use super::series::Series;
use super::trial::Trial;
use crate::base::lock::locked;
use crate::base::text::counted;
use crate::judge::report::{Cause, HelperRole};
use crate::judge::{Activity, Pool, Progress};

/// The default largest size when answers are checked. Small inputs show most wrong answers.
const SIZE_FOR_ANSWERS: u64 = 100;
/// The default largest size when only crashes and slowness can show.
const SIZE_FOR_CRASHES: u64 = 100_000;
/// Sizes stop growing once the brute force takes this much longer than its quickest run.
const SLOW_BRUTE_FORCE: Duration = Duration::from_millis(200);
/// The size at which a generator's lengths are found. Even 2 to its power is soon printed.
const TRIAL_SIZE: u64 = 17;

#[derive(Debug, Clone, Copy)]
pub struct SearchOptions {
    pub runs: usize,
    /// The seed of the first run. Each further run takes the next.
    pub seed: u64,
    /// The size of the last run.
    pub size: Option<u64>,
    /// An overflow is a failure, even where the answer is right.
    pub checks_overflow: bool,
    /// Shapes are tried, and a failure is shrunk by its draws.
    pub alters_draws: bool,
}

pub enum SearchResult {
    /// Runs count from 1.
    Failure { run: usize, trial: Box<Trial> },
    /// The harness has the tally of what has passed.
    NoFailure { runs: usize, largest_size: u64 },
}

/// What the runs that have not failed have shown.
#[derive(Default)]
struct Stats {
    largest_size: u64,
    quickest_brute: Option<Duration>,
    /// The size at which the brute force is still quick, once it has been slow.
    ceiling: Option<u64>,
    /// A hurried size was too much for the brute force.
    has_hurried_too_far: bool,
    /// The shapes that have made the brute force slow, each with the size.
    slow_shapes: Vec<(Shape, u64)>,
    /// The shapes on which the generator has failed.
    not_generated: Vec<Recipe>,
    /// The first shape that is invalid, or has got no verdict.
    unjudged: Option<Box<Unjudged>>,
}

impl Stats {
    fn stay_below(&mut self, size: u64) {
        let lower = (size - size.div_ceil(10)).max(1);
        self.ceiling = Some(self.ceiling.map_or(lower, |ceiling| ceiling.min(lower)));
    }

    fn note_slow_shape(&mut self, recipe: &Recipe) {
        self.slow_shapes.extend(recipe.shape().zip(recipe.size()));
    }

    /// Whether such values have been slow at no greater a size, or mere lengths or edges have.
    fn is_too_slow(&self, shape: Shape, size: u64) -> bool {
        self.slow_shapes.iter().any(|&(slow, from)| {
            from <= size && (slow.values.is_none() || slow.values == shape.values)
        })
    }
}

struct GrowingSizes<'g> {
    harness: &'g Harness<'g>,
    options: SearchOptions,
    last_size: u64,
    extremes: Option<Extremes>,
    stats: Mutex<Stats>,
}

impl Series for GrowingSizes<'_> {
    fn recipes(&self, run: usize) -> Option<Vec<Recipe>> {
        let SearchOptions { runs, seed, size, .. } = self.options;
        let progress = Progress { activity: Activity::Searching, done: run, total: runs };
        self.harness.bench.sink.progress(progress);
        // A size that was asked for is reached, however slow that is.
        let stats = locked(&self.stats);
        let ceiling = stats.ceiling.filter(|_| size.is_none()).unwrap_or(self.last_size);
        let (seed, size) =
            (seed.wrapping_add(run as u64), size_of(run, runs, self.last_size).min(ceiling));
        let hurried = GeneratorArgs { seed, size: hurried_size_of(run).min(ceiling) };
        let may_hurry = self.extremes.is_some() && !stats.has_hurried_too_far;
        Some(vec![match may_hurry && run % 2 == 1 && hurried.size > size {
            true => Recipe::Altered(hurried, Arc::default(), Alteration::Hurried),
            false => Recipe::own(seed, size),
        }])
    }

    fn needs_tapes(&self) -> bool {
        self.options.alters_draws
    }

    fn is_wanted(&self, input: &Input) -> bool {
        let shaped = input.recipe.shape().zip(input.recipe.size());
        shaped.is_none_or(|(shape, size)| !locked(&self.stats).is_too_slow(shape, size))
    }

    fn sequels(&self, run: usize, input: &Input) -> Vec<Recipe> {
        let is_thorough = run > 0 && run + 1 == self.options.runs;
        self.extremes.as_ref().map_or(Vec::new(), |extremes| extremes.after(input, is_thorough))
    }

    fn passed(&self, Trial { recipe, brute_time, .. }: Trial) {
        let (mut stats, size) = (locked(&self.stats), recipe.size().unwrap_or_default());
        stats.largest_size = stats.largest_size.max(size);
        let quickest = stats.quickest_brute.map_or(brute_time, |it| it.min(brute_time));
        stats.quickest_brute = Some(quickest);
        if brute_time > quickest + SLOW_BRUTE_FORCE {
            match recipe.shape() {
                None => stats.stay_below(size),
                Some(_) => stats.note_slow_shape(&recipe),
            }
        }
    }

    /// What goes wrong on a shape does not keep the search from a failure on another input.
    fn pardon(&self, obstacle: Obstacle) -> Result<(), Obstacle> {
        let unjudged = match obstacle {
            Obstacle::OnInput(it) if it.recipe.is_hurried() && it.is_too_large() => {
                locked(&self.stats).has_hurried_too_far = true;
                return Ok(());
            }
            Obstacle::OnInput(unjudged) if unjudged.recipe.shape().is_some() => unjudged,
            other => return Err(other),
        };
        let mut stats = locked(&self.stats);
        match unjudged.cause.as_deref() {
            _ if unjudged.is_too_large() => stats.note_slow_shape(&unjudged.recipe),
            Some(Cause::HelperFailed(it)) if it.helper.role == HelperRole::Generator => {
                stats.not_generated.push(unjudged.recipe);
            }
            _ => stats.unjudged = stats.unjudged.take().or(Some(unjudged)),
        }
        Ok(())
    }
}

pub fn find_failure(
    harness: &Harness,
    options: SearchOptions,
    pool: &mut Pool,
) -> Result<SearchResult, Obstacle> {
    let SearchOptions { runs, seed, size, alters_draws, .. } = options;
    let last_size = size.unwrap_or(if harness.can_check_answers() {
        SIZE_FOR_ANSWERS
    } else {
        SIZE_FOR_CRASHES
    });
    // The generator may refuse a size above the one that it was written for.
    let mut small = [TRIAL_SIZE].into_iter().chain(Some(last_size).filter(|&it| it < TRIAL_SIZE));
    let (generators, runner) = (&harness.bench.generators, pool.alone()?);
    let try_size = |size| Extremes::of(generators, runner, GeneratorArgs { seed, size });
    let (extremes, stats) =
        (alters_draws.then(|| small.find_map(try_size)).flatten(), Mutex::default());
    let series = GrowingSizes { harness, options, last_size, extremes, stats };
    if let Some((run, trial)) = harness.first_failure(pool, 0..runs, &series)? {
        return Ok(SearchResult::Failure { run: run + 1, trial: Box::new(trial) });
    }

    let stats = std::mem::take(&mut *locked(&series.stats));
    let (sink, largest_size) = (harness.bench.sink, stats.largest_size);
    if let Some(unjudged) = stats.unjudged {
        return Err(Obstacle::OnInput(unjudged));
    }
    if stats.ceiling.is_some() && size.is_none() && largest_size < last_size {
        sink.warn(format!(
            "the brute force got slow, so sizes stopped at {largest_size}; --size goes on"
        ));
    } else if let Some((shape, size)) = stats.slow_shapes.first() {
        sink.warn(format!(
            "shapes that made the brute force slow were left out, such as {shape} from size {size} on"
        ));
    }
    if let Some(first) = stats.not_generated.first() {
        let shapes = counted(stats.not_generated.len(), "shape");
        sink.warn(format!(
            "the generator failed on {shapes}, which were left out, such as {first}"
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

/// Where a failure can be shrunk by its draws, every other run soon goes up to a size that shows most
/// bugs, and that even a brute force over all orders can take.
fn hurried_size_of(run: usize) -> u64 {
    (2 + run as u64 / 4).min(8)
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
