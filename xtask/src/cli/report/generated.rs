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
use crate::stress::{AnswerOrigin, Counterexample, StressEvent, Survival};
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
            StressEvent::LeftOut(omission) => warn(wording::omission(omission, problem)),
            StressEvent::Survived(found) => self.conclude(survival(problem, found))?,
            StressEvent::Found(found) => self.conclude(counterexample(problem, found))?,
            StressEvent::Scaled(found) => {
                if let Some(late) = found.rows.iter().find(|row| row.report.is_late) {
                    warn(format!("{}: {}", late.recipe, wording::hints(&late.report, problem)));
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

    /// Takes the progress off the screen, and prints the warnings that are waiting.
    pub fn finish(&self) {
        *locked(&self.progress) = None;
        locked(&self.warnings).drain(..).for_each(|warning| terminal::warning(&warning));
    }

    fn conclude(&self, lines: Vec<String>) -> Result<()> {
        self.finish();
        terminal::result(lines.join("\n"))
    }
}

fn survival(problem: &Problem, survival: &Survival) -> Vec<String> {
    let Survival { verdict, slowest, slowest_recipe, .. } = survival;
    let (time, memory) = (time(slowest.cpu_ms), memory(slowest.peak_kib));
    let (name, kept) = (printable(&problem.name), files::shown(&slowest.case.input));
    let found = match verdict {
        Verdict::Accepted => "no failure",
        _ => "answers not checked for want of a brute force; no crash",
    };
    let (runs, inputs) =
        (counted(survival.runs, "run"), counted(survival.inputs, "different input"));
    let size = survival.largest_size.map(|it| format!(" up to size {it}")).unwrap_or_default();
    let mut lines = vec![
        format!("  slowest: {time} and {memory} on {slowest_recipe}, kept in {kept}"),
        format!("{} {name}: {found} in {runs} ({inputs}){size}", badge(*verdict)),
    ];
    let runs = (survival.left_out > 0).then(|| counted(survival.left_out, "more run"));
    let left_out = Vec::from_iter(runs.into_iter().chain(survival.unused.iter().cloned()));
    if !left_out.is_empty() {
        lines.push(format!("     left out: {}", printable(&left_out.join(", "))));
    }
    lines
}

fn counterexample(problem: &Problem, found: &Counterexample) -> Vec<String> {
    let Counterexample {
        first_run, first_recipe, recipe, report, was_known, test, earlier, ..
    } = found;
    let mut lines = CaseText::new(problem, report, 0, true).all();
    let mut input = recipe.to_string();
    if recipe.shrunk_from().is_some() {
        input = format!("an input shrunk from run {first_run} ({first_recipe})");
    } else if first_recipe != recipe {
        input += &format!(", the smallest found after run {first_run} failed ({first_recipe})");
    }
    lines.push(format!("{} {}: fails on {input}", badge(report.verdict), printable(&problem.name)));
    let answer = match found.answer_origin {
        Some(AnswerOrigin::BruteForce) => ", with the brute force's answer",
        Some(AnswerOrigin::Collection) => ", with the collection's answer",
        None => "",
    };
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
