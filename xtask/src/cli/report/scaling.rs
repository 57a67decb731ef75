//! The table of `scale`, and what it comes to.

use super::case::CaseText;
use super::figures::{badge, memory, time};
use crate::base::files;
use crate::base::settings::{Size, Time};
use crate::base::text::{counted, grouped, printable};
use crate::cli::terminal::{BAD, CAUTION, FAINT};
use crate::judge::{CaseReport, Verdict};
use crate::run::Limits;
use crate::stress::{Growth, Row, Scaling};
use crate::workspace::Problem;

pub fn lines(problem: &Problem, scaling: &Scaling) -> Vec<String> {
    let Scaling { rows, limits, .. } = scaling;
    let Row { recipe, size, report, .. } = scaling.last_row();
    let mut lines = table(rows, limits);
    lines.extend(trends(scaling));
    if let Some(size) = scaling.same_from {
        lines.push(format!("  the generator prints the same input from size {} on", grouped(size)));
    }
    let (name, kept) = (printable(&problem.name), files::shown(&report.case.input));
    if report.verdict.is_failure() {
        lines.extend(CaseText::new(problem, report, 0, true).all());
        lines.push(format!("{} {name}: fails on {recipe}, kept in {kept}", badge(report.verdict)));
    } else {
        let [time, memory] = percentages(report, limits);
        lines.push(shapes(scaling));
        let origin = recipe.arguments().map_or(recipe.to_string(), |it| it.to_string());
        lines.push(format!("  {FAINT}the last input is {origin}, kept in {kept}{FAINT:#}"));
        lines.push(format!(
            "{} {name}: size {} takes {time:.0}% of the time and {memory:.0}% of the memory{}",
            badge(report.verdict),
            grouped(*size),
            if report.verdict == Verdict::Ran { "; answers not checked" } else { "" }
        ));
    }
    lines
}

/// Which shape is the slowest, and what was left untried.
fn shapes(scaling: &Scaling) -> String {
    let (Some(count), Some(shape)) = (scaling.shapes, scaling.last_row().recipe.shape()) else {
        return "  no shapes were tried, so worse inputs may exist; `ladle scale --help` says \
                when they are"
            .to_owned();
    };
    let mut line = format!("  the slowest of {} has {shape}", counted(count.tried, "shape"));
    if count.tried_last < count.tried {
        line += &format!("; {} of them ran at this size", count.tried_last);
    }
    if count.out_of_time > 0 {
        line += &format!("; there was no time for {} more", count.out_of_time);
    }
    if count.not_generated > 0 {
        line += &format!("; the generator failed on {} more", count.not_generated);
    }
    line
}

/// Of the time limit, and of the memory limit.
fn percentages(report: &CaseReport, limits: &Limits) -> [f64; 2] {
    let time = report.cpu_ms / 1000.0 / limits.cpu.as_secs_f64();
    [time, (report.peak_kib << 10) as f64 / limits.memory as f64].map(|share| 100.0 * share)
}

fn table(rows: &[Row], limits: &Limits) -> Vec<String> {
    let (time_title, memory_title) =
        (format!("time of {}", Time(limits.cpu)), format!("memory of {}", Size(limits.memory)));
    let heading = format!(
        "{FAINT}{:>12} {:>13} {time_title:>17} {memory_title:>19}{FAINT:#}",
        "size", "input bytes"
    );
    let line = |Row { size, input_bytes, report, .. }: &Row| {
        let [of_time, of_memory] = percentages(report, limits).map(|percentage| {
            let style = match percentage {
                100.0.. => BAD,
                50.0.. => CAUTION,
                _ => FAINT,
            };
            format!("{style}{percentage:4.0}%{style:#}")
        });
        let (size, bytes) = (grouped(*size), grouped(*input_bytes as u64));
        let (time, memory) = (time(report.cpu_ms), memory(report.peak_kib));
        let verdict = if report.verdict.is_failure() {
            format!("  {BAD}{}{BAD:#}", report.verdict)
        } else {
            String::new()
        };
        format!("{size:>12} {bytes:>13} {time:>11} {of_time} {memory:>13} {of_memory}{verdict}")
    };
    [heading].into_iter().chain(rows.iter().map(line)).collect()
}

/// How time and memory grow, and what they would come to where the last size was not reached.
fn trends(scaling: &Scaling) -> Vec<String> {
    let has_failed = scaling.last_row().report.verdict.is_failure();
    let line = |name: &str, growth: Growth, shown: fn(f64) -> String| {
        let mut line = format!("  {name} grows as size^{:.1}", growth.exponent);
        if has_failed {
            let (size, figure) = (grouped(scaling.last_size), growth.at(scaling.last_size as f64));
            line += &format!("; if that goes on, size {size} would take about {}", shown(figure));
        }
        line
    };
    let of_time =
        scaling.time_growth.map(|it| line("time", it, |ms| format!("{:.1} s", ms / 1000.0)));
    let of_memory = scaling.memory_growth.map(|it| line("memory", it, |kib| memory(kib as u64)));
    of_time.into_iter().chain(of_memory).collect()
}
