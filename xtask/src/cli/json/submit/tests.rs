//! Pins each kind of event: its name, its fields and its sentence.

use serde_json::{Value, json};

use crate::extension::job::{FieldCheck, FormChecks, SiteSubmission, SubmissionState};
use crate::judge::Verdict;
use crate::submit::{
    Awaited, BundleSummary, Clipboard, FilledForm, HandInEvent, ManualStep, RemainingSteps, Warning,
};

#[track_caller]
fn pin(event: HandInEvent, mut fields: Value, message: &str) {
    fields["message"] = message.into();
    fields["problem"] = "p".into();
    for key in ["source", "file", "folder"] {
        if let Some(Value::String(path)) = fields.get_mut(key) {
            *path = super::full(path.as_ref());
        }
    }
    assert_eq!(json!(super::event(&event, "p")), fields);
}

#[test]
fn a_warning_has_only_its_message() {
    pin(
        HandInEvent::Warning(Warning::Fails(Verdict::WrongAnswer)),
        json!({"event": "warning"}),
        "handing it in despite WA",
    );
}

#[test]
fn the_bundle_and_the_clipboard() {
    pin(
        HandInEvent::HandingIn(BundleSummary {
            source: "p/main.rs".into(),
            bytes: 1234,
            limit: Some(65536),
            language: "Rust 2021".into(),
            checked_by: Some("rustc 1.89.0".into()),
        }),
        json!({
            "event": "handing_in", "source": "p/main.rs", "bytes": 1234, "limit": 65536,
            "language": "Rust 2021", "checked_by": "rustc 1.89.0",
        }),
        "Handing in p/main.rs: 1,234 of 65,536 bytes, checked by rustc 1.89.0",
    );
    pin(
        HandInEvent::Clipboard(Clipboard::Copied),
        json!({"event": "clipboard", "state": "copied", "file": null}),
        "Copied to the clipboard",
    );
    pin(
        HandInEvent::Clipboard(Clipboard::AskedTerminal { bundle_file: "p.rs".into() }),
        json!({"event": "clipboard", "state": "asked_terminal", "file": "p.rs"}),
        "asked the terminal to copy, which not all do; the bundle is also in p.rs",
    );
    let why = "no desktop".to_owned();
    pin(
        HandInEvent::Clipboard(Clipboard::Unavailable { why, bundle_file: "p.rs".into() }),
        json!({"event": "clipboard", "state": "unavailable", "file": "p.rs"}),
        "no clipboard (no desktop); the bundle is in p.rs",
    );
}

#[test]
fn the_form_and_what_to_do_there_by_hand() {
    for (opened, message) in [(true, "Opened https://oj.test/"), (false, "Open https://oj.test/")] {
        pin(
            HandInEvent::Form { url: "https://oj.test/".into(), is_open: opened },
            json!({"event": "form", "url": "https://oj.test/", "opened": opened}),
            message,
        );
    }
    for (step, action, file, message) in [
        (ManualStep::Paste, "paste", None, "Pick Rust, paste, and submit."),
        (
            ManualStep::PasteFrom("p.rs".into()),
            "paste",
            Some("p.rs"),
            "Pick Rust, paste, and submit. This bundle is in p.rs",
        ),
        (
            ManualStep::Upload("p.rs".into()),
            "upload",
            Some("p.rs"),
            "Pick Rust, upload p.rs, and submit.",
        ),
    ] {
        pin(
            HandInEvent::SubmitByHand { language: "Rust".into(), step },
            json!({"event": "submit_by_hand", "language": "Rust", "action": action, "file": file}),
            message,
        );
    }
}

#[test]
fn the_waits() {
    for (awaited, on, message) in [
        (Awaited::Cph, "cph", "Waiting for cph-submit to take the job. Ctrl-C withdraws it."),
        (Awaited::Extension, "extension", "Waiting for the extension. Ctrl-C stops waiting."),
        (
            Awaited::CodeforcesApi,
            "codeforces",
            "Asking Codeforces for the verdict. Ctrl-C stops waiting.",
        ),
    ] {
        pin(HandInEvent::Waiting(awaited), json!({"event": "waiting", "on": on}), message);
    }
    pin(
        HandInEvent::HandedToCph,
        json!({"event": "handed_to_cph"}),
        "Handed to cph-submit, which submits it",
    );
    pin(
        HandInEvent::ExtensionSlow,
        json!({"event": "extension_slow"}),
        "The extension has not answered yet.",
    );
}

