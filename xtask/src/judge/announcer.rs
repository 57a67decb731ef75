//! Tells the sink what is new in a report that is being filled in.

use super::events::{Event, Sink};
use super::report::{CaseReport, ProblemReport};

pub struct Announcer<'a> {
    sink: Sink<'a>,
    /// As they were last told.
    cases: Vec<CaseReport>,
    warnings: usize,
}

impl<'a> Announcer<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        Announcer { sink, cases: Vec::new(), warnings: 0 }
    }

    /// Notes that these have been told, as they came.
    pub fn note_told(&mut self, cases: &[CaseReport]) {
        self.cases = cases.to_vec();
    }

    /// Tells each new warning, and once more each case that has changed.
    pub fn update(&mut self, report: &ProblemReport) {
        for warning in &report.warnings[self.warnings..] {
            (self.sink)(Event::Warning(warning));
        }
        self.warnings = report.warnings.len();
        for (told, case) in self.cases.iter_mut().zip(&report.cases) {
            if told != case {
                told.clone_from(case);
                (self.sink)(Event::Case(case));
            }
        }
    }
}
