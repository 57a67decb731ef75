//! Asks sites through the system's `curl`, which spares the first build a TLS stack.

use std::env;
use std::io::{ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::DateTime;

/// The largest reply that is read, in bytes.
const REPLY_LIMIT: u64 = 8 << 20;
const POST_LIMIT: Duration = Duration::from_secs(15);

/// A reply of any status. Redirections are not followed.
#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub body: String,
    /// The server's clock, in seconds since 1970. curl tells it from version 7.84 on.
    pub date: Option<i64>,
}

/// The start of an API's addresses: `usual`, unless the environment variable names another.
pub fn base(variable: &str, usual: &str) -> String {
    let stated = env::var(variable).ok().filter(|address| !address.is_empty());
    stated.as_deref().unwrap_or(usual).trim_end_matches('/').to_owned()
}

pub fn get(url: &str, time_limit: Duration) -> Result<Reply> {
    exchange(curl(url), url, b"", time_limit)
}

pub fn post_json(url: &str, body: &serde_json::Value, referer: &str) -> Result<Reply> {
    let mut command = curl(url);
    command.args(["--header", "Content-Type: application/json", "--data-binary", "@-"]);
    command.args(["--referer", &referer.replace(char::is_control, "")]);
    exchange(command, url, body.to_string().as_bytes(), POST_LIMIT)
}

fn seconds_allowed(usual: Duration) -> f64 {
    let stated = env::var("LADLE_HTTP_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
    stated.filter(|seconds| (0.001..=3600.0).contains(seconds)).unwrap_or(usual.as_secs_f64())
}

fn curl(url: &str) -> Command {
    let mut command = Command::new("curl");
    // `--disable` must come first. It keeps out a .curlrc, and with it the user's cookies.
    command.args(["--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https"]);
    command.args(["--user-agent", concat!("ladle/", env!("CARGO_PKG_VERSION"))]);
    command.args(["--write-out", "\\n%{http_code} %header{date}", "--url", url]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn exchange(mut command: Command, url: &str, body: &[u8], limit: Duration) -> Result<Reply> {
    let seconds = seconds_allowed(limit);
    command.args(["--max-time", &seconds.to_string()]);
    let host = url.split('/').nth(2).unwrap_or(url);
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("`curl` is needed to reach {host}; install it"),
        _ => anyhow!("cannot run curl: {error}"),
    })?;
    // Where curl ends without reading the body, its exit status says why.
    let _ = child.stdin.take().context("curl has no stdin")?.write_all(body);
    let mut bytes = Vec::new();
    let stdout = child.stdout.take().context("curl has no stdout")?;
    let read = stdout.take(REPLY_LIMIT + 1).read_to_end(&mut bytes);
    let fits = bytes.len() as u64 <= REPLY_LIMIT;
    if !fits {
        let _ = child.kill();
    }
    let ended = child.wait_with_output().context("cannot wait for curl")?;
    read.context("cannot read from curl")?;
    ensure!(fits, "the reply of {host} is past the limit of {} MiB", REPLY_LIMIT >> 20);
    match ended.status.code() {
        Some(0) => {}
        Some(5..=7) => bail!("cannot reach {host}; check the network"),
        Some(28) => bail!("{host} did not answer within {seconds} s"),
        _ => bail!("cannot ask {host}: {}", String::from_utf8_lossy(&ended.stderr).trim()),
    }
    let text = String::from_utf8_lossy(&bytes);
    let reply = text.rsplit_once('\n').and_then(|(body, trailer)| {
        let (status, date) = trailer.split_once(' ')?;
        let date = DateTime::parse_from_rfc2822(date.trim()).ok().map(|date| date.timestamp());
        Some(Reply { status: status.parse().ok()?, body: body.to_owned(), date })
    });
    reply.with_context(|| format!("curl gave no status for {host}"))
}
