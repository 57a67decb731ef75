//! Times the solution on the generator's largest inputs of each size. No answer is checked.

use std::time::{Duration, Instant};

use anyhow::Context;

use super::bench::{Bench, Purpose, Subject};
use super::events::{Row, Scaling, StressEvent};
use super::growth::Growth;
use super::obstacle::{Obstacle, Unjudged};
use super::recipe::{GeneratorArgs, Recipe};
use crate::base::{cache, sort};
use crate::judge::report::Hint;
use crate::judge::{Activity, CaseReport, Pool, Progress, Referee, Verdict};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// The sizes are the last one divided by these.
const DIVISORS: [u64; 8] = [4096, 512, 64, 16, 8, 4, 2, 1];
/// A generator picks its lengths at random up to the size, so each size gets several seeds.
const SEEDS: u64 = 48;
const GENERATING_TIME: Duration = Duration::from_millis(500);
/// How many of the longest inputs are run.
const RUNS: usize = 3;

/// A rise of less than this, in milliseconds and in KiB, shows no growth.
const TIME_NOISE: f64 = 2.0;
const MEMORY_NOISE: f64 = 512.0;

/// Gives the verdict on the last size that ran. One run is made at a time, so that none slows
/// another.
pub fn scale(subject: Subject, last: GeneratorArgs, pool: &mut Pool) -> Result<Verdict, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    let bench = Bench::build(subject, Purpose::Timing, pool)?;
    let (sink, limits) = (subject.sink, bench.referee.solution.limits);
    let mut sizes = DIVISORS.map(|divisor| (last.size / divisor).max(1)).to_vec();
    sizes.dedup();
    sink.tell(StressEvent::Sizes(&sizes));

    let (mut rows, mut input) = (Vec::new(), Vec::new());
    for (done, &size) in sizes.iter().enumerate() {
        sink.progress(Progress { activity: Activity::Timing, done, total: sizes.len() });
        let runner = pool.alone()?;
        let inputs = longest_inputs(&bench, runner, GeneratorArgs { size, ..last })?;
        let row;
        (row, input) = slowest(&bench.referee, runner, size, inputs)?;
        sink.tell(StressEvent::Row(&row));
        let has_failed = row.report.verdict.is_failure();
        rows.push(row);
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
    let time_growth = growth(&rows, |report| report.cpu_ms, TIME_NOISE);
    let memory_growth = growth(&rows, |report| report.peak_kib as f64, MEMORY_NOISE);
    let last_size = last.size;
    let scaling = Scaling { rows, limits, last_size, time_growth, memory_growth };
    sink.tell(StressEvent::Scaled(&scaling));
    Ok(verdict)
}

fn growth(rows: &[Row], figure: fn(&CaseReport) -> f64, noise: f64) -> Option<Growth> {
    let passed = rows.iter().filter(|row| !row.report.verdict.is_failure());
    let points = passed.map(|row| (row.size as f64, figure(&row.report)));
    Growth::of(&Vec::from_iter(points), noise)
}

fn longest_inputs(
    bench: &Bench,
    runner: &mut Runner,
    first: GeneratorArgs,
) -> Result<Vec<(Recipe, Vec<u8>)>, Obstacle> {
    let (mut inputs, began) = (Vec::new(), Instant::now());
    for offset in (0..SEEDS).take_while(|&it| it < RUNS as u64 || began.elapsed() < GENERATING_TIME)
    {
        let recipe = Recipe::own(first.seed.wrapping_add(offset), first.size);
        let input = bench.generators.make(runner, &recipe)?;
        bench.validate(runner, &input)?;
        inputs.push((recipe, input.bytes));
        // Of two as long, the one that starts with the greater number is likely the harder.
        sort::by(&mut inputs, |(_, a), (_, b)| (b.len(), b).cmp(&(a.len(), a)));
        inputs.dedup_by(|(_, a), (_, b)| a == b);
        inputs.truncate(RUNS);
    }
    Ok(inputs)
}

/// The first of these that fails, or else the slowest.
fn slowest(
    referee: &Referee,
    runner: &mut Runner,
    size: u64,
    inputs: Vec<(Recipe, Vec<u8>)>,
) -> Result<(Row, Vec<u8>), Obstacle> {
    let (mut runs, mut peak_kib) = (Vec::new(), 0);
    for (recipe, input) in inputs {
        let path = runner.file_with("generated", &input)?;
        let report =
            referee.judge(runner, &Case { name: recipe.to_string(), input: path, answer: None });
        if report.verdict == Verdict::Failed {
            return Err(Unjudged::as_in(&recipe, report).into());
        }
        peak_kib = peak_kib.max(report.peak_kib);
        let row = Row { recipe, size, input_bytes: input.len(), report };
        if row.report.verdict.is_failure() {
            return Ok((row, input));
        }
        runs.push((row, input));
    }
    let slowest =
        runs.into_iter().max_by(|(a, _), (b, _)| a.report.cpu_ms.total_cmp(&b.report.cpu_ms));
    let (mut row, input) = slowest.context("nothing ran")?;
    row.report.peak_kib = peak_kib;
    Ok((row, input))
}
