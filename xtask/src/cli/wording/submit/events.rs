//! One line for each of `submit`'s events.

use super::reasons::quoted;
use super::warnings::warning;
use crate::base::files::shown;
use crate::base::text::{grouped, printable};
use crate::cli::started::one_line;
use crate::cli::terminal::{BAD, FAINT, GOOD};
use crate::extension::job::{SiteSubmission, SubmissionState};
use crate::submit::{
    Awaited, BundleSummary, Clipboard, FilledForm, HandInEvent, ManualStep, RemainingSteps,
};

pub enum EventLine {
    /// Styled, for stdout.
    Result(String),
    /// Styled, for stderr.
    Progress(String),
    /// Plain, and yet to be made printable.
    Warning(String),
}

impl EventLine {
    pub fn unstyled(&self) -> String {
        match self {
            EventLine::Result(text) | EventLine::Progress(text) => {
                anstream::adapter::strip_str(text).to_string()
            }
            EventLine::Warning(text) => printable(text),
        }
    }
}

pub fn line(event: &HandInEvent) -> EventLine {
    match event {
        HandInEvent::Warning(given) => EventLine::Warning(warning(given)),
        HandInEvent::HandingIn(summary) => EventLine::Progress(handing_in(summary)),
        HandInEvent::Clipboard(state) => clipboard(state),
        HandInEvent::Form { url, is_open } => {
            let verb = if *is_open { "Opened" } else { "Open" };
            EventLine::Result(format!("{GOOD}{verb}{GOOD:#} {}", printable(url)))
        }
        HandInEvent::SubmitByHand { language, step } => EventLine::Result(by_hand(language, step)),
        HandInEvent::Waiting(awaited) => EventLine::Progress(waiting(*awaited).to_owned()),
        HandInEvent::HandedToCph => {
            EventLine::Result(format!("{GOOD}Handed{GOOD:#} to cph-submit, which submits it"))
        }
        HandInEvent::ExtensionSlow => {
            EventLine::Progress("The extension has not answered yet.".to_owned())
        }
        HandInEvent::Elsewhere { page } => EventLine::Progress(format!(
            "The browser shows {}. Log in there if it asks, and go on to the form in the same tab.",
            one_line(page)
        )),
        HandInEvent::FormAbsent { bundle_file } => EventLine::Progress(format!(
            "The page shows no form yet. If it is a bot check or a login, pass it, and the form \
             is filled then. To paste instead, this bundle is in {}",
            shown(bundle_file)
        )),
        HandInEvent::LanguageNeeded { language } => EventLine::Progress(format!(
            "Pick {GOOD}{}{GOOD:#} on the page, and the editor is filled.",
            printable(language)
        )),
        HandInEvent::DraftKept { file } => {
            EventLine::Result(format!("{GOOD}Kept{GOOD:#} what the editor held in {}", shown(file)))
        }
        HandInEvent::FormFilled(form) => EventLine::Result(filled(form)),
        HandInEvent::Pressed(_) => EventLine::Progress("Waiting for the verdict.".to_owned()),
        HandInEvent::Submission(state) => submission(state),
        HandInEvent::FailingCase { name, folder, is_new: true } => EventLine::Result(format!(
            "{GOOD}Saved{GOOD:#} the failing input as case {} in {}",
            printable(name),
            shown(folder)
        )),
        HandInEvent::FailingCase { name, is_new: false, .. } => {
            EventLine::Result(format!("The failing input is case {}", printable(name)))
        }
        HandInEvent::RejectionSaved { file } => EventLine::Result(format!(
            "The rejected output is in {}, and is WA from now on",
            shown(file)
        )),
    }
}

fn handing_in(summary: &BundleSummary) -> String {
    let mut details = grouped(summary.bytes);
    if let Some(limit) = summary.limit {
        details += &format!(" of {}", grouped(limit));
    }
    details += " bytes";
    if let Some(compiler) = &summary.checked_by {
        details += &format!(", checked by {compiler}");
    }
    format!("Handing in {}: {FAINT}{details}{FAINT:#}", shown(&summary.source))
}

fn clipboard(state: &Clipboard) -> EventLine {
    match state {
        Clipboard::Copied => EventLine::Progress(format!("{GOOD}Copied{GOOD:#} to the clipboard")),
        Clipboard::AskedTerminal { bundle_file } => EventLine::Warning(format!(
            "asked the terminal to copy, which not all do; the bundle is also in {}",
            shown(bundle_file)
        )),
        Clipboard::Unavailable { why, bundle_file } => EventLine::Warning(format!(
            "no clipboard ({why}); the bundle is in {}",
            shown(bundle_file)
        )),
    }
}

fn by_hand(language: &str, step: &ManualStep) -> String {
    let action = match step {
        ManualStep::Paste | ManualStep::PasteFrom(_) => "paste".to_owned(),
        ManualStep::Upload(file) => format!("upload {}", shown(file)),
    };
    let mut advice = format!("Pick {GOOD}{}{GOOD:#}, {action}, and submit.", printable(language));
    if let ManualStep::PasteFrom(file) = step {
        advice += &format!(" This bundle is in {}", shown(file));
    }
    advice
}

fn waiting(awaited: Awaited) -> &'static str {
    match awaited {
        Awaited::Cph => "Waiting for cph-submit to take the job. Ctrl-C withdraws it.",
        Awaited::Extension => "Waiting for the extension. Ctrl-C stops waiting.",
        Awaited::CodeforcesApi => "Asking Codeforces for the verdict. Ctrl-C stops waiting.",
    }
}

fn filled(form: &FilledForm) -> String {
    let in_language = match &form.chosen_language {
        Some(chosen) => format!(" as {}", one_line(chosen)),
        None => String::new(),
    };
    let language = printable(&form.language);
    let steps = match form.remaining {
        RemainingSteps::Nothing => "Press Submit".to_owned(),
        RemainingSteps::LogIn => "Log in".to_owned(),
        RemainingSteps::PickLanguage => format!("Pick {language}, and press Submit"),
        RemainingSteps::PickProblem => "Pick the problem, and press Submit".to_owned(),
        RemainingSteps::PickProblemAndLanguage => {
            format!("Pick the problem and {language}, and press Submit")
        }
    };
    format!(
        "{GOOD}Filled{GOOD:#} the form{in_language}, and read the same {} bytes back. {steps}.",
        grouped(form.bytes)
    )
}

fn submission(submission: &SiteSubmission) -> EventLine {
    let text = format!("Submission {}: {}", submission.id, quoted(&submission.verdict));
    match submission.state {
        SubmissionState::Pending => EventLine::Progress(format!("{FAINT}{text}{FAINT:#}")),
        SubmissionState::Accepted => EventLine::Result(format!("{GOOD}{text}{GOOD:#}")),
        SubmissionState::Rejected | SubmissionState::Unjudged => {
            EventLine::Result(format!("{BAD}{text}{BAD:#}"))
        }
    }
}
