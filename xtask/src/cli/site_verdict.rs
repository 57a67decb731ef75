//! Waits for the site's verdict on what was handed in, and shows it.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use super::failed_test;
use super::handover::{Narrator, described, quoted};
use super::status::Status;
use super::terminal::{self, BAD, FAINT, GOOD};
use crate::extension::job::{Check, Event, Progress, SiteSubmission, SubmissionState, SubmitJob};
use crate::extension::pairing;
use crate::submit::codeforces::{SubmissionStatus, Watch};
use crate::submit::handover::{Handover, HandoverEnd};
use crate::workspace::{Problem, Workspace};
use crate::{fault, files};

/// After this long with no word from the extension, the user had better paste.
const SLOW_EXTENSION: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(200);

pub enum SiteVerdict {
    /// Nothing was there to learn it, or it was not asked for.
    NotAwaited,
    /// With `is_exact`, what the site ran is known to be the judged bundle.
    Learnt {
        submission: SiteSubmission,
        is_exact: bool,
    },
    Unknown(anyhow::Error),
}

/// How long `submit` waits, and whether for a verdict.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub patience: Duration,
    pub follows: bool,
}

/// Once the page has told the submission's id, the API of Codeforces is asked for it too.
pub fn through_extension(
    job: SubmitJob,
    mut narrator: Narrator,
    mut watch: Option<Watch>,
    Waiting { patience, follows }: Waiting,
) -> Result<SiteVerdict> {
    terminal::progress("Waiting for the extension. Ctrl-C stops waiting.");
    let start = Instant::now();
    let mut handover = Handover::new(patience, follows, watch.is_some());
    let (mut is_exact, mut has_advised, mut api) = (false, false, None);
    let end = loop {
        if let Some(event) = job.next_event(TICK) {
            narrator.tell(&event)?;
            match event {
                Event::Pressed(checks) => {
                    is_exact = checks.text == Check::Right && checks.language == Check::Right;
                    watch.iter_mut().for_each(Watch::note_press);
                }
                Event::Identified(id) => {
                    api = watch.take().map(|it| ask_too(it, id, &job, patience))
                }
                _ => {}
            }
            if let Some(end) = handover.hear(&event, start.elapsed()) {
                break end;
            }
        } else if let Some(end) = handover.expiry(start.elapsed(), job.silence()) {
            break end;
        } else if !handover.has_heard() && !has_advised && start.elapsed() > SLOW_EXTENSION {
            terminal::progress("The extension has not answered yet.");
            narrator.advise_pasting()?;
            has_advised = true;
        }
    };
    drop(job);

    let why = match end {
        HandoverEnd::Final(submission) => return Ok(SiteVerdict::Learnt { submission, is_exact }),
        HandoverEnd::Ready => return Ok(SiteVerdict::NotAwaited),
        HandoverEnd::NoSubmission(why) => return Ok(SiteVerdict::Unknown(anyhow!(quoted(&why)))),
        HandoverEnd::Lost(why) => quoted(&why),
        HandoverEnd::NotFilled(why) => {
            if !has_advised {
                narrator.advise_pasting()?;
            }
            if handover.has_heard() { quoted(&why) } else { why + &way_without_extension() }
        }
    };
    if follows && watch.is_none() && api.is_none() {
        return Ok(SiteVerdict::Unknown(anyhow!(why)));
    }
    narrator.warn(&why);
    if let Some(api) = api {
        terminal::progress("Asking Codeforces for the verdict. Ctrl-C stops waiting.");
        return Ok(learnt(api.join().unwrap_or_else(|_| Err(anyhow!(why)))));
    }
    Ok(through_api(watch.map(Ok), patience))
}

fn way_without_extension() -> String {
    let file = pairing::file().map(|file| files::shown(&file)).unwrap_or_default();
    format!(". To do without the extension, delete {file}")
}

fn ask_too(
    mut watch: Watch,
    id: u64,
    job: &SubmitJob,
    patience: Duration,
) -> JoinHandle<Result<SubmissionStatus>> {
    watch.identify(id);
    let events = job.sender();
    thread::spawn(move || {
        let judged = watch.follow(patience, |_| ())?;
        let _ = events.send(Event::Progress(Progress::Found { submission: submission(&judged) }));
        Ok(judged)
    })
}

pub fn through_api(watch: Option<Result<Watch>>, patience: Duration) -> SiteVerdict {
    let Some(watch) = watch else { return SiteVerdict::NotAwaited };
    learnt(watch.and_then(|watch| {
        terminal::progress("Asking Codeforces for the verdict. Ctrl-C stops waiting.");
        watch.follow(patience, |status| {
            terminal::progress(format_args!("{FAINT}{}{FAINT:#}", described(&submission(status))));
        })
    }))
}

fn learnt(judged: Result<SubmissionStatus>) -> SiteVerdict {
    match judged {
        Ok(status) => SiteVerdict::Learnt { submission: submission(&status), is_exact: false },
        Err(error) => SiteVerdict::Unknown(error),
    }
}

fn submission(status: &SubmissionStatus) -> SiteSubmission {
    let state = match (status.is_judged(), status.is_accepted()) {
        (false, _) => SubmissionState::Pending,
        (true, true) => SubmissionState::Accepted,
        (true, false) if status.has_failed() => SubmissionState::Unjudged,
        (true, false) => SubmissionState::Rejected,
    };
    SiteSubmission { id: status.id, state, verdict: status.summary(), failure: None }
}

pub fn conclude(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &str,
    verdict: SiteVerdict,
) -> Result<Status> {
    let (submission, is_exact) = match verdict {
        SiteVerdict::NotAwaited => return Ok(Status::Success),
        SiteVerdict::Learnt { submission, is_exact } => (submission, is_exact),
        SiteVerdict::Unknown(error) => {
            bail!("no verdict is known, so look on the site: {}", fault::message(&error))
        }
    };
    let is_accepted = submission.state == SubmissionState::Accepted;
    let style = if is_accepted { GOOD } else { BAD };
    terminal::result(format_args!("{style}{}{style:#}", described(&submission)))?;
    if let Some(failure) = &submission.failure {
        failed_test::save(workspace, problem, failure, is_exact.then_some(bundle))?;
    }
    match submission.state {
        SubmissionState::Accepted => Ok(Status::Success),
        SubmissionState::Rejected => Ok(Status::SolutionAtFault),
        SubmissionState::Pending | SubmissionState::Unjudged => {
            bail!("the site is done with it, and gave no verdict that ladle knows")
        }
    }
}
