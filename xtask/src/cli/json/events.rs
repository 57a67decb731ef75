//! The events of `judge --events`, which the other commands send too.

use serde::Serialize;

use super::case_event::CaseEvent;
use super::diagnostic::Diagnostic;
use super::paths::{CaseFiles, full};
use super::scores::{Comparison, Total};
use crate::base::fault::{self, Blame, Fault};
use crate::cli::wording;
use crate::judge::{Activity, CaseReport, ProblemReport, Progress};
use crate::workspace::Problem;
use crate::workspace::cases::Case;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'e> {
    Start {
        version: &'static str,
    },
    Round {
        problems: &'e [String],
    },
    Problem(Box<ProblemEvent<'e>>),
    Progress {
        problem: &'e str,
        activity: &'static str,
        done: usize,
        total: usize,
        message: String,
    },
    Warning {
        problem: &'e str,
        message: String,
    },
    Diagnostics {
        problem: &'e str,
        diagnostics: Vec<Diagnostic>,
    },
    Case(Box<CaseEvent<'e>>),
    Verdict {
        problem: &'e str,
        verdict: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
        skipped: usize,
        #[serde(flatten)]
        total: Option<Box<Total>>,
    },
    Comparison(Comparison),
    Cancelled,
    Error {
        blame: &'static str,
        message: &'e str,
        diagnostics: Vec<Diagnostic>,
    },
    Done {
        status: i32,
    },
}

#[derive(Serialize)]
pub struct ProblemEvent<'e> {
    problem: &'e str,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<&'e str>,
    source: String,
    settings_file: String,
    case_folder: String,
    time_limit_ms: f64,
    memory_limit_kib: u64,
    interactive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<Vec<ListedCase<'e>>>,
}

#[derive(Serialize)]
struct ListedCase<'e> {
    name: &'e str,
    files: CaseFiles,
}

impl<'e> Event<'e> {
    pub fn problem(name: &'e str, problem: &'e Problem, cases: Option<&'e [Case]>) -> Self {
        let settings = &problem.settings;
        let listed =
            |case: &'e Case| ListedCase { name: &case.name, files: CaseFiles::of(case, None) };
        Event::Problem(Box::new(ProblemEvent {
            problem: name,
            title: settings.title.as_deref(),
            url: settings.url.as_deref(),
            site: problem.site.as_ref().map(|site| &*site.name),
            source: full(&problem.entry),
            settings_file: full(&problem.settings_file()),
            case_folder: full(&problem.cases),
            time_limit_ms: 1000.0 * problem.time_limit().as_secs_f64(),
            memory_limit_kib: problem.memory_limit() >> 10,
            interactive: settings.is_interactive(),
            cases: cases.map(|cases| cases.iter().map(listed).collect()),
        }))
    }

    pub fn progress(problem: &'e str, progress: Progress) -> Self {
        let activity = match progress.activity {
            Activity::Compiling => "compiling",
            Activity::Judging => "judging",
            Activity::CheckingForOverflow => "checking_for_overflow",
            Activity::LookingForCause => "looking_for_cause",
            Activity::LookingForTest => "looking_for_test",
            Activity::RunningDebugBuild => "running_debug_build",
            Activity::Searching => "searching",
            Activity::Shrinking => "shrinking",
            Activity::Timing => "timing",
            Activity::Generating | Activity::Answering => "generating",
            Activity::Comparing => "comparing",
        };
        let Progress { done, total, .. } = progress;
        Event::Progress { problem, activity, done, total, message: wording::progress(progress) }
    }

    pub fn diagnostics(problem: &'e str, all: &[fault::Diagnostic]) -> Self {
        Event::Diagnostics { problem, diagnostics: all.iter().map(Diagnostic::of).collect() }
    }

    pub fn case(
        name: &'e str,
        report: &'e CaseReport,
        problem: &'e Problem,
        is_provisional: bool,
    ) -> Self {
        Event::Case(Box::new(CaseEvent::of(name, report, problem, is_provisional)))
    }

    /// `problem` is `None` if it could not be loaded.
    pub fn verdict(name: &'e str, report: &'e ProblemReport, problem: Option<&Problem>) -> Self {
        Event::Verdict {
            problem: name,
            verdict: report.verdict.to_string(),
            message: wording::problem_message(report, problem),
            skipped: report.skipped,
            total: report.scores.as_ref().map(Total::of).map(Box::new),
        }
    }

    pub fn error(fault: &'e Fault) -> Self {
        let blame = match fault.blame {
            Blame::Solution => "solution",
            Blame::Setup => "setup",
        };
        let diagnostics = fault.diagnostics.iter().map(Diagnostic::of).collect();
        Event::Error { blame, message: &fault.message, diagnostics }
    }
}
