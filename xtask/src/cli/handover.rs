//! Tells the user how a job goes through the browser extension.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::started::one_line;
use super::terminal::{self, FAINT, GOOD};
use crate::extension::job::{Event, SiteSubmission, SubmissionState, SubmitJob};
use crate::extension::pairing;
use crate::text::{clipped, grouped, printable};

/// The time in which a browser opens a tab.
const FIRST_REPORT_LIMIT: Duration = Duration::from_secs(10);
/// A browser lets a tab in the background work only once a minute.
const SILENCE_LIMIT: Duration = Duration::from_secs(90);
const QUEUE_LIMIT: Duration = Duration::from_secs(15 * 60);

pub struct Handover<'a> {
    pub job: SubmitJob,
    /// What the form calls the language.
    pub language: &'a str,
    pub bytes: usize,
    /// How long the user may take over each of their steps.
    pub patience: Duration,
    pub follows: bool,
}

pub enum HandoverEnd {
    Judged(SiteSubmission),
    /// The form is filled, and no verdict was asked for.
    Filled,
    /// The bundle is not in the form, for this reason.
    NotFilled(String),
    /// It was in the form, but there is no verdict, for this reason.
    NoVerdict(String),
}

/// What is being waited for.
enum Stage {
    Extension,
    Editor,
    Press,
    Submission,
    Verdict { until: Instant },
}

impl Handover<'_> {
    /// The job has expired when this returns.
    pub fn run(self) -> Result<HandoverEnd> {
        let mut stage = Stage::Extension;
        let mut deadline = Instant::now() + FIRST_REPORT_LIMIT.min(self.patience);
        let mut last = None;
        while let Some(event) = self.job.next_event(deadline) {
            if last.as_ref() != Some(&event) {
                self.tell(&event)?;
                deadline = Instant::now() + self.patience;
            }
            stage = match event {
                Event::Failed(why) => {
                    let why = format!("the page is not as expected ({})", one_line(&why));
                    return Ok(HandoverEnd::NotFilled(why));
                }
                Event::Filled { .. } if !self.follows => return Ok(HandoverEnd::Filled),
                Event::Pressed { is_followed: false, .. } => {
                    let why = "the list of your earlier submissions could not be read, so the \
                               new one cannot be told from them";
                    return Ok(HandoverEnd::NoVerdict(why.to_owned()));
                }
                Event::Submission(own) if own.state != SubmissionState::Pending => {
                    return Ok(HandoverEnd::Judged(own));
                }
                Event::Opened | Event::Elsewhere(_) | Event::NeedsLanguage => Stage::Editor,
                Event::Filled { .. } | Event::Reopened => Stage::Press,
                Event::Pressed { .. } => Stage::Submission,
                Event::Submission(_) => {
                    let until = match stage {
                        Stage::Verdict { until } => until,
                        _ => Instant::now() + QUEUE_LIMIT,
                    };
                    deadline = until.min(Instant::now() + SILENCE_LIMIT);
                    Stage::Verdict { until }
                }
            };
            last = Some(event);
        }
        Ok(self.timed_out(&stage))
    }

    fn tell(&self, event: &Event) -> Result<()> {
        let language = self.language;
        match event {
            Event::Elsewhere(page) => terminal::progress(format_args!(
                "The browser shows {}. Log in there and go on to the form, in the same tab.",
                one_line(page)
            )),
            Event::NeedsLanguage => terminal::progress(format_args!(
                "Pick {GOOD}{language}{GOOD:#} on the page, and the editor is filled."
            )),
            Event::Filled { is_exact: false, .. } => terminal::warning(
                "the editor changed the bundle as it went in; paste it over what is there",
            ),
            Event::Filled { language: chosen, has_problem, .. } => {
                let bytes = grouped(self.bytes as u64);
                let chosen = chosen.as_deref().map(one_line);
                let in_language = chosen.as_ref().map_or(String::new(), |it| format!(" as {it}"));
                let steps = match (has_problem, chosen) {
                    (true, Some(_)) => "Press Submit".to_owned(),
                    (true, None) => format!("Pick {language}, and press Submit"),
                    (false, Some(_)) => "Pick the problem, and press Submit".to_owned(),
                    (false, None) => format!("Pick the problem and {language}, and press Submit"),
                };
                terminal::result(format_args!(
                    "{GOOD}Filled{GOOD:#} the form{in_language}, and read the same {bytes} bytes \
                     back. {steps}."
                ))?;
            }
            Event::Reopened => terminal::warning(
                "the form has loaded again, and is not filled twice; see what the page says, \
                 and paste if need be",
            ),
            Event::Pressed { is_exact, is_followed } => {
                match is_exact {
                    Some(true) => {}
                    Some(false) => terminal::warning("what you submitted is not the judged bundle"),
                    None => terminal::warning("what you submitted could not be read back"),
                }
                if *is_followed {
                    terminal::progress("Waiting for the verdict.");
                }
            }
            Event::Submission(own) if own.state == SubmissionState::Pending => {
                terminal::progress(format_args!("{FAINT}{}{FAINT:#}", described(own)));
            }
            Event::Opened | Event::Failed(_) | Event::Submission(_) => {}
        }
        Ok(())
    }

    fn timed_out(&self, stage: &Stage) -> HandoverEnd {
        let seconds = self.patience.as_secs();
        match stage {
            Stage::Extension => {
                pairing::set_absent(true);
                let why = "the extension did not answer, and is not waited for again until you \
                           send a problem with it or run `ladle extension`";
                HandoverEnd::NotFilled(why.to_owned())
            }
            Stage::Editor => {
                HandoverEnd::NotFilled(format!("the form was not ready in {seconds} s"))
            }
            Stage::Press => {
                HandoverEnd::NoVerdict(format!("Submit was not pressed within {seconds} s"))
            }
            Stage::Submission => {
                HandoverEnd::NoVerdict(format!("no new submission showed up within {seconds} s"))
            }
            Stage::Verdict { .. } => {
                HandoverEnd::NoVerdict("its tab was closed, or it is still in the queue".to_owned())
            }
        }
    }
}

pub fn described(submission: &SiteSubmission) -> String {
    let verdict = clipped(&submission.verdict, 300).replace('\n', " ");
    format!("Submission {}: {}", submission.id, printable(&verdict))
}
