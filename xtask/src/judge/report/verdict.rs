//! The verdicts, and how those of cases add up to that of a problem.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// The checker, the interactor or the set-up broke.
    #[serde(rename = "FAIL")]
    Failed,
    /// There was nothing to compare with.
    #[serde(rename = "RAN")]
    Ran,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Ran)
    }

    /// `WA` or `RE`: a failure that is no matter of limits.
    pub fn is_wrong_or_crash(self) -> bool {
        matches!(self, Verdict::WrongAnswer | Verdict::RuntimeError)
    }

    /// The first failure; with none, `AC` if anything was accepted, and otherwise `RAN`.
    pub fn overall(mut cases: impl Iterator<Item = Verdict> + Clone) -> Verdict {
        let failure = cases.clone().find(|verdict| verdict.is_failure());
        failure.or(cases.find(|&verdict| verdict == Verdict::Accepted)).unwrap_or(Verdict::Ran)
    }

    /// The verdict that stands for several problems: `FAIL`, or else the first failure, or else
    /// `RAN` if any is.
    pub fn gravest(problems: impl DoubleEndedIterator<Item = Verdict>) -> Verdict {
        let gravity = |&it: &Verdict| (it == Verdict::Failed, it.is_failure(), it == Verdict::Ran);
        problems.rev().max_by_key(gravity).unwrap_or(Verdict::Ran)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        f.pad(code.as_str().ok_or(fmt::Error)?)
    }
}
