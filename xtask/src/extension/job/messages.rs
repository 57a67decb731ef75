//! What a job's tab and ladle say to each other. `extension/types/job.d.ts` has the same types.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct TabMessage {
    pub ticket: String,
    /// The browser's number for the tab.
    pub tab: i64,
    /// The address of the page that reports.
    pub page: String,
    pub report: PageReport,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PageReport {
    /// All that the tab knows, which it says a few times a second.
    Sight { form: FormSight, attempt: Option<Press> },
    /// The problem's page links to its form.
    FormLink { address: String },
    /// Asks for the bundle.
    Take,
    /// The editor holds this text, which is replaced once it has been saved.
    Keep { text: String },
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum FormSight {
    Loading,
    /// The page has loaded with no form, and may be a bot check.
    Absent,
    /// The editor is in another language, which only the user can change.
    NeedsLanguage,
    Failed {
        why: String,
    },
    Ready(ReadyForm),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadyForm {
    pub checks: FormChecks,
    /// The option that is chosen.
    pub language: Option<String>,
    /// Whether this page has put the bundle in.
    pub was_filled: bool,
    pub is_logged_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct FormChecks {
    pub text: FieldCheck,
    pub problem: FieldCheck,
    pub language: FieldCheck,
}

/// Whether a part of the form is as the job needs it.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldCheck {
    Right,
    Wrong,
    Unknown,
}

/// The page's last request to submit.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Press {
    /// Its time, which tells it from the one before.
    pub at: u64,
    /// The form, as the request left.
    pub checks: FormChecks,
    pub id: Option<u64>,
    pub progress: PressProgress,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PressProgress {
    Sent,
    /// The site has answered, and has yet to list the submission.
    Answered,
    /// The list or the result cannot be read just now.
    Unreadable {
        why: String,
    },
    Found {
        submission: SiteSubmission,
    },
    /// No submission came of it, and the user may press Submit again.
    Refused {
        why: String,
    },
    /// Which submission came of it cannot be known.
    Undecided {
        why: String,
    },
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct SiteSubmission {
    pub id: u64,
    pub state: SubmissionState,
    /// In the site's words.
    pub verdict: String,
    pub failure: Option<FailedTest>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SubmissionState {
    Pending,
    Accepted,
    Rejected,
    /// Final, and no verdict on the solution that ladle knows, as Baekjoon's 채점 불가.
    Unjudged,
}

/// The test that a submission failed, where the site shows it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FailedTest {
    pub input: String,
    /// Empty if it is not known.
    pub expected: String,
    /// What the submission gave, if the site shows that.
    pub output: Option<String>,
    /// Whether it failed by its output, and not by a limit or a crash.
    pub is_wrong_answer: bool,
}

/// The reply to a sight.
#[derive(Debug, PartialEq, Serialize)]
pub struct Brief {
    pub role: PageRole,
    /// The path of the problem's page.
    pub problem: String,
    /// These two choose the problem in the form.
    pub contest: String,
    pub task: String,
    pub edition: String,
    pub follows: bool,
}

/// What a page is to the job.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PageRole {
    Form,
    /// The problem's page, while the address of its form is not known.
    Link,
    Other,
}
