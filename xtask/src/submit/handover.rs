//! How long a job in the browser is waited for, and why it ends with no verdict.

use std::time::Duration;

use super::QUEUE_LIMIT;
use crate::extension::job::{Check, Event, FormSight, Progress, SiteSubmission, SubmissionState};

/// The time in which a browser starts and opens a tab.
const FIRST_REPORT_LIMIT: Duration = Duration::from_secs(30);
/// A tab reports at least once a second, unless the browser has put it to sleep.
const SHORT_SILENCE: Duration = Duration::from_secs(10);
/// A tab that sleeps works once a minute.
const LONG_SILENCE: Duration = Duration::from_secs(90);
/// How long a list may be unreadable before the API takes over.
const UNREADABLE_LIMIT: Duration = Duration::from_secs(30);

/// Times are since the job was offered.
pub struct Handover {
    /// How long the user, or the site, may take over each step.
    patience: Duration,
    follows: bool,
    /// Whether the API of Codeforces can take over from a silent tab or an unreadable list.
    has_api: bool,
    stage: Stage,
    since: Duration,
    /// When the submission got its id.
    identified: Option<Duration>,
}

#[derive(Debug, PartialEq)]
pub enum HandoverEnd {
    /// The site is done with it.
    Final(SiteSubmission),
    /// The form is ready, and no verdict was asked for.
    Ready,
    /// The bundle did not get into the form, for this reason.
    NotFilled(String),
    /// The tab saw no submission that is sure to be the job's, and the API could only guess.
    NoSubmission(String),
    /// The tab or the list is out of reach, and the API may know more.
    Lost(String),
}

/// What is being waited for.
#[derive(Debug, PartialEq)]
enum Stage {
    Extension,
    Form,
    /// The way back from this page.
    Return(String),
    /// After a press that was refused for this reason, or the first.
    Press(Option<String>),
    Answer,
    Row,
    /// A page that cannot be read, for this reason.
    Reading(String),
    Verdict,
}

impl Handover {
    pub fn new(patience: Duration, follows: bool, has_api: bool) -> Self {
        let (stage, since) = (Stage::Extension, Duration::ZERO);
        Handover { patience, follows, has_api, stage, since, identified: None }
    }

    pub fn has_heard(&self) -> bool {
        self.stage != Stage::Extension
    }

    pub fn hear(&mut self, event: &Event, now: Duration) -> Option<HandoverEnd> {
        let stage = match event {
            Event::Outdated => {
                let why = "the extension does not match this ladle; run `ladle extension`, and \
                           reload it in the browser";
                return Some(HandoverEnd::NotFilled(why.to_owned()));
            }
            Event::Form(FormSight::Failed { why }) => {
                return Some(HandoverEnd::NotFilled(why.clone()));
            }
            Event::Form(FormSight::Ready(form)) if !self.follows && !form.is_logged_out => {
                return Some(HandoverEnd::Ready);
            }
            Event::Pressed(checks) if checks.problem == Check::Wrong => {
                let why = "the form was sent for another problem";
                return Some(HandoverEnd::NoSubmission(why.to_owned()));
            }
            Event::Progress(progress) => return self.progress(progress, now),
            Event::Identified(_) => {
                self.identified = Some(now);
                Stage::Verdict
            }
            Event::Pressed(_) => Stage::Answer,
            Event::Kept(_) | Event::OtherTab => return None,
            // What went wrong with the last press remains the reason.
            _ if matches!(self.stage, Stage::Press(Some(_))) => {
                self.since = now;
                return None;
            }
            Event::Elsewhere(page) => Stage::Return(page.clone()),
            Event::Form(FormSight::Ready(_)) | Event::Changed { .. } => Stage::Press(None),
            Event::Form(_) => Stage::Form,
        };
        (self.stage, self.since) = (stage, now);
        None
    }

    fn progress(&mut self, progress: &Progress, now: Duration) -> Option<HandoverEnd> {
        let stage = match progress {
            Progress::Found { submission } if submission.state != SubmissionState::Pending => {
                return Some(HandoverEnd::Final(submission.clone()));
            }
            Progress::Undecided { why } => return Some(HandoverEnd::NoSubmission(why.clone())),
            Progress::Unreadable { why } => Stage::Reading(why.clone()),
            Progress::Refused { why } => Stage::Press(Some(why.clone())),
            _ if self.identified.is_some() => Stage::Verdict,
            Progress::Sent => Stage::Answer,
            Progress::Answered | Progress::Found { .. } => Stage::Row,
        };
        (self.stage, self.since) = (stage, now);
        None
    }

