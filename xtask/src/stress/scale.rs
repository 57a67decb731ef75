//! Times the solution on the generator's largest inputs of each size. No answer is checked.

use std::time::{Duration, Instant};

use anyhow::Context;

use super::bench::{Bench, Purpose};
use super::events::{Row, Scaling, StressEvent};
use super::extremes::Extremes;
use super::growth::Growth;
use super::obstacle::Obstacle;
use super::recipe::{GeneratorArgs, Recipe};
use super::slowest_shape::{Design, ShapeSearch};
use super::subject::Subject;
use super::timing::Timed;
use crate::base::{cache, sort};
use crate::judge::report::Hint;
use crate::judge::{Activity, CaseReport, Pool, Progress, Verdict};
use crate::run::Runner;

/// The sizes are the last one divided by these.
const DIVISORS: [u64; 8] = [4096, 512, 64, 16, 8, 4, 2, 1];
/// Shapes are compared at the last size, and first at that divided by this, where all are quick.
const DIVISOR_FOR_SHAPES: u64 = 16;
/// A generator's lengths are found at the first of these sizes that it can print. They are not
/// round, so that no range of values ends there too.
const TRIAL_SIZES: [u64; 2] = [97, 17];

/// A generator whose draws cannot be altered picks its lengths at random up to the size, so each
/// size gets several seeds.
const SEEDS: u64 = 48;
const GENERATING_TIME: Duration = Duration::from_millis(500);
/// How many of the longest inputs are run.
const RUNS: usize = 3;

/// A rise of less than this, in milliseconds and in KiB, shows no growth.
const TIME_NOISE: f64 = 2.0;
const MEMORY_NOISE: f64 = 512.0;

#[derive(Clone, Copy)]
pub struct ScaleOptions {
    /// The first seed, and the last size.
    pub last: GeneratorArgs,
    pub alters_draws: bool,
}

/// Gives the verdict on the last size that ran. One run is made at a time, so that none slows
/// another.
pub fn scale(
    subject: Subject,
    options: ScaleOptions,
    pool: &mut Pool,
) -> Result<Verdict, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    let bench = &Bench::build(subject, Purpose::Timing, pool)?;
    let (sink, limits, last) = (subject.sink, bench.referee.solution.limits, options.last);
    let mut sizes = DIVISORS.map(|divisor| (last.size / divisor).max(1)).to_vec();
    sizes.dedup();
    sink.tell(StressEvent::Sizes(&sizes));

    let runner = pool.alone()?;
    let mut small = TRIAL_SIZES.iter().filter(|_| options.alters_draws);
    let extremes = small.find_map(|&size| {
        let size = size.min(last.size.max(TRIAL_SIZES[1]));
        Extremes::of(&bench.generators, runner, GeneratorArgs { size, ..last })
    });
    let mut search = extremes.map(|extremes| ShapeSearch::new(bench, extremes, last.seed));
    let mut known = match &mut search {
        Some(search) => find_slowest_shape(bench, search, pool, &sizes)?,
        None => Vec::new(),
    };

    let (mut rows, mut input, mut first_alike) = (Vec::new(), Vec::new(), 0);
    for (done, &size) in sizes.iter().enumerate() {
        let runner = pool.alone()?;
        let timed = match (&mut search, known.iter().position(|it| it.row.size == size)) {
            (_, Some(place)) => known.swap_remove(place),
            (Some(search), None) => search.time_slowest(runner, size)?,
            (None, None) => {
                sink.progress(Progress { activity: Activity::Timing, done, total: sizes.len() });
                slowest_of_seeds(bench, runner, GeneratorArgs { size, ..last })?
            }
        };
        sink.tell(StressEvent::Row(&timed.row));
        let has_failed = timed.has_failed();
        if timed.input != input {
            first_alike = done;
        }
        rows.push(timed.row);
        input = timed.input;
        if has_failed {
            break;
        }
    }

    let Row { recipe, report: last_report, .. } = rows.last_mut().context("nothing ran")?;
    last_report.case.input = bench.keep_input(&input)?;
    let verdict = last_report.verdict;
    if verdict.is_failure() {
        let may_be_invalid = bench.validation.may_be_invalid(recipe);
        last_report.hints.extend(may_be_invalid.then_some(Hint::MayBeInvalidInput));
        bench.explain(pool, last_report);
    }
    let same_from = (first_alike + 1 < rows.len()).then(|| rows[first_alike].size);
    let growing = if same_from.is_some() { &rows[..first_alike] } else { &rows[..] };
    let time_growth = growth(growing, |report| report.cpu_ms, TIME_NOISE);
    let memory_growth = growth(growing, |report| report.peak_kib as f64, MEMORY_NOISE);
    let (last_size, shapes) = (last.size, search.map(|search| search.count));
    let scaling =
        Scaling { rows, limits, last_size, time_growth, memory_growth, same_from, shapes };
    sink.tell(StressEvent::Scaled(&scaling));
    Ok(verdict)
}

