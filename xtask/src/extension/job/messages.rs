//! What a job's tab and ladle say to each other. `extension/types/job.d.ts` has the same types.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Message {
    pub ticket: String,
    /// The address of the page that reports.
    pub page: String,
    pub report: PageReport,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum PageReport {
    /// The tab has opened, and waits for the site.
    Loading,
    Opened,
    /// The editor is in another language, which only the user can change.
    NeedsLanguage,
    /// The editor is ready for the bundle.
    Take,
    /// `text` was read back from the editor.
    Filled {
        text: String,
        language: Option<String>,
        has_problem: bool,
    },
    Failed {
        why: String,
    },
    /// The user pressed Submit. `newest` is the id of their last submission before that, and
    /// `list` the address at which their submissions are listed.
    Pressed {
        text: Option<String>,
        newest: Option<u64>,
        list: Option<String>,
    },
    Listed {
        submissions: Vec<ListedSubmission>,
    },
}

/// What the page is to do next.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum Step {
    Wait,
    /// Find the editor. `contest` and `task` choose the problem in the form.
    Prepare {
        edition: String,
        contest: String,
        task: String,
    },
    Fill {
        source: String,
    },
    /// Say when Submit is pressed.
    Watch,
    /// Report submission `id`, or while that is not known, those after `newest`.
    Follow {
        list: Option<String>,
        newest: u64,
        id: Option<u64>,
    },
    Done,
}

#[derive(Debug, Deserialize)]
pub struct ListedSubmission {
    /// The address of the submission's problem.
    pub problem: String,
    #[serde(flatten)]
    pub submission: SiteSubmission,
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

/// What `submit` learns.
#[derive(Debug, PartialEq)]
pub enum Event {
    /// The extension is there, and the form has yet to be filled.
    Opened,
    /// The tab shows this page in place of the form, most likely a login.
    Elsewhere(String),
    NeedsLanguage,
    /// `language` is the option that was chosen, if one was.
    Filled {
        is_exact: bool,
        language: Option<String>,
        has_problem: bool,
    },
    /// The form has loaded again, and the bundle does not go out twice.
    Reopened,
    /// The page is not as expected.
    Failed(String),
    /// `is_exact` is `None` if the editor could not be read. Without `is_followed`, a new
    /// submission cannot be told from an old one.
    Pressed {
        is_exact: Option<bool>,
        is_followed: bool,
    },
    Submission(SiteSubmission),
}
