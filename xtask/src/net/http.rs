//! Asks sites through the system's `curl`, which spares the first build a TLS stack.

use std::env;
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::DateTime;

use crate::base::cancel::Cancellation;
use crate::base::lock::locked;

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

pub fn get(url: &str, time_limit: Duration, cancellation: &Cancellation) -> Result<Reply> {
    exchange(curl(url), url, b"", time_limit, cancellation)
}

pub fn post_json(url: &str, body: &serde_json::Value, referer: &str) -> Result<Reply> {
    let mut command = curl(url);
    command.args(["--header", "Content-Type: application/json", "--data-binary", "@-"]);
    command.args(["--referer", &referer.replace(char::is_control, "")]);
    exchange(command, url, body.to_string().as_bytes(), POST_LIMIT, &Cancellation::default())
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

fn exchange(
    mut command: Command,
    url: &str,
    body: &[u8],
    limit: Duration,
    cancellation: &Cancellation,
) -> Result<Reply> {
    let seconds = seconds_allowed(limit);
    command.args(["--max-time", &seconds.to_string()]);
    let host = url.split('/').nth(2).unwrap_or(url);
    let child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("`curl` is needed to reach {host}; install it"),
        _ => anyhow!("cannot run curl: {error}"),
    })?;
    let ended = finish(child, body, cancellation)?;
    let fits = ended.stdout.len() as u64 <= REPLY_LIMIT;
    ensure!(fits, "the reply of {host} is past the limit of {} MiB", REPLY_LIMIT >> 20);
    match ended.status.code() {
        Some(0) => {}
        Some(5..=7) => bail!("cannot reach {host}; check the network"),
        Some(28) => bail!("{host} did not answer within {seconds} s"),
        _ => bail!("cannot ask {host}: {}", String::from_utf8_lossy(&ended.stderr).trim()),
    }
    parse_reply(&String::from_utf8_lossy(&ended.stdout))
        .with_context(|| format!("curl gave no status for {host}"))
}

/// Gives curl the request's body, and waits for it. It is killed on cancellation, and once its
/// output is one byte past the limit.
fn finish(mut curl: Child, body: &[u8], cancellation: &Cancellation) -> Result<Output> {
    // Where curl ends without reading the body, its exit status says why.
    let _ = curl.stdin.take().context("curl has no stdin")?.write_all(body);
    let stdout_pipe = curl.stdout.take().context("curl has no stdout")?;
    let mut stderr_pipe = curl.stderr.take().context("curl has no stderr")?;
    let curl = Arc::new(Mutex::new(curl));
    let kill = {
        let curl = Arc::clone(&curl);
        move || drop(locked(&curl).kill())
    };
    let _hook = cancellation.on_cancel(kill.clone());

    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let read = stdout_pipe.take(REPLY_LIMIT + 1).read_to_end(&mut stdout);
    if stdout.len() as u64 > REPLY_LIMIT {
        kill();
    }
    let read = read.and(stderr_pipe.read_to_end(&mut stderr));
    let status = locked(&curl).wait().context("cannot wait for curl")?;
    cancellation.check()?;
    read.context("cannot read from curl")?;
    Ok(Output { status, stdout, stderr })
}

/// `output` is the body, and then a line with the status and the date.
fn parse_reply(output: &str) -> Option<Reply> {
    let (body, trailer) = output.rsplit_once('\n')?;
    let (status, date) = trailer.split_once(' ')?;
    let date = DateTime::parse_from_rfc2822(date.trim()).ok().map(|date| date.timestamp());
    Some(Reply { status: status.parse().ok()?, body: body.to_owned(), date })
}
