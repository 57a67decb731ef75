//! Starts the desktop's programs: the browser, the editor and the clipboard's. No shell is used.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, anyhow, bail};

/// A browser or an editor that is still running after this long has opened.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);

/// Shows a web page in `$BROWSER`, or else in the desktop's own browser.
pub fn browser(url: &str) -> Result<()> {
    let mut failure = anyhow!("there is no desktop here");
    for mut words in browsers() {
        if !words.iter().any(|word| word.contains("%s")) {
            words.push("%s".to_owned());
        }
        match open(&words[0], words[1..].iter().map(|word| word.replace("%s", url))) {
            Ok(()) => return Ok(()),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// Shows a file in the editor whose program and arguments are `words`.
pub fn editor(words: &[String], file: &Path) -> Result<()> {
    let (program, arguments) = words.split_first().context("no editor is set")?;
    open(program, arguments.iter().map(OsStr::new).chain([file.as_os_str()]))
}

fn browsers() -> Vec<Vec<String>> {
    let words = |command: &str| -> Vec<String> {
        if Path::new(command).is_file() {
            return vec![command.to_owned()];
        }
        command.split_whitespace().map(str::to_owned).collect()
    };
    let stated = env::var("BROWSER").unwrap_or_default();
    let commands: Vec<&str> = if !stated.trim().is_empty() {
        stated.split(if cfg!(windows) { ';' } else { ':' }).collect()
    } else if cfg!(target_os = "macos") {
        vec!["open"]
    } else if cfg!(windows) || is_wsl() {
        vec!["rundll32.exe url.dll,FileProtocolHandler"]
    } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        vec!["xdg-open"]
    } else {
        Vec::new()
    };
    commands.into_iter().map(words).filter(|words| !words.is_empty()).collect()
}

fn open(program: &str, arguments: impl Iterator<Item = impl AsRef<OsStr>>) -> Result<()> {
    let arguments: Vec<_> = arguments.collect();
    let spawn = |program: &str| detached(program).args(&arguments).spawn();
    let child = match spawn(program) {
        // VS Code's `code` is a batch file, which Windows finds only by its full name.
        Err(error) if cfg!(windows) => spawn(&format!("{program}.cmd")).or(Err(error)),
        child => child,
    };
    let mut child = child.with_context(|| format!("cannot run `{program}`"))?;
    match wait_at_most(&mut child, TIME_TO_FAIL)? {
        Some(status) if !status.success() => bail!("`{program}` failed ({status})"),
        Some(_) => {}
        None => drop(thread::spawn(move || child.wait())),
    }
    Ok(())
}

/// A command that may outlive ladle: it holds none of its pipes, and Ctrl-C does not reach it.
pub(super) fn detached(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// How the child ended, or `None` if it is still running.
pub(super) fn wait_at_most(child: &mut Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        if status.is_some() || start.elapsed() > limit {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(2));
    }
}

pub(super) fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(super) fn is_wsl() -> bool {
    is_set("WSL_DISTRO_NAME") || is_set("WSL_INTEROP")
}
