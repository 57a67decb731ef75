//! The schema of the events that only `submit --events` has, which `docs/events.md` describes.

use std::path::PathBuf;

use serde::Serialize;

use super::paths::full;
use crate::cli::wording::submit::line;
use crate::extension::job::{FieldCheck, SiteSubmission, SubmissionState};
use crate::submit::{Awaited, Clipboard, HandInEvent, ManualStep, RemainingSteps};

#[derive(Serialize)]
pub struct SubmitEvent<'e> {
    #[serde(flatten)]
    kind: SubmitKind<'e>,
    problem: &'e str,
    /// The terminal's sentence.
    message: String,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum SubmitKind<'e> {
    Warning,
    HandingIn {
        source: String,
        bytes: u64,
        limit: Option<u64>,
        language: &'e str,
        checked_by: Option<&'e str>,
    },
    Clipboard {
        state: &'static str,
        file: Option<String>,
    },
    Form {
        url: &'e str,
        opened: bool,
    },
    SubmitByHand {
        language: &'e str,
        action: &'static str,
        file: Option<String>,
    },
    Waiting {
        on: &'static str,
    },
    HandedToCph,
    ExtensionSlow,
    Elsewhere {
        page: &'e str,
    },
    FormAbsent {
        file: String,
    },
    LanguageNeeded {
        language: &'e str,
    },
    DraftKept {
        file: String,
    },
    FormFilled {
        bytes: u64,
        language: &'e str,
        chosen_language: Option<&'e str>,
        remaining: &'static [&'static str],
    },
    Pressed {
        text_matches: Option<bool>,
        problem_matches: Option<bool>,
        language_matches: Option<bool>,
    },
    SiteVerdict {
        id: u64,
        state: &'static str,
        verdict: &'e str,
    },
    FailingCase {
        name: &'e str,
        folder: String,
        saved: bool,
    },
    RejectionSaved {
        file: String,
    },
}

pub fn event<'e>(event: &'e HandInEvent, problem: &'e str) -> SubmitEvent<'e> {
    SubmitEvent { kind: kind(event), problem, message: line(event).unstyled() }
}

fn kind(event: &HandInEvent) -> SubmitKind<'_> {
    match event {
        HandInEvent::Warning(_) => SubmitKind::Warning,
        HandInEvent::HandingIn(summary) => SubmitKind::HandingIn {
            source: full(&summary.source),
            bytes: summary.bytes,
            limit: summary.limit,
            language: &summary.language,
            checked_by: summary.checked_by.as_deref(),
        },
        HandInEvent::Clipboard(state) => clipboard(state),
        HandInEvent::Form { url, is_open } => SubmitKind::Form { url, opened: *is_open },
        HandInEvent::SubmitByHand { language, step } => by_hand(language, step),
        HandInEvent::Waiting(awaited) => SubmitKind::Waiting { on: awaited_name(*awaited) },
        HandInEvent::HandedToCph => SubmitKind::HandedToCph,
        HandInEvent::ExtensionSlow => SubmitKind::ExtensionSlow,
        HandInEvent::Elsewhere { page } => SubmitKind::Elsewhere { page },
        HandInEvent::FormAbsent { bundle_file } => {
            SubmitKind::FormAbsent { file: full(bundle_file) }
        }
        HandInEvent::LanguageNeeded { language } => SubmitKind::LanguageNeeded { language },
        HandInEvent::DraftKept { file } => SubmitKind::DraftKept { file: full(file) },
        HandInEvent::FormFilled(form) => SubmitKind::FormFilled {
            bytes: form.bytes,
            language: &form.language,
            chosen_language: form.chosen_language.as_deref(),
            remaining: remaining_steps(form.remaining),
        },
        HandInEvent::Pressed(checks) => SubmitKind::Pressed {
            text_matches: is_right(checks.text),
            problem_matches: is_right(checks.problem),
            language_matches: is_right(checks.language),
        },
        HandInEvent::Submission(submission) => site_verdict(submission),
        HandInEvent::FailingCase { name, folder, is_new } => {
            SubmitKind::FailingCase { name, folder: full(folder), saved: *is_new }
        }
        HandInEvent::RejectionSaved { file } => SubmitKind::RejectionSaved { file: full(file) },
    }
}

fn clipboard(clipboard: &Clipboard) -> SubmitKind<'static> {
    let (state, file) = match clipboard {
        Clipboard::Copied => ("copied", None),
        Clipboard::AskedTerminal { bundle_file } => ("asked_terminal", Some(bundle_file)),
        Clipboard::Unavailable { bundle_file, .. } => ("unavailable", Some(bundle_file)),
    };
    SubmitKind::Clipboard { state, file: file.map(PathBuf::as_path).map(full) }
}

fn by_hand<'e>(language: &'e str, step: &ManualStep) -> SubmitKind<'e> {
    let (action, file) = match step {
        ManualStep::Paste => ("paste", None),
        ManualStep::PasteFrom(file) => ("paste", Some(full(file))),
        ManualStep::Upload(file) => ("upload", Some(full(file))),
    };
    SubmitKind::SubmitByHand { language, action, file }
}

fn awaited_name(awaited: Awaited) -> &'static str {
    match awaited {
        Awaited::Cph => "cph",
        Awaited::Extension => "extension",
        Awaited::CodeforcesApi => "codeforces",
    }
}

fn remaining_steps(remaining: RemainingSteps) -> &'static [&'static str] {
    match remaining {
        RemainingSteps::Nothing => &[],
        RemainingSteps::LogIn => &["log_in"],
        RemainingSteps::PickLanguage => &["pick_language"],
        RemainingSteps::PickProblem => &["pick_problem"],
        RemainingSteps::PickProblemAndLanguage => &["pick_problem", "pick_language"],
    }
}

fn is_right(check: FieldCheck) -> Option<bool> {
    match check {
        FieldCheck::Right => Some(true),
        FieldCheck::Wrong => Some(false),
        FieldCheck::Unknown => None,
    }
}

fn site_verdict(submission: &SiteSubmission) -> SubmitKind<'_> {
    let state = match submission.state {
        SubmissionState::Pending => "pending",
        SubmissionState::Accepted => "accepted",
        SubmissionState::Rejected => "rejected",
        SubmissionState::Unjudged => "unjudged",
    };
    SubmitKind::SiteVerdict { id: submission.id, state, verdict: &submission.verdict }
}

#[cfg(test)]
mod tests;
