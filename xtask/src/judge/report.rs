//! What judging found. `cli/json.rs` says which of it `judge --json` prints.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::scores::Scores;
use super::undecided::Undecided;
use super::verdict::Verdict;
use crate::compare::{Deviation, Excerpt};
use crate::fault::{self, Diagnostic, Fault};
use crate::isolate::FailingTest;
use crate::run::{Outcome, Remark};
pub(super) use crate::text::abridged;
use crate::text::{clipped, grouped};

#[derive(Debug, Serialize)]
pub struct ProblemReport {
    pub name: String,
    pub verdict: Verdict,
    /// Why no case was judged, or none could be accepted.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    pub cases: Vec<CaseReport>,
    /// How many cases were left out once enough had timed out.
    #[serde(skip)]
    pub skipped: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The bundle that ran.
    #[serde(skip)]
    pub bundle: Option<String>,
    /// The files that were read to build the solution and its checker and interactor.
    #[serde(skip)]
    pub sources: Vec<PathBuf>,
}

/// A problem's report, and what that exported type has no field for.
pub(crate) struct FullReport {
    pub report: ProblemReport,
    /// Where a checker or an interactor gave any.
    pub scores: Option<Scores>,
    pub diagnostics: Vec<Diagnostic>,
    /// By the name of the case.
    pub findings: FxHashMap<String, Findings>,
}

/// What has been found out about a case after its verdict.
#[derive(Default)]
pub(crate) struct Findings {
    /// What it writes to stderr with `debug!` on.
    pub prints: String,
    pub test: Option<IsolatedTest>,
}

pub(crate) struct IsolatedTest {
    pub test: FailingTest,
    /// To be shown in place of the whole case's.
    pub evidence: Evidence,
    /// The input file that `--isolate` has made of it, or has found there already.
    pub saved: Option<PathBuf>,
}

impl FullReport {
    pub fn new(name: &str) -> Self {
        let (diagnostics, findings) = Default::default();
        FullReport { report: ProblemReport::new(name), scores: None, diagnostics, findings }
    }

    /// Records that judging could not go on.
    pub fn broken(mut self, error: &anyhow::Error) -> Self {
        self.diagnostics.splice(..0, Fault::of(error).diagnostics);
        FullReport { report: self.report.broken(error), ..self }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct CaseReport {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub peak_kib: u64,
    /// What went wrong, and on further lines what may help.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Deviation>,
    /// Why an output that differs from the answer may be right all the same.
    #[serde(skip)]
    pub undecided: Option<Undecided>,
    /// It has not failed, but took longer than the time limit by the clock.
    #[serde(skip)]
    pub is_late: bool,
    /// It is accepted on no other word than a checker's or an interactor's.
    #[serde(skip)]
    pub rests_on_checker: bool,
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// What a run read and wrote, each cut to a few lines.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Evidence {
    #[serde(skip)]
    pub input: Option<String>,
    #[serde(skip)]
    pub expected: Option<Excerpt>,
    #[serde(skip)]
    pub got: Option<Excerpt>,
    /// The start of an answer in which no place was found to differ.
    #[serde(skip)]
    pub answer: String,
    /// The start of an output in which no place was found wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// What a solution printed beside an answer that goes elsewhere.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogue: Vec<Remark>,
}

impl ProblemReport {
    pub fn new(name: &str) -> Self {
        ProblemReport {
            name: name.to_owned(),
            verdict: Verdict::Ran,
            message: String::new(),
            cases: Vec::new(),
            skipped: 0,
            warnings: Vec::new(),
            bundle: None,
            sources: Vec::new(),
        }
    }

    /// Records that judging could not go on.
    pub fn broken(mut self, error: &anyhow::Error) -> Self {
        let is_rejected = fault::blames_solution(error);
        self.verdict = if is_rejected { Verdict::CompileError } else { Verdict::Failed };
        self.message = fault::message(error);
        self
    }
}

impl CaseReport {
    /// A report that has no verdict yet.
    pub(super) fn new(name: &str) -> Self {
        CaseReport {
            name: name.to_owned(),
            verdict: Verdict::Ran,
            cpu_ms: 0.0,
            wall_ms: 0.0,
            peak_kib: 0,
            message: String::new(),
            worst: None,
            undecided: None,
            is_late: false,
            rests_on_checker: false,
            evidence: Evidence::default(),
        }
    }

    /// Whether it has passed the time limit, in CPU time or by the clock.
    pub fn is_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit || self.is_late
    }

    /// Of two runs of one case, of which the `earlier` has not failed.
    pub(super) fn is_worse_than(&self, earlier: &CaseReport) -> bool {
        let is_no_longer_accepted =
            earlier.verdict == Verdict::Accepted && self.verdict == Verdict::Ran;
        self.verdict.is_failure() || is_no_longer_accepted
    }

    pub(super) fn measure(&mut self, outcome: &Outcome) {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        self.cpu_ms = milliseconds(outcome.cpu);
        self.wall_ms = milliseconds(outcome.wall);
        self.peak_kib = outcome.peak_memory >> 10;
    }

    pub(super) fn set_verdict(&mut self, (verdict, message): (Verdict, String)) {
        (self.verdict, self.message) = (verdict, message);
    }

    pub(crate) fn add_line(&mut self, line: &str) {
        if !self.message.is_empty() {
            self.message.push('\n');
        }
        self.message.push_str(line);
    }
}

const PREVIEW_BYTES: usize = 8 << 10;

/// The first few lines of a file, and its size where there is more.
pub fn preview(path: &Path) -> String {
    let mut bytes = Vec::new();
    let read = |file: File| {
        (&file).take(PREVIEW_BYTES as u64).read_to_end(&mut bytes).and(file.metadata())
    };
    let size = File::open(path).and_then(read).map_or(0, |metadata| metadata.len());
    first_lines(&bytes, size)
}

/// As [`preview`], of a text.
pub(super) fn preview_of(text: &str) -> String {
    first_lines(&text.as_bytes()[..text.len().min(PREVIEW_BYTES)], text.len() as u64)
}

fn first_lines(start: &[u8], size: u64) -> String {
    const LINES: usize = 10;
    let start = String::from_utf8_lossy(start);
    let mut lines: Vec<String> = start.lines().take(LINES).map(|line| clipped(line, 100)).collect();
    if size > PREVIEW_BYTES as u64 || start.lines().count() > LINES {
        lines.push(format!("… {} bytes in all", grouped(size)));
    }
    lines.join("\n")
}
