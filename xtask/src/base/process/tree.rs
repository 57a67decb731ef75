//! A child process together with its descendants.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Output};
use std::sync::Arc;
use std::thread;

use super::Schedule;
use super::platform::Tether;
use crate::base::cancel::{Cancellation, Hook};

/// The whole tree is killed on cancellation, when this is dropped, and when ladle dies. What the
/// child leaves running as it exits by itself, such as sccache's server, is let be.
pub struct ProcessTree {
    child: Child,
    tether: Arc<Tether>,
    cancellation: Cancellation,
    _kill_on_cancel: Hook,
}

impl ProcessTree {
    /// Starts nothing once the schedule is cancelled.
    pub fn spawn(mut command: Command, schedule: &Schedule) -> io::Result<Self> {
        let cancellation = schedule.cancellation.clone();
        fail_if_cancelled(&cancellation)?;
        let (child, tether) = Tether::spawn(&mut command, schedule.priority)?;
        let tether = Arc::new(tether);
        let shared = Arc::clone(&tether);
        let _kill_on_cancel = cancellation.on_cancel(move || shared.kill());
        Ok(ProcessTree { child, tether, cancellation, _kill_on_cancel })
    }

    /// Fails after a cancellation, so that the kill is never taken for the program's own failure.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        let status = self.tether.wait(&mut self.child)?;
        fail_if_cancelled(&self.cancellation)?;
        Ok(status)
    }

    /// As [`Self::wait`], but gives `None` at once while the child runs.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.tether.has_exited(&self.child)? { self.wait().map(Some) } else { Ok(None) }
    }

    /// Reads whichever of stdout and stderr are piped, and waits.
    pub fn output(mut self) -> io::Result<Output> {
        let (stdout, stderr) = (self.child.stdout.take(), self.child.stderr.take());
        let (stdout, stderr) = thread::scope(|scope| {
            let reading = scope.spawn(|| read_all(stdout));
            let stderr = read_all(stderr);
            (reading.join().expect("reading a pipe does not panic"), stderr)
        });
        Ok(Output { stdout: stdout?, stderr: stderr?, status: self.wait()? })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.tether.kill();
        let _ = self.tether.wait(&mut self.child);
    }
}

fn fail_if_cancelled(cancellation: &Cancellation) -> io::Result<()> {
    cancellation.check().map_err(io::Error::other)
}

fn read_all(pipe: Option<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(mut pipe) = pipe {
        pipe.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use super::*;
    use crate::base::process::Priority;

    fn shell(script: &str, schedule: &Schedule) -> io::Result<ProcessTree> {
        let mut command = Command::new("sh");
        command.args(["-c", script]).stdout(Stdio::piped()).stderr(Stdio::piped());
        ProcessTree::spawn(command, schedule)
    }

    /// A tree three deep, and a pipe that stays open for as long as any of it lives.
    fn hanging(schedule: &Schedule) -> (ProcessTree, impl Read + use<>) {
        let script = "( (echo started; sleep 60; echo survived) & wait ) & wait";
        let mut tree = shell(script, schedule).unwrap();
        let mut pipe = BufReader::new(tree.child.stdout.take().unwrap());
        pipe.read_line(&mut String::new()).unwrap();
        (tree, pipe)
    }

    #[test]
    fn cancelling_kills_every_descendant_and_starts_nothing_more() {
        let schedule = Schedule::default();
        let (mut tree, pipe) = hanging(&schedule);
        assert!(tree.try_wait().unwrap().is_none());
        schedule.cancellation.cancel();
        assert_eq!(io::read_to_string(pipe).unwrap(), "");
        assert!(tree.wait().is_err());
        assert!(shell("true", &schedule).is_err());
    }

    #[test]
    fn dropping_kills_every_descendant() {
        let (tree, pipe) = hanging(&Schedule::default());
        drop(tree);
        assert_eq!(io::read_to_string(pipe).unwrap(), "");
    }

    #[test]
    fn both_streams_are_read_however_full_they_are() {
        let script = "head -c 200000 /dev/zero; head -c 300000 /dev/zero >&2; exit 3";
        let output = shell(script, &Schedule::default()).unwrap().output().unwrap();
        assert_eq!((output.stdout.len(), output.stderr.len()), (200_000, 300_000));
        assert_eq!(output.status.code(), Some(3));
    }

    #[test]
    fn the_priority_holds_from_the_start() {
        let schedule = Schedule { priority: Some(Priority::Idle), ..Schedule::default() };
        let script = if cfg!(target_os = "linux") { "nice" } else { "ps -o nice= -p $$" };
        let output = shell(script, &schedule).unwrap().output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "19");
    }
}
