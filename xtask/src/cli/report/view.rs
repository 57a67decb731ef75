//! Renders the judge's events for a person, saying what there is to say as soon as it is known.

use std::sync::Mutex;

use anyhow::Result;

use super::case::CaseText;
use super::layout::ReportLayout;
use super::summary;
use crate::base::lock::locked;
use crate::cli::progress::ProgressDisplay;
use crate::cli::{terminal, wording};
use crate::judge::{Event, ProblemReport};
use crate::workspace::Problem;

/// It shows one problem at a time.
pub struct ProblemView {
    detail: Detail,
    state: Mutex<State>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only what goes to stderr, since stdout is for JSON.
    NoResults,
    Usual,
    Verbose,
}

#[derive(Default)]
struct State {
    progress: Option<ProgressDisplay>,
    /// They wait for the start of the report, or for its end once it has begun.
    warnings: Vec<String>,
    /// The row of the first failure, once the report has been printed up to its cause.
    open_row: Option<usize>,
}

impl ProblemView {
    pub fn new(detail: Detail) -> Self {
        ProblemView { detail, state: Mutex::default() }
    }

    pub fn render(&self, problem: &Problem, event: Event) -> Result<()> {
        let state = &mut *locked(&self.state);
        let display = state.progress.get_or_insert_with(|| ProgressDisplay::start(&problem.name));
        match event {
            Event::Progress(progress) => display.set(progress),
            Event::Warning(warning) => state.warnings.push(wording::warning(warning)),
            Event::FirstLook(look) => {
                display.suspend(|| terminal::progress(summary::first_look(problem, look)));
            }
            Event::Failed(report) => {
                state.open_row = display.suspend(|| {
                    warn(&mut state.warnings);
                    self.print_up_to_first_cause(problem, report)
                })?;
            }
            Event::Finished(report) => self.finish(std::mem::take(state), Some(problem), report)?,
            Event::Cases(_)
            | Event::Diagnostics(_)
            | Event::ProvisionalCase(_)
            | Event::Case(_) => {}
        }
        Ok(())
    }

    /// Reports on a problem that could not be loaded.
    pub fn render_unreadable(&self, report: &ProblemReport) -> Result<()> {
        self.finish(State::default(), None, report)
    }

    /// Clears the progress of a problem whose judging has been cancelled.
    pub fn abandon(&self) {
        *locked(&self.state) = State::default();
    }

    /// Gives the row that it has stopped in.
    fn print_up_to_first_cause(
        &self,
        problem: &Problem,
        report: &ProblemReport,
    ) -> Result<Option<usize>> {
        if self.detail == Detail::NoResults {
            return Ok(None);
        }
        let layout = ReportLayout::of(report, self.detail == Detail::Verbose);
        let mut lines = Vec::new();
        for (position, row) in layout.rows.iter().enumerate() {
            let case = &report.cases[row.case];
            let text = CaseText::new(problem, case, layout.name_width, row.in_detail);
            if case.verdict.is_failure() {
                lines.extend(text.head());
                return terminal::result(lines.join("\n")).map(|()| Some(position));
            }
            lines.extend(text.all());
        }
        Ok(None)
    }

    fn finish(
        &self,
        state: State,
        problem: Option<&Problem>,
        report: &ProblemReport,
    ) -> Result<()> {
        let State { progress, mut warnings, open_row } = state;
        drop(progress);
        if open_row.is_none() {
            warn(&mut warnings);
        }
        let message = wording::problem_message(report, problem);
        if let Some(error) = message.as_ref().filter(|_| report.verdict.is_failure()) {
            terminal::error_text(error);
        }
        if self.detail != Detail::NoResults {
            let layout = ReportLayout::of(report, self.detail == Detail::Verbose);
            let mut lines = Vec::new();
            if let Some(problem) = problem {
                for (position, row) in layout.rows.iter().enumerate().skip(open_row.unwrap_or(0)) {
                    let text = CaseText::new(
                        problem,
                        &report.cases[row.case],
                        layout.name_width,
                        row.in_detail,
                    );
                    lines.extend(if open_row == Some(position) { text.rest() } else { text.all() });
                }
            }
            lines.extend(summary::footnotes(report, layout.unlisted));
            lines.push(summary::verdict(report, message.as_deref()));
            terminal::result(lines.join("\n"))?;
        }
        warn(&mut warnings);
        Ok(())
    }
}

fn warn(warnings: &mut Vec<String>) {
    warnings.drain(..).for_each(|warning| terminal::warning(&warning));
}
