//! The schema of `judge --json` and `bundle --json`, which `docs/json.md` describes.
//!
//! Editors and scripts read these, so a field may be added, and never renamed or removed. Nothing
//! here serialises a struct of another module.

pub mod submit;

use anyhow::{Error, Result};
use serde::Serialize;

use super::terminal;
use crate::fault::{self, Fault, Level};
use crate::files;
use crate::judge::{self, CaseReport, Findings, FullReport, IsolatedTest, Points, Score};
use crate::prepare::PreparedBundle;
use crate::run::Side;
use crate::workspace;

/// Prints a document on one line.
pub fn print(document: &impl Serialize) -> Result<()> {
    terminal::verbatim((serde_json::to_string(document)? + "\n").as_bytes())
}

#[derive(Serialize)]
pub struct Judging<'r> {
    problems: Vec<Problem<'r>>,
}

#[derive(Serialize)]
struct Problem<'r> {
    name: &'r str,
    verdict: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'r str,
    cases: Vec<Case<'r>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'r [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
    #[serde(flatten)]
    score: Option<Scored>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<String>,
}

#[derive(Serialize)]
struct Case<'r> {
    name: &'r str,
    verdict: String,
    cpu_ms: f64,
    wall_ms: f64,
    peak_kib: u64,
    message: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst: Option<Worst>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    needs_checker: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    order_undecided: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    output: &'r str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stdout: &'r str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'r str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dialogue: Vec<Remark<'r>>,
    #[serde(flatten)]
    score: Option<Scored>,
    #[serde(skip_serializing_if = "str::is_empty")]
    debug: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Test<'r>>,
}

#[derive(Serialize)]
struct Test<'r> {
    index: usize,
    count: usize,
    input: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'r str>,
    output: &'r str,
    passes_alone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
}

#[derive(Serialize)]
struct Worst {
    error: f64,
    tolerance: f64,
}

#[derive(Serialize)]
struct Remark<'r> {
    number: u64,
    from: &'static str,
    text: &'r str,
}

#[derive(Serialize)]
struct Scored {
    score: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous_score: Option<Points>,
}

#[derive(Serialize)]
struct Diagnostic {
    level: &'static str,
    file: String,
    line: usize,
    column: usize,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hints: Vec<fault::Hint>,
}

/// Every field is always there. What is not known is `null`.
#[derive(Default, Serialize)]
pub struct Bundling {
    name: Option<String>,
    site: Option<String>,
    text: Option<String>,
    bytes: Option<usize>,
    source_limit: Option<u64>,
    kept_items: Option<usize>,
    library_items: Option<usize>,
    edition: Option<u16>,
    checked_by: Option<String>,
    warnings: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    error: Option<String>,
}

impl<'r> Judging<'r> {
    pub fn of(reports: &'r [FullReport]) -> Self {
        Judging { problems: reports.iter().map(Problem::of).collect() }
    }
}

impl<'r> Problem<'r> {
    fn of(FullReport { report, scores, diagnostics, findings }: &'r FullReport) -> Self {
        let scores = scores.as_ref();
        let score_of = |case: &CaseReport| scores?.cases.get(&case.name).copied();
        let case = |case| Case::of(case, score_of(case), findings.get(&case.name));
        Problem {
            name: &report.name,
            verdict: report.verdict.to_string(),
            message: &report.message,
            cases: report.cases.iter().map(case).collect(),
            warnings: &report.warnings,
            diagnostics: diagnostics.iter().map(Diagnostic::of).collect(),
            score: scores.map(|scores| Scored::of(scores.total)),
            outputs: scores.map(|scores| scores.outputs.to_string_lossy().into_owned()),
        }
    }
}

impl<'r> Case<'r> {
    fn of(case: &'r CaseReport, score: Option<Score>, findings: Option<&'r Findings>) -> Self {
        let dialogue = case.evidence.dialogue.iter().map(|remark| Remark {
            number: remark.number,
            from: match remark.from {
                Side::Solution => "solution",
                Side::Interactor => "interactor",
            },
            text: &remark.text,
        });
        Case {
            name: &case.name,
            verdict: case.verdict.to_string(),
            cpu_ms: case.cpu_ms,
            wall_ms: case.wall_ms,
            peak_kib: case.peak_kib,
            message: &case.message,
            worst: case.worst.map(|it| Worst { error: it.error, tolerance: it.tolerance }),
            needs_checker: judge::needs_checker(case),
            order_undecided: judge::has_undecided_order(case),
            output: &case.evidence.output,
            stdout: &case.evidence.stdout,
            stderr: &case.evidence.stderr,
            dialogue: dialogue.collect(),
            score: score.map(Scored::of),
            debug: findings.map_or("", |found| &found.prints),
            test: findings.and_then(|found| found.test.as_ref()).map(Test::of),
        }
    }
}

impl<'r> Test<'r> {
    fn of(IsolatedTest { test, saved, .. }: &'r IsolatedTest) -> Self {
        Test {
            index: test.index,
            count: test.count,
            input: &test.alone.input,
            answer: test.alone.answer.as_deref(),
            output: &test.output,
            passes_alone: test.carried_over.is_some(),
            saved: saved.as_deref().map(files::shown),
        }
    }
}

impl Scored {
    fn of(score: Score) -> Self {
        Scored { score: score.now, previous_score: score.previous }
    }
}

impl Diagnostic {
    fn of(diagnostic: &fault::Diagnostic) -> Self {
        Diagnostic {
            level: match diagnostic.level {
                Level::Error => "error",
                Level::Warning => "warning",
            },
            file: files::shown(&diagnostic.file),
            line: diagnostic.line,
            column: diagnostic.column,
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
        }
    }
}

impl Bundling {
    pub fn set_problem(&mut self, problem: &workspace::Problem) {
        self.name = Some(problem.name.clone());
        self.site = problem.site.as_ref().map(|site| site.name.clone());
        self.source_limit = problem.site.as_ref().and_then(|site| site.source_limit);
    }

    pub fn set_submission(&mut self, submission: &PreparedBundle) {
        let PreparedBundle { bundle, checked_by, too_new, warnings, lints, .. } = submission;
        self.text = Some(bundle.text.clone());
        self.bytes = Some(bundle.text.len());
        self.kept_items = Some(bundle.items.kept);
        self.library_items = Some(bundle.items.total);
        self.edition = Some(bundle.edition.0);
        self.checked_by.clone_from(checked_by);
        self.warnings = [&warnings[..], too_new].concat();
        self.diagnostics = lints.iter().map(Diagnostic::of).collect();
    }

    /// A bundle that was refused, say for its size, keeps its figures and has no text to paste.
    pub fn set_error(&mut self, error: &Error) {
        self.text = None;
        self.error = Some(fault::message(error));
        self.diagnostics.splice(..0, Fault::of(error).diagnostics.iter().map(Diagnostic::of));
    }
}
