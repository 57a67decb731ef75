//! Follows a submission through the public API of Codeforces.

mod api;
mod claims;
mod status;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use chrono::Utc;

use super::form;
use super::options::QUEUE_LIMIT;
use crate::base::cache;
use crate::base::cancel::Cancellation;
use crate::base::files;
use crate::base::site::Api;
use crate::extension::job::SiteSubmission;
use crate::workspace::{Problem, Workspace};
use api::{CALL_INTERVAL, Latest, StatusApi};
use claims::Claims;
use status::SubmissionStatus;

/// The submit form waits for the first call, so the API gets little time.
const FIRST_CALL_LIMIT: Duration = Duration::from_secs(3);
const CALL_LIMIT: Duration = Duration::from_secs(10);
/// The contest number in the addresses of the acmsguru archive.
const ACMSGURU: u64 = 99999;
const FAILURES_IN_A_ROW: u32 = 5;
/// How much later than the site ladle may hear of a press, with the clocks' whole seconds.
const PRESS_SLACK_SECONDS: i64 = 2;
/// How long after another submission the API may list the one that was pressed.
const LAG_LIMIT: Duration = Duration::from_secs(15);

/// Waits for one submission that is yet to be made.
#[derive(Debug)]
pub struct Tracker {
    api: StatusApi,
    /// Absent in the acmsguru archive.
    contest: Option<u64>,
    index: String,
    /// The newest submission from before that the API knew, or 0. It may run behind the site.
    newest_before: u64,
    /// The first second in which the submission can have been made, by this machine's clock.
    earliest: i64,
    /// By how many seconds the site's clock is ahead of this machine's, once a call has told.
    clock_offset: Option<i64>,
    /// Whether the extension has seen a press.
    was_pressed: bool,
    /// When the one submission that may be the press's showed up.
    candidate_since: Option<Instant>,
    /// The reason why the API has failed, if it has never worked.
    first_failure: Option<anyhow::Error>,
    claims: Claims,
    id: Option<u64>,
}

impl Tracker {
    /// Notes what has been submitted so far, so it must come before the hand-in. There is nothing
    /// to track without a handle, or for a problem of another site.
    pub fn begin(
        workspace: &Workspace,
        problem: &Problem,
        cancellation: &Cancellation,
    ) -> Option<Result<Self>> {
        let handle = workspace.config.handle.as_ref()?;
        let site = problem.site.as_ref().filter(|site| site.has_api(Api::CodeforcesStatus))?;
        let address = form::address(problem)?;
        let page = site.page(&address)?;
        let contest = page.field("id")?.parse().ok().filter(|&id| id != ACMSGURU);
        let index = page.field("index")?.to_owned();
        let api = StatusApi::of(handle, &cache::Folder::Api.path(&workspace.cache));
        let before = api.latest(FIRST_CALL_LIMIT, cancellation);
        let earliest = Utc::now().timestamp();

        let key = files::fingerprint([files::slashed(&workspace.root), page.name()]);
        let folder = cache::Folder::Api.path(&workspace.cache).join(key);
        let claims = Claims::join(folder.clone(), earliest)
            .with_context(|| format!("cannot use {}", files::shown(&folder)));
        let earlier = before.iter().flat_map(|before| &before.submissions);
        let newest_before = earlier.map(|old| old.id).max().unwrap_or(0);
        Some(claims.map(|claims| Tracker {
            api,
            contest,
            index,
            newest_before,
            earliest,
            clock_offset: before.as_ref().ok().map(|before| before.clock_offset),
            was_pressed: false,
            candidate_since: None,
            first_failure: before.err(),
            claims,
            id: None,
        }))
    }

    /// Submit has just been pressed. A submission from before the first press is not this one.
    pub fn note_press(&mut self) {
        if !self.was_pressed {
            self.was_pressed = true;
            self.earliest = self.earliest.max(Utc::now().timestamp() - PRESS_SLACK_SECONDS);
        }
    }

    /// The submission's id is known.
    pub fn identify(&mut self, id: u64) {
        self.id = Some(id);
        self.claims.claim(id);
    }

    /// The judged submission, if one shows up within `patience`. `on_pending` hears of each state
    /// before that.
    pub fn follow(
        mut self,
        patience: Duration,
        cancellation: &Cancellation,
        mut on_pending: impl FnMut(SiteSubmission),
    ) -> Result<SiteSubmission> {
        let start = Instant::now();
        let mut seen: Option<SubmissionStatus> = None;
        let mut failures = 0;
        loop {
            // Waiting here, and not with the rate limit's lock held, gives another ladle its turn.
            cancellation.sleep(CALL_INTERVAL)?;
            match self.api.latest(CALL_LIMIT, cancellation) {
                Ok(latest) => {
                    failures = 0;
                    self.first_failure = None;
                    match self.find_own(latest)? {
                        Some(own) if own.is_judged() => return Ok(own.submission()),
                        Some(own) if Some(&own) != seen.as_ref() => {
                            on_pending(own.submission());
                            seen = Some(own);
                        }
                        _ => {}
                    }
                }
                Err(error) => {
                    failures += 1;
                    let is_overdue = seen.is_none() && start.elapsed() > patience;
                    if failures == FAILURES_IN_A_ROW || is_overdue {
                        return Err(self.first_failure.unwrap_or(error));
                    }
                }
            }
            match &seen {
                None if start.elapsed() > patience && self.candidate_since.is_none() => bail!(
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
    fn find_own(&mut self, latest: Latest) -> Result<Option<SubmissionStatus>> {
        let offset = *self.clock_offset.get_or_insert(latest.clock_offset);
        let mut submissions = latest.submissions.into_iter();
        if let Some(id) = self.id {
            return Ok(submissions.find(|it| it.id == id));
        }
        let made_at = |it: &SubmissionStatus| {
            it.creation_time_seconds.map_or(i64::MAX, |time| time.saturating_sub(offset))
        };
        let mut new = Vec::from_iter(
            submissions.filter(|it| made_at(it) >= self.earliest && self.may_be_own(it)),
        );
        let Some(own) = new.pop() else {
            self.candidate_since = None;
            return Ok(None);
        };
        ensure!(
            !self.claims.contest(own.id, made_at(&own)),
            "another `submit` waits for this problem too, and the API does not tell whose the new \
             submission is"
        );
        ensure!(
            new.is_empty(),
            "this problem has several new submissions, and any may be this one"
        );
        // It may be one that was made by hand, while the API has yet to list that of the press.
        let since = *self.candidate_since.get_or_insert_with(Instant::now);
        if self.was_pressed && since.elapsed() < LAG_LIMIT {
            return Ok(None);
        }
        self.identify(own.id);
        Ok(Some(own))
    }

    fn may_be_own(&self, new: &SubmissionStatus) -> bool {
        new.id > self.newest_before
            && new.contest_id.filter(|&id| id != ACMSGURU) == self.contest
            && new.problem.index.eq_ignore_ascii_case(&self.index)
            && new.programming_language.as_ref().is_none_or(|name| name.contains("Rust"))
            && !self.claims.is_claimed(new.id)
    }
}
