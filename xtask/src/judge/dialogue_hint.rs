//! Hints that an interactor may have been given a sample, which is a dialogue and no case.

use super::report::CaseReport;
use crate::workspace::Problem;
use crate::workspace::cases::Case;

const HINT: &str = "it has an answer file, so it may be a sample's dialogue; if so, write in its \
                    input what the judge knows";

/// `reports` are those of the first `cases`.
pub fn add(problem: &Problem, cases: &[Case], reports: &mut [CaseReport]) {
    if problem.settings.interactor.is_none() {
        return;
    }
    for (case, report) in cases.iter().zip(reports) {
        if case.answer.is_some() && report.verdict.is_failure() {
            report.add_line(HINT);
        }
    }
}
