//! What the API of Codeforces says of one submission.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SubmissionStatus {
    pub id: u64,
    pub(super) contest_id: Option<u64>,
    /// By the site's clock, in seconds since 1970.
    pub(super) creation_time_seconds: Option<i64>,
    pub(super) problem: ProblemId,
    pub(super) programming_language: Option<String>,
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
pub(super) struct ProblemId {
    pub(super) index: String,
}

impl SubmissionStatus {
    pub(crate) fn is_judged(&self) -> bool {
        !matches!(self.verdict.as_deref(), None | Some("TESTING" | "SUBMITTED"))
    }

    /// Whether the site's own judge broke down.
    pub fn has_failed(&self) -> bool {
        matches!(self.verdict.as_deref(), Some("FAILED" | "CRASHED" | "INPUT_PREPARATION_CRASHED"))
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict.as_deref() == Some("OK")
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
