//! Times the solution on the generator's largest inputs of each size. No answer is checked.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::generator::{Generator, GeneratorArgs};
use super::keep_slowest;
use crate::judge::{self, CaseReport, Pool, Progress, Referee, Verdict};
use crate::run::{Limits, Runner};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};
use crate::{cache, sort};

/// The sizes are the last one divided by these.
const DIVISORS: [u64; 8] = [4096, 512, 64, 16, 8, 4, 2, 1];
/// A generator picks its lengths at random up to the size, so each size gets several seeds.
const SEEDS: u64 = 48;
const GENERATING_TIME: Duration = Duration::from_millis(500);
/// How many of the longest inputs are run.
const RUNS: usize = 3;

pub struct Scaling {
    /// They end at the first that fails.
    pub rows: Vec<Row>,
    pub limits: Limits,
    /// A file in the cache that holds the last row's input.
    pub last_input: PathBuf,
    /// What `debug!` prints, where the last row failed.
    pub prints: String,
    pub warnings: Vec<String>,
}

/// The slowest run of one size, with the greatest memory of any.
pub struct Row {
    pub arguments: GeneratorArgs,
    pub input_bytes: usize,
    pub report: CaseReport,
}

pub fn scale(
    workspace: &Workspace,
    problem: &Problem,
    last: GeneratorArgs,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Scaling> {
    let _lease = cache::lease(&workspace.cache);
    let generator = Generator::find(problem, "--gen")?;
    progress(Progress::of("compiling"));
    let referee = Referee::for_timing(workspace, problem)?;
    let mut warnings = referee.ensure_judgeable()?;
    let generator = Generator::build(workspace, problem, generator)?;
    let mut sizes = DIVISORS.map(|divisor| (last.size / divisor).max(1)).to_vec();
    sizes.dedup();

    // One run at a time, so that none slows another.
    let (mut pool, mut rows, mut input) = (Pool::new(Some(1)), Vec::new(), Vec::new());
    for (done, &size) in sizes.iter().enumerate() {
        progress(Progress { activity: "timing", done, total: sizes.len() });
        let runner = pool.alone()?;
        let inputs = longest_inputs(&generator, &referee, runner, GeneratorArgs { size, ..last })?;
        let row;
        (row, input) = slowest(&referee, runner, inputs)?;
        let has_failed = row.report.verdict.is_failure();
        rows.push(row);
        if has_failed {
            break;
        }
    }
    if let Some(Row { arguments, report, .. }) = rows.iter().find(|row| row.report.is_late) {
        warnings.push(format!("{arguments}: {}", report.message));
    }
    let last_input = keep_slowest(workspace, problem, &input)?;
    let mut prints = String::new();
    if let Some(Row { report, .. }) = rows.last_mut().filter(|row| row.report.verdict.is_failure())
    {
        let case = Case { name: report.name.clone(), input: last_input.clone(), answer: None };
        prints = judge::explain_case(&referee, &mut pool, &case, report, &mut warnings, progress);
    }
    Ok(Scaling { rows, limits: referee.solution.limits, last_input, prints, warnings })
}

fn longest_inputs(
    generator: &Generator,
    referee: &Referee,
    runner: &mut Runner,
    first: GeneratorArgs,
) -> Result<Vec<(GeneratorArgs, Vec<u8>)>> {
    let (mut inputs, began) = (Vec::new(), Instant::now());
    for offset in (0..SEEDS).take_while(|&it| it < RUNS as u64 || began.elapsed() < GENERATING_TIME)
    {
        let arguments = GeneratorArgs { seed: first.seed.wrapping_add(offset), ..first };
        let (_, staged) = generator.run(runner, arguments, &referee.solution)?;
        inputs.push((arguments, fs::read(staged.path)?));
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
    inputs: Vec<(GeneratorArgs, Vec<u8>)>,
) -> Result<(Row, Vec<u8>)> {
    let (mut runs, mut peak_kib) = (Vec::new(), 0);
    for (arguments, input) in inputs {
        let path = runner.file_with("generated", &input)?;
        let report = referee.judge(runner, &arguments.to_string(), &path, None);
        ensure!(report.verdict != Verdict::Failed, "{arguments}: {}", report.message);
        peak_kib = peak_kib.max(report.peak_kib);
        let row = Row { arguments, input_bytes: input.len(), report };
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

/// How a figure rises above what the smallest size costs.
#[derive(Debug, Clone, Copy)]
pub struct Growth {
    /// It is about proportional to the size to this power.
    pub exponent: f64,
    base: f64,
    last: (f64, f64),
}

impl Growth {
    /// From the last three points, each a size and a figure, that are over `noise` above the least.
    pub fn of(points: &[(f64, f64)], noise: f64) -> Option<Self> {
        let base = points.iter().map(|&(_, figure)| figure).reduce(f64::min)?;
        let risen = points.iter().map(|&(size, figure)| (size, figure - base));
        let clear = Vec::from_iter(risen.rev().take(3).take_while(|&(_, rise)| rise > noise));
        let [last, .., first] = clear[..] else { return None };
        Some(Growth { exponent: (last.1 / first.1).ln() / (last.0 / first.0).ln(), base, last })
    }

    pub fn at(&self, size: f64) -> f64 {
        self.base + self.last.1 * (size / self.last.0).powf(self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_is_measured_above_the_fixed_cost() {
        let points =
            [1.0, 100.0, 200.0, 400.0, 800.0].map(|size: f64| (size, 30.0 + size * size / 1e3));
        let growth = Growth::of(&points, 3.0).unwrap();
        assert!((growth.exponent - 2.0).abs() < 1e-3 && (growth.at(1600.0) - 2590.0).abs() < 1.0);
        assert!(Growth::of(&[(1.0, 30.0), (100.0, 32.0), (200.0, 31.0)], 3.0).is_none());
        assert!(Growth::of(&[(1.0, 1.0), (100.0, 90.0)], 3.0).is_none());
    }
}