fn growth(rows: &[Row], figure: fn(&CaseReport) -> f64, noise: f64) -> Option<Growth> {
    let passed = rows.iter().filter(|row| !row.report.verdict.is_failure());
    let points = passed.map(|row| (row.size as f64, figure(&row.report)));
    Growth::of(&Vec::from_iter(points), noise)
}

/// Goes up the sizes until a shape fails. Gives the runs that it has made of the slowest shape.
fn find_slowest_shape(
    bench: &Bench,
    search: &mut ShapeSearch,
    pool: &mut Pool,
    sizes: &[u64],
) -> Result<Vec<Timed>, Obstacle> {
    let last = sizes[sizes.len() - 1];
    let mut runs: Vec<(Design, Timed)> = Vec::new();
    for (done, &size) in sizes.iter().enumerate() {
        bench.sink.progress(Progress { activity: Activity::Timing, done, total: sizes.len() });
        let timed = if size == last || size == last / DIVISOR_FOR_SHAPES {
            search.compare(pool.alone()?, size)?
        } else {
            search.time_slowest(pool.alone()?, size)?
        };
        let has_failed = timed.has_failed();
        runs.push((search.slowest().clone(), timed));
        if has_failed {
            break;
        }
    }
    let of_slowest = runs.into_iter().filter(|(design, _)| design == search.slowest());
    Ok(of_slowest.map(|(_, timed)| timed).collect())
}

/// Of the longest inputs that some seeds give: the first that fails, or else the slowest.
fn slowest_of_seeds(
    bench: &Bench,
    runner: &mut Runner,
    first: GeneratorArgs,
) -> Result<Timed, Obstacle> {
    let (mut inputs, began) = (Vec::new(), Instant::now());
    for offset in (0..SEEDS).take_while(|&it| it < RUNS as u64 || began.elapsed() < GENERATING_TIME)
    {
        let recipe = Recipe::own(first.seed.wrapping_add(offset), first.size);
        inputs.push((bench.generators.make(runner, &recipe)?.bytes, recipe));
        // Of two as long, the one that starts with the greater number is likely the harder.
        sort::by(&mut inputs, |(a, _), (b, _)| (b.len(), b).cmp(&(a.len(), a)));
        inputs.dedup_by(|(a, _), (b, _)| a == b);
        inputs.truncate(RUNS);
    }
    let mut runs = Vec::new();
    for (bytes, recipe) in inputs {
        let file = runner.file_with("generated", bytes)?;
        let input = bench.generators.stage(runner, &recipe, file, "the input")?;
        let timed = Timed::of(bench, runner, input)?;
        if timed.has_failed() {
            return Ok(timed);
        }
        runs.push(timed);
    }
    let peak_kib = runs.iter().map(|it| it.row.report.peak_kib).max().unwrap_or_default();
    let time = |timed: &Timed| timed.row.report.cpu_ms;
    let mut slowest =
        runs.into_iter().max_by(|a, b| time(a).total_cmp(&time(b))).context("nothing ran")?;
    slowest.row.report.peak_kib = peak_kib;
    Ok(slowest)
}
