//! The tool's end of a launcher, and the scratch folder that goes with it.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::job::{Conversation, Environment, Job, LauncherRequest, Outcome, Spent};
use super::launcher;
use super::turns::Stall;
use crate::base::cancel::{Cancellation, Hook};
use crate::base::lock::locked;
use crate::base::{in_use, process};

/// Runs one job at a time.
pub struct Runner {
    launcher: Child,
    /// Its stdin. Once that is closed, it ends what it is running, and leaves.
    requests: Arc<Mutex<Option<ChildStdin>>>,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
    _cancellation: Hook,
}

impl Runner {
    pub fn start() -> Result<Self> {
        Self::until(&Cancellation::default())
    }

    /// On cancellation its job is ended, and every later one fails.
    pub fn until(cancellation: &Cancellation) -> Result<Self> {
        let temporary = std::path::absolute(std::env::temp_dir())?;
        let scratch = TempDir::with_prefix_in(launcher::SCRATCH_PREFIX, &temporary)
            .with_context(|| format!("cannot make a folder in {}", temporary.display()))?;
        let mut command = Command::new(process::own_executable()?);
        command.arg(launcher::FLAG).arg(scratch.path());
        // No site sets these, and they change how a Rust program fails.
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        process::detach(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut launcher = command.spawn().context("cannot start the launcher")?;
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        let requests = Arc::new(Mutex::new(launcher.stdin.take()));
        let shared = Arc::clone(&requests);
        let _cancellation = cancellation.on_cancel(move || *locked(&shared) = None);
        Ok(Runner { launcher, requests, replies, scratch, _cancellation })
    }

    /// A path in the scratch folder at which there is no file.
    pub fn fresh_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        // Truncating instead would make ext4 flush the file to disk.
        match in_use::retry(|| fs::remove_file(&path)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(path),
        }
    }

    pub fn empty_file(&self) -> Result<PathBuf> {
        self.file_with("empty", "")
    }

    pub fn file_with(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.fresh_file(name)?;
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// An empty folder in the scratch folder.
    pub fn fresh_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        let renewed = match fs::read_dir(&path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(()),
            Ok(false) => {
                in_use::retry(|| fs::remove_dir_all(&path)).and_then(|()| fs::create_dir(&path))
            }
            Err(_) => fs::create_dir(&path),
        };
        renewed.with_context(|| format!("cannot empty {}", path.display()))?;
        Ok(path)
    }

    pub fn run(&mut self, job: Job) -> Result<Outcome> {
        let (outcome, _): (_, Spent) =
            self.ask(&LauncherRequest::Run(Box::new(job), Environment::Inherited))?;
        Ok(outcome)
    }

    /// Runs it without the user's environment variables.
    pub fn run_solution(&mut self, job: Job) -> Result<(Outcome, Spent)> {
        self.ask(&LauncherRequest::Run(Box::new(job), Environment::Bare))
    }

    /// Runs both at once, each reading what the other prints.
    pub fn converse(&mut self, solution: Job, interactor: Job) -> Result<Conversation> {
        Ok(self.interact(solution, interactor)?.0)
    }

    /// As [`Self::converse`], and also says why the solution was stopped for waiting, if it was.
    pub fn interact(
        &mut self,
        solution: Job,
        interactor: Job,
    ) -> Result<(Conversation, Option<Stall>)> {
        self.ask(&LauncherRequest::Converse(Box::new([solution, interactor])))
    }

    /// Fails if the scratch folder's disk is full. A program may then have lost output
    /// silently, as a `BufWriter` does when it is dropped.
    pub fn ensure_room(&self) -> Result<()> {
        let probe = self.fresh_file("probe")?;
        let written = fs::write(&probe, [b'.'; 64 << 10]);
        let _ = fs::remove_file(&probe);
        let is_full = |kind| matches!(kind, ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        ensure!(
            !written.is_err_and(|error| is_full(error.kind())),
            "the temporary folder {} is full; make room, or set {} to another",
            std::env::temp_dir().display(),
            if cfg!(windows) { "TMP" } else { "TMPDIR" }
        );
        Ok(())
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &LauncherRequest) -> Result<T> {
        let mut line = serde_json::to_string(request)? + "\n";
        let sent = locked(&self.requests).as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
        sent.context("cancelled")?.context("the launcher has gone")?;
        line.clear();
        self.replies.read_line(&mut line)?;
        let reply: Result<T, String> =
            serde_json::from_str(&line).map_err(|_| anyhow!("the launcher has gone"))?;
        reply.map_err(anyhow::Error::msg)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        *locked(&self.requests) = None;
        let _ = self.launcher.wait();
    }
}
