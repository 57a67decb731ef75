//! Waits for the site's verdict on what was handed in, and shows it.

use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::handover::{Handover, HandoverEnd, described};
use super::status::Status;
use super::terminal::{self, BAD, FAINT, GOOD};
use crate::extension::job::{Event, SiteSubmission, SubmissionState};
use crate::submit::codeforces::{SubmissionStatus, Watch};
use crate::workspace::Problem;

/// The site's verdict, or why it cannot be learnt. `None` where nothing is there to learn it.
pub type SiteVerdict = Option<Result<SiteSubmission>>;

/// The API of Codeforces is asked meanwhile, as it also knows of a tab that was closed.
pub fn through_extension(
    handover: Handover,
    watch: Option<Result<Watch>>,
    by_hand: impl FnOnce() -> Result<()>,
) -> Result<SiteVerdict> {
    let (events, patience) = (handover.job.sender(), handover.patience);
    let api = watch.map(|watch| {
        thread::spawn(move || {
            let judged = submission(&watch?.follow(patience, |_| ())?);
            let _ = events.send(Event::Submission(judged.clone()));
            Ok(judged)
        })
    });
    terminal::progress("Waiting for the extension. Ctrl-C stops waiting.");
    let no_verdict = match handover.run()? {
        HandoverEnd::Judged(submission) => return Ok(Some(Ok(submission))),
        HandoverEnd::Filled => return Ok(None),
        HandoverEnd::NoVerdict(why) => Some(Err(anyhow!(why))),
        HandoverEnd::NotFilled(why) => {
            terminal::warning(&why);
            by_hand()?;
            None
        }
    };
    let by_api = api.and_then(|api| {
        terminal::progress("Asking Codeforces for the verdict. Ctrl-C stops waiting.");
        api.join().ok()
    });
    Ok(by_api.or(no_verdict))
}

pub fn follow(watch: &Watch, patience: Duration) -> Result<SiteSubmission> {
    terminal::progress("Waiting for the verdict. Ctrl-C stops waiting.");
    let judged = watch.follow(patience, |status| {
        terminal::progress(format_args!("{FAINT}{}{FAINT:#}", described(&submission(status))));
    })?;
    Ok(submission(&judged))
}

fn submission(status: &SubmissionStatus) -> SiteSubmission {
    let state = match (status.is_judged(), status.is_accepted()) {
        (false, _) => SubmissionState::Pending,
        (true, true) => SubmissionState::Accepted,
        (true, false) => SubmissionState::Rejected,
    };
    SiteSubmission { id: status.id, state, verdict: status.summary(), failure: None }
}

pub fn conclude(problem: &Problem, verdict: SiteVerdict) -> Result<Status> {
    let submission = match verdict {
        None => return Ok(Status::Success),
        Some(Ok(submission)) => submission,
        Some(Err(error)) => {
            terminal::warning(&format!("look up the verdict on the site: {error:#}"));
            return Ok(Status::Success);
        }
    };
    let (style, status) = match submission.state {
        SubmissionState::Accepted => (GOOD, Status::Success),
        SubmissionState::Pending | SubmissionState::Rejected => (BAD, Status::SolutionAtFault),
    };
    terminal::result(format_args!("{style}{}{style:#}", described(&submission)))?;
    if let Some(failure) = &submission.failure {
        super::failed_test::save(problem, failure, false)?;
    }
    Ok(status)
}
