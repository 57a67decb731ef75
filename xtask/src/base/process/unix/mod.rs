//! Process trees on Unix, where a tree is found by following each process's parent.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod system;
mod watchdog;

use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use libc::{c_int, pid_t};

use super::Priority;
use crate::base::lock::locked;
use watchdog::Registration;

pub use system::{children_of, own_executable};
pub use watchdog::serve_as_watchdog_if_asked;

/// Gives a process a group of its own, which the terminal's Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Whether stdout is a pipe or a socket whose reader has gone. Nothing is written to find out.
pub fn stdout_is_closed() -> bool {
    has_lost_its_reader(io::stdout().as_fd())
}

fn has_lost_its_reader(stream: BorrowedFd) -> bool {
    // macOS reports nothing at all unless some event is asked for.
    let mut watched = libc::pollfd { fd: stream.as_raw_fd(), events: libc::POLLOUT, revents: 0 };
    // SAFETY: it is given the one entry stated.
    unsafe { libc::poll(&mut watched, 1, 0) };
    watched.revents & (libc::POLLERR | libc::POLLHUP) != 0
}

/// The means to kill a child's tree from any thread.
pub struct Tether {
    /// `None` once the child is reaped, when its id may pass to another process.
    root: Mutex<Option<(pid_t, Registration)>>,
}

impl Tether {
    pub fn spawn(command: &mut Command, priority: Option<Priority>) -> io::Result<(Child, Self)> {
        if let Some(priority) = priority {
            lower_priority(command, priority);
        }
        let registration = Registration::of(command);
        let child = command.spawn()?;
        let root = Mutex::new(Some((child.id() as pid_t, registration)));
        Ok((child, Tether { root }))
    }

    pub fn kill(&self) {
        if let Some((root, _)) = &*locked(&self.root) {
            kill_tree(*root);
        }
    }

    pub fn has_exited(&self, child: &Child) -> io::Result<bool> {
        Ok(self.is_reaped() || await_exit(child, libc::WNOHANG)?)
    }

    pub fn wait(&self, child: &mut Child) -> io::Result<ExitStatus> {
        if !self.is_reaped() {
            let exited = await_exit(child, 0);
            *locked(&self.root) = None;
            exited?;
        }
        child.wait()
    }

    fn is_reaped(&self) -> bool {
        locked(&self.root).is_none()
    }
}

fn lower_priority(command: &mut Command, priority: Priority) {
    let niceness = match priority {
        Priority::Low => 8,
        Priority::Idle => 19,
    };
    // SAFETY: the closure makes one system call, which takes only integers.
    unsafe {
        command.pre_exec(move || {
            libc::setpriority(libc::PRIO_PROCESS, 0, niceness);
            Ok(())
        })
    };
}

/// Whether the child has exited. It is not reaped, so its id stays its own.
fn await_exit(child: &Child, options: c_int) -> io::Result<bool> {
    let options = options | libc::WEXITED | libc::WNOWAIT;
    loop {
        // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only fills it in.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            if libc::waitid(libc::P_PID, child.id() as libc::id_t, &mut info, options) == 0 {
                return Ok(info.si_pid() != 0);
            }
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

/// Stops every process of the tree before it kills any, since a killed one's children pass to
/// another parent, and a running one may start more.
fn kill_tree(root: pid_t) {
    let send = |id: pid_t, signal: c_int| {
        // SAFETY: it takes only integers, and a positive id names one process.
        unsafe { libc::kill(id, signal) };
    };
    let (mut tree, mut stopped) = (vec![root], 0);
    add_descendants(&mut tree);
    while stopped < tree.len() {
        tree[stopped..].iter().for_each(|&id| send(id, libc::SIGSTOP));
        // One that was in the middle of a `fork` finishes that first.
        wait_briefly_until(|| !tree[stopped..].iter().any(|&id| system::is_running(id)));
        stopped = tree.len();
        add_descendants(&mut tree);
    }
    tree.into_iter().rev().for_each(|id| send(id, libc::SIGKILL));
}

fn add_descendants(tree: &mut Vec<pid_t>) {
    loop {
        let mut found = children_of(tree);
        found.retain(|id| !tree.contains(id));
        if found.is_empty() {
            return;
        }
        tree.append(&mut found);
    }
}

/// Waits for something that the system does in a moment, unless the machine is very busy.
fn wait_briefly_until(has_happened: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_millis(100);
    while !has_happened() && Instant::now() < deadline {
        thread::sleep(Duration::from_micros(200));
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::net::UnixStream;

    use super::*;

    /// A child that another test is starting holds a copy of the reader until its `exec`.
    fn assert_loses_its_reader(writer: BorrowedFd, reader: impl AsFd) {
        assert!(!has_lost_its_reader(writer));
        drop(reader);
        let pause = || thread::sleep(Duration::from_millis(10));
        assert!((0..3000).inspect(|_| pause()).any(|_| has_lost_its_reader(writer)));
    }

    #[test]
    fn a_pipe_or_a_socket_is_closed_once_its_reader_has_gone_and_a_file_never() {
        let (reader, writer) = io::pipe().unwrap();
        assert_loses_its_reader(writer.as_fd(), reader);
        let (reader, writer) = UnixStream::pair().unwrap();
        assert_loses_its_reader(writer.as_fd(), reader);
        assert!(!has_lost_its_reader(tempfile::tempfile().unwrap().as_fd()));
    }
}
