//! The exit status.

use crate::base::fault;
use crate::judge::{ProblemReport, Verdict};

/// How a command ended, when it has already said all there is to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    SolutionAtFault = 1,
    SetupAtFault = 2,
}

impl Status {
    pub fn of_round(reports: &[ProblemReport]) -> Self {
        Verdict::gravest(reports.iter().map(|report| report.verdict)).into()
    }
}

impl From<&anyhow::Error> for Status {
    fn from(error: &anyhow::Error) -> Self {
        if fault::blames_solution(error) { Status::SolutionAtFault } else { Status::SetupAtFault }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Status::Success,
            Verdict::Failed | Verdict::Ran => Status::SetupAtFault,
            _ => Status::SolutionAtFault,
        }
    }
}
