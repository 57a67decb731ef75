//! Asks the API of Codeforces for a user's latest submissions, within its rate limit.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use chrono::Utc;
use serde::Deserialize;

use super::status::SubmissionStatus;
use crate::base::cancel::Cancellation;
use crate::base::files;
use crate::net::http;

/// The API allows one call in 2 s.
pub const CALL_INTERVAL: Duration = Duration::from_millis(2050);
/// How often a ladle looks whether another has finished its call.
const LOCK_POLL: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub struct StatusApi {
    url: String,
    /// Its time of change is that of the last call, by any ladle.
    last_call_file: PathBuf,
}

pub struct Latest {
    pub submissions: Vec<SubmissionStatus>,
    /// How many seconds the site's clock is ahead of this machine's, or 0 if the reply does not tell.
    pub clock_offset: i64,
}

#[derive(Deserialize)]
struct StatusReply {
    comment: Option<String>,
    result: Option<Vec<SubmissionStatus>>,
}

impl StatusApi {
    /// `folder` is shared with other ladles.
    pub fn of(handle: &str, folder: &Path) -> Self {
        let base = http::base("LADLE_CODEFORCES_URL", "https://codeforces.com");
        StatusApi {
            url: format!("{base}/api/user.status?handle={handle}&from=1&count=20"),
            last_call_file: folder.join(files::fingerprint([&base])),
        }
    }

    pub fn latest(&self, time_limit: Duration, cancellation: &Cancellation) -> Result<Latest> {
        let call = || http::get(&self.url, time_limit, cancellation);
        let reply = rate_limited(&self.last_call_file, cancellation, call)
            .with_context(|| format!("cannot use {}", files::shown(&self.last_call_file)))??;
        let StatusReply { comment, result } = serde_json::from_str(&reply.body).map_err(|_| {
            anyhow!("Codeforces sent a page (status {}) in place of data", reply.status)
        })?;
        let submissions =
            result.with_context(|| format!("Codeforces says: {}", comment.unwrap_or_default()))?;
        let clock_offset = reply.date.map_or(0, |date| date - Utc::now().timestamp());
        Ok(Latest { submissions, clock_offset })
    }
}

/// Makes a call no sooner than [`CALL_INTERVAL`] after the last one ended, in this process or
/// another.
fn rate_limited<T>(
    record: &Path,
    cancellation: &Cancellation,
    call: impl FnOnce() -> T,
) -> Result<T> {
    fs::create_dir_all(record.parent().unwrap_or(record))?;
    let is_first = !record.exists();
    let file = File::options().write(true).create(true).truncate(false).open(record)?;
    loop {
        match file.try_lock() {
            Ok(()) => break,
            Err(TryLockError::WouldBlock) => cancellation.sleep(LOCK_POLL)?,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    if !is_first {
        let since_last_call = file.metadata()?.modified()?.elapsed().unwrap_or_default();
        cancellation.sleep(CALL_INTERVAL.saturating_sub(since_last_call))?;
    }
    let result = call();
    file.set_modified(SystemTime::now())?;
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_ends_the_wait_for_another_ladles_call() {
        let folder = tempfile::tempdir().unwrap();
        let record = folder.path().join("last-call");
        let other = File::create(&record).unwrap();
        other.lock().unwrap();
        let cancellation = Cancellation::default();
        std::thread::scope(|scope| {
            scope.spawn(|| cancellation.cancel());
            assert!(rate_limited(&record, &cancellation, || ()).is_err());
        });
    }
}