    /// The end, if the time for this step is up. The tab has said nothing during `silence`.
    pub fn expiry(&self, now: Duration, silence: Duration) -> Option<HandoverEnd> {
        let is_overdue = match self.stage {
            Stage::Extension => now > self.patience.min(FIRST_REPORT_LIMIT),
            Stage::Verdict => self.identified.is_some_and(|then| now > then + QUEUE_LIMIT),
            Stage::Reading(_) if self.has_api && self.identified.is_none() => {
                now > self.since + self.patience.min(UNREADABLE_LIMIT)
            }
            _ => now > self.since + self.patience,
        };
        // Before a press, the user may be logging in on another site.
        let silence_limit = match self.stage {
            Stage::Extension | Stage::Form | Stage::Return(_) | Stage::Press(Some(_)) => None,
            _ if self.has_api => Some(SHORT_SILENCE),
            Stage::Press(None) => Some(self.patience.max(SHORT_SILENCE)),
            _ => Some(self.patience.clamp(SHORT_SILENCE, LONG_SILENCE)),
        };
        let is_gone = |limit| silence > limit || is_overdue && silence > self.patience / 2;
        if silence_limit.is_some_and(is_gone) {
            return Some(HandoverEnd::Lost("its tab was closed, or has left the site".to_owned()));
        }
        is_overdue.then(|| self.overdue())
    }

    fn overdue(&self) -> HandoverEnd {
        use HandoverEnd::{Lost, NoSubmission, NotFilled};
        let seconds = self.patience.as_secs();
        match &self.stage {
            Stage::Extension => NotFilled("the extension did not answer".to_owned()),
            Stage::Form => NotFilled(format!("the form was not ready in {seconds} s")),
            Stage::Return(page) => {
                NotFilled(format!("the tab went to {page}, and not to the form within {seconds} s"))
            }
            Stage::Press(None) => {
                NoSubmission(format!("the page was not seen to submit within {seconds} s"))
            }
            Stage::Press(Some(why)) => NoSubmission(why.clone()),
            Stage::Answer => {
                Lost(format!("the site gave no answer that ladle knows within {seconds} s"))
            }
            Stage::Row => NoSubmission(format!(
                "no new submission that is sure to be this one showed up within {seconds} s"
            )),
            Stage::Reading(why) => Lost(why.clone()),
            Stage::Verdict => {
                Lost(format!("it is still not judged after {} minutes", QUEUE_LIMIT.as_secs() / 60))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::HandoverEnd::{Lost, NoSubmission, NotFilled};
    use super::*;
    use crate::extension::job::{FormChecks, ReadyForm};

    const RIGHT: FormChecks =
        FormChecks { text: Check::Right, problem: Check::Right, language: Check::Right };

    fn ready() -> Event {
        let (language, was_filled, is_logged_out) = (None, true, false);
        Event::Form(FormSight::Ready(ReadyForm {
            checks: RIGHT,
            language,
            was_filled,
            is_logged_out,
        }))
    }

    /// The second at which it ends, and how, if the tab falls silent or not after these events.
    fn end(events: &[Event], has_api: bool, is_silent: bool) -> (u64, HandoverEnd) {
        let mut handover = Handover::new(Duration::from_secs(180), true, has_api);
        if let Some(end) = events.iter().find_map(|event| handover.hear(event, Duration::ZERO)) {
            return (0, end);
        }
        let at = |second| {
            let now = Duration::from_secs(second);
            Some((second - 1, handover.expiry(now, if is_silent { now } else { Duration::ZERO })?))
        };
        (1..).find_map(at).unwrap()
    }

    #[test]
    fn each_wait_ends_with_its_own_reason() {
        let why = || "why".to_owned();
        let gone = || Lost("its tab was closed, or has left the site".to_owned());
        let (pressed, listed) = (Event::Pressed(RIGHT), Event::Identified(7));
        let refused = Event::Progress(Progress::Refused { why: why() });
        let unreadable = Event::Progress(Progress::Unreadable { why: why() });

        let unanswered = NotFilled("the extension did not answer".to_owned());
        assert_eq!(end(&[], false, true), (30, unanswered));
        let unready = NotFilled("the form was not ready in 180 s".to_owned());
        assert_eq!(end(&[Event::Form(FormSight::Absent)], true, true), (180, unready));
        assert_eq!(end(&[ready()], false, true), (180, gone()));
        assert_eq!(end(&[ready()], true, true), (10, gone()));
        assert_eq!(end(&[pressed.clone(), listed.clone()], false, true), (90, gone()));
        assert_eq!(end(&[pressed.clone(), listed.clone()], false, false).0, 900);
        assert_eq!(
            end(&[pressed.clone(), refused, ready()], true, true),
            (180, NoSubmission(why()))
        );
        assert_eq!(end(&[pressed.clone(), unreadable.clone()], false, false), (180, Lost(why())));
        assert_eq!(end(&[pressed.clone(), unreadable.clone()], true, false), (30, Lost(why())));
        assert_eq!(end(&[pressed, listed, unreadable], true, false), (180, Lost(why())));
    }
}
