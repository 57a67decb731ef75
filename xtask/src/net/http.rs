//! Asks sites through the system's `curl`, which spares the first build a TLS stack.

use std::env;
use std::io::{ErrorKind, Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};

/// The largest reply that is read, in bytes.
const REPLY_LIMIT: u64 = 8 << 20;
const DEFAULT_TIMEOUT_SECONDS: f64 = 15.0;

/// A reply of any status. Redirections are not followed.
#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

/// The start of an API's addresses: `usual`, unless the environment variable names another.
pub fn base(variable: &str, usual: &str) -> String {
    let stated = env::var(variable).ok().filter(|address| !address.is_empty());
    stated.as_deref().unwrap_or(usual).trim_end_matches('/').to_owned()
}

pub fn get(url: &str) -> Result<Reply> {
    exchange(curl(url), url, b"")
}

pub fn post_json(url: &str, body: &serde_json::Value, referer: &str) -> Result<Reply> {
    let mut command = curl(url);
    command.args(["--header", "Content-Type: application/json", "--data-binary", "@-"]);
    command.args(["--referer", &referer.replace(char::is_control, "")]);
    exchange(command, url, body.to_string().as_bytes())
}

fn timeout_seconds() -> f64 {
    let stated = env::var("LADLE_HTTP_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
    stated.filter(|seconds| (0.001..=3600.0).contains(seconds)).unwrap_or(DEFAULT_TIMEOUT_SECONDS)
}

fn curl(url: &str) -> Command {
    let mut command = Command::new("curl");
    // `--disable` must come first. It keeps out a .curlrc, and with it the user's cookies.
    command.args(["--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https"]);
    command.args(["--user-agent", concat!("ladle/", env!("CARGO_PKG_VERSION"))]);
    command.args(["--max-time", &timeout_seconds().to_string()]);
    command.args(["--write-out", "\\n%{http_code}", "--url", url]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn exchange(mut command: Command, url: &str, body: &[u8]) -> Result<Reply> {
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
        Some(28) => bail!("{host} did not answer within {} s", timeout_seconds()),
        _ => bail!("cannot ask {host}: {}", String::from_utf8_lossy(&ended.stderr).trim()),
    }
    let text = String::from_utf8_lossy(&bytes);
    let reply = text.rsplit_once('\n').and_then(|(body, status)| {
        Some(Reply { status: status.trim().parse().ok()?, body: body.to_owned() })
    });
    reply.with_context(|| format!("curl gave no status for {host}"))
}
