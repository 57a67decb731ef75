//! Follows a submission through the public API of Codeforces.

mod api;
mod claims;
mod status;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::form;
use crate::files;
use crate::site::Api;
use crate::workspace::{Problem, Workspace};
use api::{CALL_INTERVAL, StatusApi};
use claims::Claims;
pub use status::SubmissionStatus;

/// The submit form waits for the first call, so the API gets little time.
const FIRST_CALL_LIMIT: Duration = Duration::from_secs(3);
const CALL_LIMIT: Duration = Duration::from_secs(10);
const QUEUE_LIMIT: Duration = Duration::from_secs(15 * 60);
/// The contest number in the addresses of the acmsguru archive.
const ACMSGURU: u64 = 99999;
const FAILURES_IN_A_ROW: u32 = 5;
/// How much later than the site ladle may hear of a press, with the clocks' whole seconds.
const PRESS_SLACK_SECONDS: i64 = 2;

/// Waits for one submission that is yet to be made.
#[derive(Debug)]
pub struct Watch {
    api: StatusApi,
    /// Absent in the acmsguru archive.
    contest: Option<u64>,
    index: String,
    /// The newest submission from before that the API knew. It may run behind the site.
    newest_before: u64,
    /// When the watch began, here and by the site's clock.
    began: (Instant, i64),
    /// By the site's clock, the first second in which the submission can have been made.
    earliest: i64,
    claims: Claims,
    id: Option<u64>,
}

impl Watch {
    /// Notes what has been submitted so far, so it must come before the hand-in. There is nothing
    /// to watch without a handle, or for a problem of another site.
    pub fn begin(workspace: &Workspace, problem: &Problem) -> Option<Result<Self>> {
        let handle = workspace.config.handle.as_ref()?;
        let site = problem.site.as_ref().filter(|site| site.has_api(Api::CodeforcesStatus))?;
        let address = form::address(problem)?;
        let page = site.page(&address)?;
        let contest = page.field("id")?.parse().ok().filter(|&id| id != ACMSGURU);
        let index = page.field("index")?.to_owned();
        let folder = workspace.cache.join("api");
        let api = StatusApi::of(handle, &folder);
        Some(api.latest_insisting(FIRST_CALL_LIMIT).and_then(|before| {
            let folder = folder.join(files::fingerprint([
                workspace.root.as_os_str().as_encoded_bytes(),
                page.name().as_bytes(),
            ]));
            let claims = Claims::join(folder.clone(), before.time)
                .with_context(|| format!("cannot use {}", files::shown(&folder)))?;
            Ok(Watch {
                api,
                contest,
                index,
                newest_before: before.submissions.iter().map(|old| old.id).max().unwrap_or(0),
                began: (Instant::now(), before.time),
                earliest: before.time,
                claims,
                id: None,
            })
        }))
    }

    /// Submit has just been pressed, so that what was made before is another's.
    pub fn note_press(&mut self) {
        let (instant, time) = self.began;
        self.earliest = time.max(time + instant.elapsed().as_secs() as i64 - PRESS_SLACK_SECONDS);
    }

    /// The submission's id is known.
    pub fn identify(&mut self, id: u64) {
        self.id = Some(id);
        self.claims.claim(id);
    }

    /// The judged submission, if one shows up within `patience`. `changed` hears each step.
    pub fn follow(
        mut self,
        patience: Duration,
        mut changed: impl FnMut(&SubmissionStatus),
    ) -> Result<SubmissionStatus> {
        let start = Instant::now();
        let (mut seen, mut failures) = (None::<SubmissionStatus>, 0);
        loop {
            // Waiting here, and not with the lock held, gives another ladle its turn.
            thread::sleep(CALL_INTERVAL);
            match self.api.latest(CALL_LIMIT) {
                Ok(latest) => {
                    failures = 0;
                    match self.find_own(latest.submissions)? {
                        Some(own) if own.is_judged() => return Ok(own),
                        Some(own) if Some(&own) != seen.as_ref() => changed(seen.insert(own)),
                        _ => {}
                    }
                }
                Err(error) => {
                    failures += 1;
                    if failures == FAILURES_IN_A_ROW || seen.is_none() && start.elapsed() > patience
                    {
                        return Err(error);
                    }
                }
            }
            match &seen {
                None if start.elapsed() > patience => bail!(
                    "no new submission showed up within {} s; the API misses private groups, \
                     and the site refuses code that it has seen before",
                    patience.as_secs()
                ),
                Some(own) if start.elapsed() > patience + QUEUE_LIMIT => {
                    bail!("submission {} is still {}", own.id, own.summary())
                }
                _ => {}
            }
        }
    }

    /// With no id known, it is the one new submission in Rust to this problem.
    fn find_own(&mut self, latest: Vec<SubmissionStatus>) -> Result<Option<SubmissionStatus>> {
        if let Some(id) = self.id {
            return Ok(latest.into_iter().find(|it| it.id == id));
        }
        let mut new = Vec::from_iter(latest.into_iter().filter(|it| self.may_be_own(it)));
        let Some(own) = new.pop() else { return Ok(None) };
        ensure!(
            !self.claims.contest(own.id, own.creation_time_seconds.unwrap_or(i64::MAX)),
            "another `submit` waits for this problem too, and the API does not tell whose the new \
             submission is"
        );
        ensure!(
            new.is_empty(),
            "this problem has several new submissions, and any may be this one"
        );
        self.identify(own.id);
        Ok(Some(own))
    }

    fn may_be_own(&self, new: &SubmissionStatus) -> bool {
        new.id > self.newest_before
            && new.creation_time_seconds.is_none_or(|time| time >= self.earliest)
            && new.contest_id.filter(|&id| id != ACMSGURU) == self.contest
            && new.problem.index.eq_ignore_ascii_case(&self.index)
            && new.programming_language.as_ref().is_none_or(|name| name.contains("Rust"))
            && !self.claims.is_claimed(new.id)
    }
}
