//! What the API of Codeforces says of one submission.

use serde::Deserialize;

use crate::extension::job::{SiteSubmission, SubmissionState};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SubmissionStatus {
    pub id: u64,
    pub contest_id: Option<u64>,
    /// By the site's clock, in seconds since 1970.
    pub creation_time_seconds: Option<i64>,
    pub problem: ProblemId,
    pub programming_language: Option<String>,
    verdict: Option<String>,
    testset: Option<String>,
    #[serde(default)]
    passed_test_count: u64,
    #[serde(default)]
    time_consumed_millis: u64,
    #[serde(default)]
    memory_consumed_bytes: u64,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct ProblemId {
    pub index: String,
}

impl SubmissionStatus {
    /// As the extension would report it.
    pub fn submission(&self) -> SiteSubmission {
        SiteSubmission { id: self.id, state: self.state(), verdict: self.summary(), failure: None }
    }

    pub fn is_judged(&self) -> bool {
        self.state() != SubmissionState::Pending
    }

    fn state(&self) -> SubmissionState {
        match self.verdict.as_deref() {
            None | Some("TESTING" | "SUBMITTED") => SubmissionState::Pending,
            Some("OK") => SubmissionState::Accepted,
            // The site's own judge broke down.
            Some("FAILED" | "CRASHED" | "INPUT_PREPARATION_CRASHED") => SubmissionState::Unjudged,
            Some(_) => SubmissionState::Rejected,
        }
    }

    /// Its state, much as the site words it.
    pub fn summary(&self) -> String {
        let next = self.passed_test_count.saturating_add(1);
        let words = |verdict: &str| verdict.to_lowercase().replace('_', " ");
        let outcome = match self.verdict.as_deref() {
            None | Some("SUBMITTED") => return "in the queue".to_owned(),
            Some("TESTING") => return format!("running on test {next}"),
            Some("OK") if self.testset.as_deref() == Some("PRETESTS") => {
                "pretests passed".to_owned()
            }
            Some("OK") => "accepted".to_owned(),
            Some(verdict @ ("WRONG_ANSWER" | "RUNTIME_ERROR")) => {
                format!("{} on test {next}", words(verdict))
            }
            Some(verdict) if verdict.ends_with("_LIMIT_EXCEEDED") => {
                format!("{} on test {next}", words(verdict))
            }
            Some(verdict) => return words(verdict),
        };
        let (time, memory) = (self.time_consumed_millis, self.memory_consumed_bytes >> 10);
        format!("{outcome} ({time} ms, {memory} KB)")
    }
}
