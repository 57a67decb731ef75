//! Follows a submission through the public API of Codeforces.

mod status;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;

use super::form;
use crate::files;
use crate::net::http;
use crate::site::Api;
use crate::workspace::{Problem, Workspace};

pub(crate) use status::SubmissionStatus;
pub use status::SubmissionStatus as Submission;

/// The API allows one call in 2 s.
const CALL_INTERVAL: Duration = Duration::from_millis(2050);
/// The submit form waits for the first call, so the API gets little time.
const FIRST_CALL_LIMIT: Duration = Duration::from_secs(3);
const CALL_LIMIT: Duration = Duration::from_secs(10);
const OVER_THE_LIMIT: &str = "Call limit exceeded";
const QUEUE_LIMIT: Duration = Duration::from_secs(15 * 60);
/// The contest number in the addresses of the acmsguru archive.
const ACMSGURU: u64 = 99999;
const FAILURES_IN_A_ROW: u32 = 5;

#[derive(Deserialize)]
struct Reply {
    comment: Option<String>,
    result: Option<Vec<SubmissionStatus>>,
}

/// Waits for one submission that is yet to be made.
#[derive(Debug)]
pub struct Watch {
    url: String,
    /// Its time of change is that of the last call, by any ladle.
    last_call_file: PathBuf,
    /// Absent in the acmsguru archive.
    contest: Option<u64>,
    index: String,
    /// The newest submission from before. Ids only grow, whereas clocks may disagree.
    newest_before: u64,
}

impl Watch {
    /// Notes what has been submitted so far, so it must come before the hand-in. There is nothing
    /// to watch without a handle, or for a problem of another site.
    pub fn begin(workspace: &Workspace, problem: &Problem) -> Option<Result<Self>> {
        let handle = workspace.config.handle.as_ref()?;
        let site = problem.site.as_ref().filter(|site| site.has_api(Api::CodeforcesStatus))?;
        let address = form::address(problem)?;
        let page = site.page(&address)?;
        let base = http::base("LADLE_CODEFORCES_URL", "https://codeforces.com");
        let mut watch = Watch {
            url: format!("{base}/api/user.status?handle={handle}&from=1&count=20"),
            last_call_file: workspace.cache.join("api").join(files::fingerprint([&base])),
            contest: page.field("id")?.parse().ok().filter(|&id| id != ACMSGURU),
            index: page.field("index")?.to_owned(),
            newest_before: 0,
        };
        let mut before = watch.latest(FIRST_CALL_LIMIT);
        if before.as_ref().is_err_and(|error| error.to_string().contains(OVER_THE_LIMIT)) {
            before = watch.latest(FIRST_CALL_LIMIT);
        }
        Some(before.map(|before| {
            watch.newest_before = before.iter().map(|old| old.id).max().unwrap_or(0);
            watch
        }))
    }

    /// The judged submission, if one shows up within `patience`. `changed` hears each step.
    pub fn follow(
        &self,
        patience: Duration,
        mut changed: impl FnMut(&SubmissionStatus),
    ) -> Result<SubmissionStatus> {
        let start = Instant::now();
        let (mut seen, mut failures) = (None::<SubmissionStatus>, 0);
        loop {
            // Waiting here, and not with the lock held, gives another ladle its turn.
            thread::sleep(CALL_INTERVAL);
            match self.latest(CALL_LIMIT).map(|latest| self.find_own(latest, seen.as_ref())) {
                Ok(Some(own)) if own.is_judged() => return Ok(own),
                Ok(own) => {
                    failures = 0;
                    if let Some(own) = own.filter(|own| Some(own) != seen.as_ref()) {
                        changed(seen.insert(own));
                    }
                }
                Err(error) if failures + 1 == FAILURES_IN_A_ROW => return Err(error),
                Err(_) => failures += 1,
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

    /// The one already `seen`, or else the first in Rust to this problem since the watch began.
    fn find_own(
        &self,
        latest: Vec<SubmissionStatus>,
        seen: Option<&SubmissionStatus>,
    ) -> Option<SubmissionStatus> {
        let is_own = |new: &SubmissionStatus| {
            new.id > self.newest_before
                && seen.is_none_or(|seen| seen.id == new.id)
                && new.contest_id.filter(|&id| id != ACMSGURU) == self.contest
                && new.problem.index.eq_ignore_ascii_case(&self.index)
                && new.programming_language.as_ref().is_none_or(|name| name.contains("Rust"))
        };
        latest.into_iter().filter(is_own).min_by_key(|own| own.id)
    }

    fn latest(&self, time_limit: Duration) -> Result<Vec<SubmissionStatus>> {
        let reply = rate_limited(&self.last_call_file, || http::get(&self.url, time_limit))
            .with_context(|| format!("cannot use {}", files::shown(&self.last_call_file)))??;
        let Reply { comment, result } = serde_json::from_str(&reply.body).map_err(|_| {
            anyhow!("Codeforces sent a page (status {}) in place of data", reply.status)
        })?;
        result.with_context(|| format!("Codeforces says: {}", comment.unwrap_or_default()))
    }
}

/// Makes a call no sooner than [`CALL_INTERVAL`] after the last one ended, in this process or
/// another.
fn rate_limited<T>(record: &Path, call: impl FnOnce() -> T) -> io::Result<T> {
    fs::create_dir_all(record.parent().unwrap_or(record))?;
    let is_first = !record.exists();
    let file = File::options().write(true).create(true).truncate(false).open(record)?;
    file.lock()?;
    if !is_first {
        thread::sleep(
            CALL_INTERVAL
                .saturating_sub(file.metadata()?.modified()?.elapsed().unwrap_or_default()),
        );
    }
    let result = call();
    file.set_modified(SystemTime::now())?;
    Ok(result)
}
