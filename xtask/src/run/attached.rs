//! Runs a program on the user's own terminal or pipes, with its stack and no other limit.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::job::Job;
use super::platform;
use crate::base::process::{ProcessTree, Schedule};

/// How an attached run ended.
pub struct Ending {
    /// As a shell would give it: 128 more than the number of a signal.
    pub status: i32,
    /// The signal or the exception that ended it.
    pub killed_by: Option<String>,
}

/// Runs `job`, on the user's stdin unless it names a file. Its stderr goes through `relay`.
///
/// Where stdout and stderr lead to one place, both go through `relay`, which keeps them in order.
pub fn run(job: &Job, mut relay: impl FnMut(&[u8]) -> io::Result<()>) -> Result<Ending> {
    let (mut reader, writer) = io::pipe()?;
    let mut command = Command::new(&job.program);
    command.args(&job.arguments).current_dir(&job.folder);
    if let Some(path) = &job.stdin {
        command.stdin(File::open(path).with_context(|| path.display().to_string())?);
    }
    command.stdout(if is_one_place() { writer.try_clone()?.into() } else { Stdio::inherit() });
    command.stderr(writer);
    platform::set_stack(&mut command, job.limits.stack);
    let mut child = ProcessTree::spawn(command, &Schedule::default())
        .with_context(|| format!("cannot start {}", job.program.display()))?;

    // As large as a pipe, so that a read never ends within one of the program's writes.
    let mut buffer = vec![0; 1 << 20];
    while let count @ 1.. = reader.read(&mut buffer)? {
        // A reader such as `head` has left. The program is to find its own pipe broken too.
        if relay(&buffer[..count]).is_err() {
            break;
        }
    }
    drop(reader);
    Ok(platform::ending(child.wait()?))
}

fn is_one_place() -> bool {
    io::stdout().is_terminal() && io::stderr().is_terminal() || platform::is_stdout_stderr()
}

/// Leaves the terminal to `command`, a debugger, whose program gets `stack`. Gives its exit status.
pub fn hand_over(mut command: Command, stack: u64) -> io::Result<i32> {
    platform::set_stack(&mut command, stack);
    platform::become_program(command)
}
