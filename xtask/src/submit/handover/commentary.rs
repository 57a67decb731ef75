//! Which of the tab's events the user hears of, and as what.

use std::path::PathBuf;

use anyhow::Result;

use crate::extension::job::{
    FieldCheck, FormChecks, FormSight, PressProgress, ReadyForm, SiteSubmission, SubmissionState,
    TabEvent,
};
use crate::submit::event::{
    FilledForm, HandInEvent, HandInSink, ManualStep, RemainingSteps, Warning,
};
use crate::submit::outcome::SetbackCause;

pub struct Commentary<'a> {
    /// What the form calls the language.
    language: String,
    /// The size of the bundle.
    bytes: u64,
    /// Writes the bundle to a file, which is done only when an event names one.
    save_bundle: &'a dyn Fn() -> Result<PathBuf>,
    sink: HandInSink<'a>,
    /// The warnings since the last press, each of which is given once.
    warnings: Vec<Warning>,
    last_pending: Option<SiteSubmission>,
    has_advised_pasting: bool,
}

impl<'a> Commentary<'a> {
    pub fn new(
        language: String,
        bytes: u64,
        save_bundle: &'a dyn Fn() -> Result<PathBuf>,
        sink: HandInSink<'a>,
    ) -> Self {
        Commentary {
            language,
            bytes,
            save_bundle,
            sink,
            warnings: Vec::new(),
            last_pending: None,
            has_advised_pasting: false,
        }
    }

    pub fn tell(&mut self, event: &TabEvent) -> Result<()> {
        match event {
            TabEvent::OtherTab => self.warn(Warning::OtherTab),
            TabEvent::Elsewhere(page) => self.report(HandInEvent::Elsewhere { page: page.clone() }),
            TabEvent::Form(FormSight::Absent) => {
                self.report(HandInEvent::FormAbsent { bundle_file: (self.save_bundle)()? });
            }
            TabEvent::Form(FormSight::NeedsLanguage) => {
                self.report(HandInEvent::LanguageNeeded { language: self.language.clone() });
            }
            TabEvent::Form(FormSight::Ready(form)) => self.ready(form)?,
            TabEvent::Changed { before, now } => self.changed(before, now)?,
            TabEvent::Kept(file) => self.report(HandInEvent::DraftKept { file: file.clone() }),
            TabEvent::Pressed(checks) => self.pressed(*checks),
            TabEvent::Progress(PressProgress::Refused { why }) => {
                self.warn(Warning::PressRefused { why: why.clone() });
            }
            TabEvent::Progress(PressProgress::Unreadable { why }) => {
                self.warn(Warning::Setback(SetbackCause::Reported(why.clone()).into()));
            }
            TabEvent::Progress(PressProgress::Found { submission }) => self.found(submission),
            // These are of no interest, or end the hand-over, whose end is reported.
            TabEvent::Outdated
            | TabEvent::Form(_)
            | TabEvent::Identified(_)
            | TabEvent::Progress(_) => {}
        }
        Ok(())
    }

    /// Only the first call reports anything.
    pub fn tell_of_slow_start(&mut self) -> Result<()> {
        if !self.has_advised_pasting {
            self.report(HandInEvent::ExtensionSlow);
        }
        self.advise_pasting()
    }

