//! One run of a build tool.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, io};

use crate::base::process::{ProcessTree, Schedule};

/// A [`Command`] that can be started only under a [`Schedule`]. Its stdin is empty unless it is set.
#[must_use]
pub struct Invocation {
    command: Command,
    schedule: Schedule,
}

impl Invocation {
    pub(super) fn new(program: impl AsRef<OsStr>, schedule: &Schedule) -> Self {
        let mut command = Command::new(program);
        command.stdin(Stdio::null());
        Invocation { command, schedule: schedule.clone() }
    }

    pub fn program(&self) -> &Path {
        self.command.get_program().as_ref()
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn envs(
        mut self,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        self.command.envs(variables);
        self
    }

    /// Hides some of the variables that ladle itself was started with.
    pub fn without_variables(mut self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        for (name, _) in env::vars_os() {
            if is_unwanted(&name.to_string_lossy()) {
                self.command.env_remove(name);
            }
        }
        self
    }

    pub fn current_dir(mut self, folder: &Path) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn stdin(mut self, file: File) -> Self {
        self.command.stdin(file);
        self
    }

    /// Runs it to its end. An error means that it could not be started, or was cancelled.
    pub fn output(mut self) -> io::Result<Output> {
        self.command.stdout(Stdio::piped()).stderr(Stdio::piped());
        ProcessTree::spawn(self.command, &self.schedule)?.output()
    }

    /// Starts it, for a caller that watches its progress. Its stdout is thrown away.
    pub fn spawn(mut self, stderr: File) -> io::Result<ProcessTree> {
        self.command.stdout(Stdio::null()).stderr(stderr);
        ProcessTree::spawn(self.command, &self.schedule)
    }
}
