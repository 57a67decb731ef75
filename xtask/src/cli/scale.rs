//! `scale`: time the solution on ever larger generated inputs.

use std::num::NonZeroU64;

use anyhow::{Context, Result};

use super::report::{self, Details, badge};
use super::status::Status;
use super::terminal::{BAD, CAUTION, FAINT};
use super::{choose, progress, terminal};
use crate::files;
use crate::judge::{CaseReport, Verdict};
use crate::run::Limits;
use crate::settings::{Size, Time};
use crate::stress::Recipe;
use crate::stress::scale::{self, Growth, Row, Scaling};
use crate::text::{grouped, printable};
use crate::workspace::Workspace;

/// Time main.rs on the generator's largest inputs, against the limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path; with none, the problem whose folder this is
    problem: Option<String>,
    /// The largest size to ask for: the problem's bound on n
    #[arg(long, value_name = "N", default_value = "200000")]
    size: NonZeroU64,
    /// The first of the seeds that each size is generated with
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
}

const EXAMPLES: &str = "\
It needs only `gen <seed> <size>` beside main.rs. No brute force is run, and no answer is checked.

Examples:
  ladle new 1543c --gen
  ladle scale 1543c
  ladle scale 1543c --size 5000";

pub fn run(Args { problem, size, seed }: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, problem.as_deref())?;
    let last = Recipe { seed, size: size.get() };
    let scaling = progress::during(&problem.name, |progress| {
        scale::scale(&workspace, &problem, last, progress)
    })?;
    scaling.warnings.iter().for_each(|warning| terminal::warning(warning));
    let Scaling { rows, limits, last_input, prints, .. } = &scaling;
    let Row { arguments, report, .. } = rows.last().context("nothing ran")?;

    let mut lines = table(rows, limits);
    lines.extend(trend(rows, last.size));
    let (name, kept) = (printable(&problem.name), files::shown(last_input));
    let has_failed = report.verdict.is_failure();
    if has_failed {
        lines.extend(report::case(report, &Details { prints, ..Details::default() }, 0, true));
        lines.push(format!(
            "{} {name}: fails on {arguments}, kept in {kept}",
            badge(report.verdict)
        ));
    } else {
        let [time, memory] = percentages(report, limits);
        lines.push(format!("  {FAINT}the last input is {arguments}, kept in {kept}{FAINT:#}"));
        lines.push(format!(
            "{} {name}: size {} takes {time:.0}% of the time and {memory:.0}% of the memory{}",
            badge(report.verdict),
            grouped(arguments.size),
            if report.verdict == Verdict::Ran { "; answers not checked" } else { "" }
        ));
    }
    terminal::result(lines.join("\n"))?;
    Ok(if has_failed { Status::SolutionAtFault } else { Status::Success })
}

/// Of the time limit, and of the memory limit.
fn percentages(report: &CaseReport, limits: &Limits) -> [f64; 2] {
    let time = report.cpu_ms / 1000.0 / limits.cpu.as_secs_f64();
    [time, (report.peak_kib << 10) as f64 / limits.memory as f64].map(|share| 100.0 * share)
}

fn table(rows: &[Row], limits: &Limits) -> Vec<String> {
    let (time, memory) =
        (format!("time of {}", Time(limits.cpu)), format!("memory of {}", Size(limits.memory)));
    let heading =
        format!("{FAINT}{:>12} {:>13} {time:>17} {memory:>19}{FAINT:#}", "size", "input bytes");
    let line = |Row { arguments, input_bytes, report }: &Row| {
        let [of_time, of_memory] = percentages(report, limits).map(|percentage| {
            let style = match percentage {
                100.0.. => BAD,
                50.0.. => CAUTION,
                _ => FAINT,
            };
            format!("{style}{percentage:4.0}%{style:#}")
        });
        let (size, bytes) = (grouped(arguments.size), grouped(*input_bytes as u64));
        let (time, memory) = (report::time(report.cpu_ms), report::memory(report.peak_kib));
        let verdict = if report.verdict.is_failure() {
            format!("  {BAD}{}{BAD:#}", report.verdict)
        } else {
            String::new()
        };
        format!("{size:>12} {bytes:>13} {time:>11} {of_time} {memory:>13} {of_memory}{verdict}")
    };
    [heading].into_iter().chain(rows.iter().map(line)).collect()
}

/// How time and memory grow, and what they would come to where `last_size` was not reached.
fn trend(rows: &[Row], last_size: u64) -> Vec<String> {
    let passed = Vec::from_iter(rows.iter().filter(|row| !row.report.verdict.is_failure()));
    let line = |name: &str, figure: fn(&CaseReport) -> f64, noise, shown: fn(f64) -> String| {
        let points = Vec::from_iter(
            passed.iter().map(|row| (row.arguments.size as f64, figure(&row.report))),
        );
        let growth = Growth::of(&points, noise)?;
        let mut line = format!("  {name} grows as size^{:.1}", growth.exponent);
        if passed.len() < rows.len() {
            line += &format!(
                "; if that goes on, size {} would take about {}",
                grouped(last_size),
                shown(growth.at(last_size as f64))
            );
        }
        Some(line)
    };
    let time = line("time", |it| it.cpu_ms, 2.0, |ms| format!("{:.1} s", ms / 1000.0));
    let memory = line("memory", |it| it.peak_kib as f64, 512.0, |kib| report::memory(kib as u64));
    time.into_iter().chain(memory).collect()
}
