//! Tells the user how a job goes through the browser extension.

use anyhow::Result;

use super::copy;
use super::started::one_line;
use super::terminal::{self, FAINT, GOOD};
use crate::bundle::Bundle;
use crate::extension::job::{
    Check, Event, FormChecks, FormSight, Progress, ReadyForm, SiteSubmission, SubmissionState,
};
use crate::files;
use crate::text::{clipped, grouped, printable};
use crate::workspace::{Problem, Workspace};

pub struct Narrator<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    bundle: &'a Bundle,
    /// What the form calls the language.
    language: &'a str,
    /// The warnings since the last press, each of which is given once.
    warnings: Vec<String>,
    last_state: String,
}

impl<'a> Narrator<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        bundle: &'a Bundle,
        language: &'a str,
    ) -> Self {
        let (warnings, last_state) = (Vec::new(), String::new());
        Narrator { workspace, problem, bundle, language, warnings, last_state }
    }

    pub fn tell(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::OtherTab => {
                self.warn("the form has opened in another tab too, and is not filled twice");
            }
            Event::Elsewhere(page) => terminal::progress(format_args!(
                "The browser shows {}. Log in there if it asks, and go on to the form in the same \
                 tab.",
                one_line(page)
            )),
            Event::Form(FormSight::Absent) => terminal::progress(format_args!(
                "The page shows no form yet. If it is a bot check or a login, pass it, and the form \
                 is filled then. To paste instead, this bundle is in {}",
                self.bundle_file()?
            )),
            Event::Form(FormSight::NeedsLanguage) => terminal::progress(format_args!(
                "Pick {GOOD}{}{GOOD:#} on the page, and the editor is filled.",
                self.language
            )),
            Event::Form(FormSight::Ready(form)) => self.ready(form)?,
            Event::Changed { before, now } => self.changed(before, now)?,
            Event::Kept(file) => terminal::result(format_args!(
                "{GOOD}Kept{GOOD:#} what the editor held in {}",
                files::shown(file)
            ))?,
            Event::Pressed(checks) => self.pressed(*checks),
            Event::Progress(Progress::Refused { why }) => {
                self.warn(&format!("{}; you may press Submit again", quoted(why)));
            }
            Event::Progress(Progress::Unreadable { why }) => self.warn(&quoted(why)),
            Event::Progress(Progress::Found { submission }) => self.pending(submission),
            Event::Outdated | Event::Form(_) | Event::Identified(_) | Event::Progress(_) => {}
        }
        Ok(())
    }

    /// The clipboard may hold another job's bundle by now, so this names a file.
    pub fn advise_pasting(&self) -> Result<()> {
        terminal::result(format_args!(
            "Pick {GOOD}{}{GOOD:#}, paste, and submit. This bundle is in {}",
            self.language,
            self.bundle_file()?
        ))
    }

    fn pending(&mut self, submission: &SiteSubmission) {
        let state = described(submission);
        if submission.state == SubmissionState::Pending && state != self.last_state {
            terminal::progress(format_args!("{FAINT}{state}{FAINT:#}"));
            self.last_state = state;
        }
    }

    fn ready(&mut self, form: &ReadyForm) -> Result<()> {
        let FormChecks { text, problem, language } = form.checks;
        if form.is_logged_out {
            self.logged_out();
        }
        if text != Check::Right {
            let fact = match form.was_filled {
                true => "the editor changed the bundle as it went in",
                false => "the editor does not hold the judged bundle",
            };
            let file = self.bundle_file()?;
            self.warn(&format!("{fact}; the page offers to copy it, and it is in {file}"));
            return Ok(());
        }
        let chosen = form.language.as_deref().filter(|_| language == Check::Right);
        let in_language = chosen.map_or(String::new(), |it| format!(" as {}", one_line(it)));
        let steps = match (problem, chosen) {
            _ if form.is_logged_out => "Log in".to_owned(),
            (Check::Right, Some(_)) => "Press Submit".to_owned(),
            (Check::Right, None) => format!("Pick {}, and press Submit", self.language),
            (_, Some(_)) => "Pick the problem, and press Submit".to_owned(),
            (_, None) => format!("Pick the problem and {}, and press Submit", self.language),
        };
        let bytes = grouped(self.bundle.text.len() as u64);
        terminal::result(format_args!(
            "{GOOD}Filled{GOOD:#} the form{in_language}, and read the same {bytes} bytes back. \
             {steps}."
        ))
    }

    fn changed(&mut self, before: &ReadyForm, now: &ReadyForm) -> Result<()> {
        let has_gone_wrong = |part: fn(FormChecks) -> Check| {
            part(before.checks) == Check::Right && part(now.checks) == Check::Wrong
        };
        if has_gone_wrong(|checks| checks.text) {
            let file = self.bundle_file()?;
            self.warn(&format!("the editor no longer holds the judged bundle, which is in {file}"));
        }
        if has_gone_wrong(|checks| checks.problem) {
            self.warn("the form is now for another problem");
        }
        if has_gone_wrong(|checks| checks.language) {
            self.warn(&format!("the form's language is no longer {}", self.language));
        }
        if now.is_logged_out {
            self.logged_out();
        }
        Ok(())
    }

    fn logged_out(&mut self) {
        self.warn("you are logged out; log in in the same tab, and the editor is filled again");
    }

    fn pressed(&mut self, checks: FormChecks) {
        self.warnings.clear();
        match checks.text {
            Check::Right => {}
            Check::Wrong => self.warn("what you submitted is not the judged bundle"),
            Check::Unknown => self.warn("what you submitted could not be read back"),
        }
        if checks.language == Check::Wrong {
            self.warn(&format!("you submitted it in another language than {}", self.language));
        }
        if checks.problem != Check::Wrong {
            terminal::progress("Waiting for the verdict.");
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            terminal::warning(warning);
            self.warnings.push(warning.to_owned());
        }
    }

    fn bundle_file(&self) -> Result<String> {
        copy::saved(self.workspace, self.problem, &self.bundle.text)
    }
}

pub fn described(submission: &SiteSubmission) -> String {
    format!("Submission {}: {}", submission.id, quoted(&submission.verdict))
}

/// The site's or the extension's words, made safe for a line.
pub fn quoted(words: &str) -> String {
    printable(&clipped(words, 300).replace('\n', " "))
}
