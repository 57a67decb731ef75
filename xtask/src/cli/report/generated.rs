//! Renders the events of `stress` and `scale` for a person.

use std::sync::Mutex;

use anyhow::Result;

use super::case::{CaseText, saved_part};
use super::figures::{badge, memory, time};
use super::scaling;
use crate::base::files;
use crate::base::lock::locked;
use crate::base::text::{counted, printable};
use crate::cli::progress::ProgressDisplay;
use crate::cli::{terminal, wording};
use crate::judge::{Event, Verdict};
use crate::stress::{Counterexample, StressEvent, Survival};
use crate::workspace::Problem;

pub struct GeneratedView<'v> {
    problem: &'v Problem,
    progress: Mutex<Option<ProgressDisplay>>,
    /// They wait for the result.
    warnings: Mutex<Vec<String>>,
}

impl<'v> GeneratedView<'v> {
    pub fn new(problem: &'v Problem) -> Self {
        let progress = Mutex::new(Some(ProgressDisplay::start(&problem.name)));
        GeneratedView { problem, progress, warnings: Mutex::default() }
    }

    pub fn render(&self, event: StressEvent) -> Result<()> {
        let problem = self.problem;
        let warn = |warning| locked(&self.warnings).push(warning);
        match event {
            StressEvent::Judging(Event::Progress(progress)) => {
                locked(&self.progress).iter().for_each(|display| display.set(progress));
            }
            StressEvent::Judging(Event::Warning(warning)) => warn(wording::warning(warning)),
            StressEvent::Interrupted { activity, obstacle } => {
                warn(wording::interruption(activity, obstacle, problem));
            }
            StressEvent::Survived(found) => self.conclude(survival(problem, found))?,
            StressEvent::Found(found) => self.conclude(counterexample(problem, found))?,
            StressEvent::Scaled(found) => {
                if let Some(late) = found.rows.iter().find(|row| row.report.is_late) {
                    warn(format!("{}: {}", late.recipe, wording::message(&late.report, problem)));
                }
                self.conclude(scaling::lines(problem, found))?;
            }
            StressEvent::Judging(_)
            | StressEvent::Failing { .. }
            | StressEvent::Sizes(_)
            | StressEvent::Row(_) => {}
        }
        Ok(())
    }

    fn conclude(&self, lines: Vec<String>) -> Result<()> {
        *locked(&self.progress) = None;
        locked(&self.warnings).iter().for_each(|warning| terminal::warning(warning));
        terminal::result(lines.join("\n"))
    }
}

fn survival(problem: &Problem, survival: &Survival) -> Vec<String> {
    let Survival { verdict, runs, inputs, largest_size, slowest, slowest_recipe } = survival;
    let (time, memory) = (time(slowest.cpu_ms), memory(slowest.peak_kib));
    let (name, kept) = (printable(&problem.name), files::shown(&slowest.case.input));
    let found = match verdict {
        Verdict::Accepted => "no failure",
        _ => "answers not checked for want of a brute force; no crash",
    };
    let (runs, inputs) = (counted(*runs, "run"), counted(*inputs, "different input"));
    vec![
        format!("  slowest: {time} and {memory} on {slowest_recipe}, kept in {kept}"),
        format!(
            "{} {name}: {found} in {runs} ({inputs}) up to size {largest_size}",
            badge(*verdict)
        ),
    ]
}

fn counterexample(problem: &Problem, found: &Counterexample) -> Vec<String> {
    let Counterexample { first_run, first_recipe, recipe, report, was_known, test, earlier } =
        found;
    let mut lines = CaseText::new(problem, report, 0, true).all();
    let mut input = recipe.to_string();
    if first_recipe != recipe {
        input += &format!(", the smallest found after run {first_run} failed ({first_recipe})");
    }
    lines.push(format!("{} {}: fails on {input}", badge(report.verdict), printable(&problem.name)));
    let answer = if report.case.answer.is_some() { ", with the brute force's answer" } else { "" };
    let saved = match (test.as_ref().map(saved_part), was_known) {
        (None, false) => "saved as".to_owned(),
        (None, true) => "it is saved already as".to_owned(),
        (Some(part), false) => format!("{part} saved as"),
        (Some(part), true) => format!("{part} saved already as"),
    };
    lines.push(format!("     {saved} {}{answer}", files::shown(&report.case.input)));
    for case in earlier {
        lines.push(format!("     it fails after {}, saved too", files::shown(&case.input)));
    }
    lines
}
