//! The tool's end of a launcher, and the scratch folder that goes with it.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::job::{Conversation, Environment, Job, Outcome, Request};
use super::turns::Stall;
use super::{launcher, platform};

/// Runs one job at a time.
pub struct Runner {
    launcher: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
}

impl Runner {
    pub fn start() -> Result<Self> {
        let temporary = std::path::absolute(std::env::temp_dir())?;
        let scratch = TempDir::with_prefix_in(launcher::SCRATCH_PREFIX, &temporary)
            .with_context(|| format!("cannot make a folder in {}", temporary.display()))?;
        let mut command = Command::new(platform::own_executable()?);
        command.arg(launcher::FLAG).arg(scratch.path());
        // No site sets these, and they change how a Rust program fails.
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        platform::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut launcher = command.spawn().context("cannot start the launcher")?;
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        Ok(Runner { launcher, replies, scratch })
    }

    /// A path in the scratch folder at which there is no file.
    pub fn fresh_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        // Truncating instead would make ext4 flush the file to disk.
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(path),
        }
    }

    pub fn empty_file(&self) -> Result<PathBuf> {
        let path = self.fresh_file("empty")?;
        fs::write(&path, "").with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// An empty folder in the scratch folder.
    pub fn fresh_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        let renewed = match fs::read_dir(&path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(()),
            Ok(false) => fs::remove_dir_all(&path).and_then(|()| fs::create_dir(&path)),
            Err(_) => fs::create_dir(&path),
        };
        renewed.with_context(|| format!("cannot empty {}", path.display()))?;
        Ok(path)
    }

    pub fn run(&mut self, job: Job) -> Result<Outcome> {
        self.ask(&Request::Run(Box::new(job), Environment::Inherited))
    }

    /// Runs it without the user's environment variables.
    pub(crate) fn run_solution(&mut self, job: Job) -> Result<Outcome> {
        self.ask(&Request::Run(Box::new(job), Environment::Bare))
    }

    /// Runs both at once, each reading what the other prints.
    pub fn converse(&mut self, solution: Job, interactor: Job) -> Result<Conversation> {
        Ok(self.interact(solution, interactor)?.0)
    }

    /// As [`Self::converse`], and also says why the solution was stopped for waiting, if it was.
    pub(crate) fn interact(
        &mut self,
        solution: Job,
        interactor: Job,
    ) -> Result<(Conversation, Option<Stall>)> {
        self.ask(&Request::Converse(Box::new([solution, interactor])))
    }

    /// Fails if the scratch folder's disk is full. A program may have lost output then without a
    /// word, as a `BufWriter` does when it is dropped.
    pub(crate) fn ensure_room(&self, stderr: &str) -> Result<()> {
        let probe = self.fresh_file("probe")?;
        let written = fs::write(&probe, [b'.'; 64 << 10]);
        let _ = fs::remove_file(&probe);
        let is_full = |kind| matches!(kind, ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        // A run beside this one may have made room since.
        let complained =
            stderr.contains("No space left on device") || stderr.contains("StorageFull");
        ensure!(
            !complained && !written.is_err_and(|error| is_full(error.kind())),
            "the temporary folder {} is full; make room, or set {} to another",
            std::env::temp_dir().display(),
            if cfg!(windows) { "TMP" } else { "TMPDIR" }
        );
        Ok(())
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let mut line = serde_json::to_string(request)? + "\n";
        let requests = self.launcher.stdin.as_mut().expect("stdin is piped");
        requests.write_all(line.as_bytes()).context("the launcher has gone")?;
        line.clear();
        self.replies.read_line(&mut line)?;
        let reply: Result<T, String> =
            serde_json::from_str(&line).map_err(|_| anyhow!("the launcher has gone"))?;
        reply.map_err(anyhow::Error::msg)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its stdin, which is its cue to leave.
        let _ = self.launcher.wait();
    }
}