#[test]
fn the_way_to_the_form() {
    pin(
        HandInEvent::Elsewhere { page: "https://oj.test/login".into() },
        json!({"event": "elsewhere", "page": "https://oj.test/login"}),
        "The browser shows https://oj.test/login. Log in there if it asks, and go on to the form \
         in the same tab.",
    );
    pin(
        HandInEvent::FormAbsent { bundle_file: "p.rs".into() },
        json!({"event": "form_absent", "file": "p.rs"}),
        "The page shows no form yet. If it is a bot check or a login, pass it, and the form is \
         filled then. To paste instead, this bundle is in p.rs",
    );
    pin(
        HandInEvent::LanguageNeeded { language: "Rust".into() },
        json!({"event": "language_needed", "language": "Rust"}),
        "Pick Rust on the page, and the editor is filled.",
    );
    pin(
        HandInEvent::DraftKept { file: "drafts/p.rs".into() },
        json!({"event": "draft_kept", "file": "drafts/p.rs"}),
        "Kept what the editor held in drafts/p.rs",
    );
}

#[test]
fn the_filled_form_and_the_press() {
    for (remaining, names, steps) in [
        (RemainingSteps::Nothing, json!([]), "Press Submit"),
        (RemainingSteps::LogIn, json!(["log_in"]), "Log in"),
        (RemainingSteps::PickLanguage, json!(["pick_language"]), "Pick Rust, and press Submit"),
        (
            RemainingSteps::PickProblem,
            json!(["pick_problem"]),
            "Pick the problem, and press Submit",
        ),
        (
            RemainingSteps::PickProblemAndLanguage,
            json!(["pick_problem", "pick_language"]),
            "Pick the problem and Rust, and press Submit",
        ),
    ] {
        let (language, chosen_language) = ("Rust".into(), Some("Rust 1.89".into()));
        pin(
            HandInEvent::FormFilled(FilledForm {
                bytes: 1234,
                language,
                chosen_language,
                remaining,
            }),
            json!({
                "event": "form_filled", "bytes": 1234, "language": "Rust",
                "chosen_language": "Rust 1.89", "remaining": names,
            }),
            &format!("Filled the form as Rust 1.89, and read the same 1,234 bytes back. {steps}."),
        );
    }
    pin(
        HandInEvent::Pressed(FormChecks {
            text: FieldCheck::Right,
            problem: FieldCheck::Unknown,
            language: FieldCheck::Wrong,
        }),
        json!({
            "event": "pressed", "text_matches": true, "problem_matches": null,
            "language_matches": false,
        }),
        "Waiting for the verdict.",
    );
}

#[test]
fn a_verdict_has_the_sites_own_words_and_a_message_that_is_safe_to_print() {
    let verdict = "틀렸습니다\n\x1b[2J";
    for (state, name) in [
        (SubmissionState::Pending, "pending"),
        (SubmissionState::Accepted, "accepted"),
        (SubmissionState::Rejected, "rejected"),
        (SubmissionState::Unjudged, "unjudged"),
    ] {
        let submission = SiteSubmission { id: 7, state, verdict: verdict.into(), failure: None };
        pin(
            HandInEvent::Submission(submission),
            json!({"event": "site_verdict", "id": 7, "state": name, "verdict": verdict}),
            "Submission 7: 틀렸습니다 \\u{1b}[2J",
        );
    }
}

#[test]
fn the_failing_test() {
    for (saved, message) in [
        (true, "Saved the failing input as case 3 in p/cases"),
        (false, "The failing input is case 3"),
    ] {
        pin(
            HandInEvent::FailingCase { name: "3".into(), folder: "p/cases".into(), is_new: saved },
            json!({"event": "failing_case", "name": "3", "folder": "p/cases", "saved": saved}),
            message,
        );
    }
    pin(
        HandInEvent::RejectionSaved { file: "p/rejected.jsonl".into() },
        json!({"event": "rejection_saved", "file": "p/rejected.jsonl"}),
        "The rejected output is in p/rejected.jsonl, and is WA from now on",
    );
}