    /// Only the first call reports anything.
    pub fn advise_pasting(&mut self) -> Result<()> {
        if !self.has_advised_pasting {
            let step = ManualStep::PasteFrom((self.save_bundle)()?);
            self.report(HandInEvent::SubmitByHand { language: self.language.clone(), step });
            self.has_advised_pasting = true;
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning.clone());
            self.report(HandInEvent::Warning(warning));
        }
    }

    fn report(&self, event: HandInEvent) {
        (self.sink)(event);
    }

    fn ready(&mut self, form: &ReadyForm) -> Result<()> {
        if form.is_logged_out {
            self.warn(Warning::LoggedOut);
        }
        if form.checks.text != FieldCheck::Right {
            let bundle_file = (self.save_bundle)()?;
            self.warn(Warning::EditorDiffers { was_filled: form.was_filled, bundle_file });
            return Ok(());
        }
        let chosen_language =
            form.language.clone().filter(|_| form.checks.language == FieldCheck::Right);
        let has_problem = form.checks.problem == FieldCheck::Right;
        let remaining = match (has_problem, &chosen_language) {
            _ if form.is_logged_out => RemainingSteps::LogIn,
            (true, Some(_)) => RemainingSteps::Nothing,
            (true, None) => RemainingSteps::PickLanguage,
            (false, Some(_)) => RemainingSteps::PickProblem,
            (false, None) => RemainingSteps::PickProblemAndLanguage,
        };
        self.report(HandInEvent::FormFilled(FilledForm {
            bytes: self.bytes,
            language: self.language.clone(),
            chosen_language,
            remaining,
        }));
        Ok(())
    }

    fn changed(&mut self, before: &ReadyForm, now: &ReadyForm) -> Result<()> {
        let has_gone_wrong = |field: fn(FormChecks) -> FieldCheck| {
            field(before.checks) == FieldCheck::Right && field(now.checks) == FieldCheck::Wrong
        };
        if has_gone_wrong(|checks| checks.text) {
            let bundle_file = (self.save_bundle)()?;
            self.warn(Warning::EditorChanged { bundle_file });
        }
        if has_gone_wrong(|checks| checks.problem) {
            self.warn(Warning::ProblemChanged);
        }
        if has_gone_wrong(|checks| checks.language) {
            self.warn(Warning::LanguageChanged { language: self.language.clone() });
        }
        if now.is_logged_out {
            self.warn(Warning::LoggedOut);
        }
        Ok(())
    }

    fn pressed(&mut self, checks: FormChecks) {
        self.warnings.clear();
        match checks.text {
            FieldCheck::Right => {}
            FieldCheck::Wrong => self.warn(Warning::SentOtherText),
            FieldCheck::Unknown => self.warn(Warning::SentUnreadText),
        }
        if checks.language == FieldCheck::Wrong {
            self.warn(Warning::SentOtherLanguage { language: self.language.clone() });
        }
        // A press for another problem ends the hand-over, with that as its reason.
        if checks.problem != FieldCheck::Wrong {
            self.report(HandInEvent::Pressed(checks));
        }
    }

    /// A final state is left to the outcome, which the API may bring as well.
    fn found(&mut self, submission: &SiteSubmission) {
        let is_new = self.last_pending.as_ref() != Some(submission);
        if submission.state == SubmissionState::Pending && is_new {
            self.last_pending = Some(submission.clone());
            self.report(HandInEvent::Submission(submission.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::FieldCheck::{Right, Unknown, Wrong};
    use super::*;

    const RIGHT: FormChecks = FormChecks { text: Right, problem: Right, language: Right };

    fn reported(act: impl FnOnce(&mut Commentary)) -> Vec<HandInEvent> {
        let (sender, events) = mpsc::channel();
        let sink = |event| sender.send(event).unwrap();
        act(&mut Commentary::new("Rust".into(), 9, &|| Ok("p.rs".into()), &sink));
        events.try_iter().collect()
    }

    fn told(events: &[TabEvent]) -> Vec<HandInEvent> {
        reported(|commentary| events.iter().for_each(|event| commentary.tell(event).unwrap()))
    }

    fn form(checks: FormChecks) -> ReadyForm {
        let language = Some("Rust 2021".to_owned());
        ReadyForm { checks, language, was_filled: true, is_logged_out: false }
    }

    fn ready(form: ReadyForm) -> Vec<HandInEvent> {
        told(&[TabEvent::Form(FormSight::Ready(form))])
    }

    #[test]
    fn a_filled_form_says_what_is_left_to_do() {
        for (problem, language, is_logged_out, expected) in [
            (Right, Right, false, RemainingSteps::Nothing),
            (Right, Wrong, false, RemainingSteps::PickLanguage),
            (Unknown, Right, false, RemainingSteps::PickProblem),
            (Wrong, Unknown, false, RemainingSteps::PickProblemAndLanguage),
            (Right, Right, true, RemainingSteps::LogIn),
        ] {
            let checks = FormChecks { text: Right, problem, language };
            let events = ready(ReadyForm { is_logged_out, ..form(checks) });
            let Some(HandInEvent::FormFilled(filled)) = events.last() else { panic!("{events:?}") };
            assert_eq!(filled.remaining, expected);
            assert_eq!(filled.chosen_language.is_some(), language == Right);
            assert_eq!(events.contains(&HandInEvent::Warning(Warning::LoggedOut)), is_logged_out);
        }
    }

    #[test]
    fn a_form_is_not_called_filled_unless_the_bundle_was_read_back() {
        for text in [Wrong, Unknown] {
            let warning = Warning::EditorDiffers { was_filled: true, bundle_file: "p.rs".into() };
            assert_eq!(ready(form(FormChecks { text, ..RIGHT })), [HandInEvent::Warning(warning)]);
        }
    }

    #[test]
    fn a_change_is_told_only_where_a_field_goes_from_right_to_wrong() {
        let before = form(FormChecks { text: Right, problem: Right, language: Unknown });
        let now = form(FormChecks { text: Unknown, problem: Wrong, language: Wrong });
        let events = told(&[TabEvent::Changed { before, now }]);
        assert_eq!(events, [HandInEvent::Warning(Warning::ProblemChanged)]);
    }

    #[test]
    fn a_warning_is_given_once_between_presses() {
        let (other_tab, warning) = (TabEvent::OtherTab, HandInEvent::Warning(Warning::OtherTab));
        let events =
            told(&[other_tab.clone(), other_tab.clone(), TabEvent::Pressed(RIGHT), other_tab]);
        assert_eq!(events, [warning.clone(), HandInEvent::Pressed(RIGHT), warning]);
    }

    #[test]
    fn a_press_for_another_problem_starts_no_wait() {
        let checks = FormChecks { text: Wrong, problem: Wrong, language: Right };
        assert_eq!(
            told(&[TabEvent::Pressed(checks)]),
            [HandInEvent::Warning(Warning::SentOtherText)]
        );
    }

    #[test]
    fn each_pending_state_is_told_once_and_the_verdict_not_at_all() {
        let submission = |state, verdict: &str| SiteSubmission {
            id: 7,
            state,
            verdict: verdict.to_owned(),
            failure: None,
        };
        let queued = submission(SubmissionState::Pending, "In queue");
        let running = submission(SubmissionState::Pending, "Running");
        let accepted = submission(SubmissionState::Accepted, "Accepted");
        let found = [queued.clone(), queued.clone(), running.clone(), accepted]
            .map(|submission| TabEvent::Progress(PressProgress::Found { submission }));
        assert_eq!(told(&found), [queued, running].map(HandInEvent::Submission));
    }

    #[test]
    fn pasting_is_advised_once() {
        let events = reported(|commentary| {
            commentary.tell_of_slow_start().unwrap();
            commentary.tell_of_slow_start().unwrap();
            commentary.advise_pasting().unwrap();
        });
        let step = ManualStep::PasteFrom("p.rs".into());
        let advice = HandInEvent::SubmitByHand { language: "Rust".into(), step };
        assert_eq!(events, [HandInEvent::ExtensionSlow, advice]);
    }
}
