//! Processes on Unix: a process group and resource limits for each, measured by `wait4`.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod system;

use std::io::{self, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{mem, ptr};

use libc::{c_int, pid_t};
use same_file::Handle;

use super::attached::Ending;
use super::job::{Exit, Limits, Usage};
use super::turns::SideActivity;

pub use system::kill_orphans;

/// Whether the two are one file or pipe, as after `2>&1`.
pub fn is_stdout_stderr() -> bool {
    Handle::stdout().is_ok_and(|stdout| Handle::stderr().is_ok_and(|stderr| stderr == stdout))
}

/// The socket through which a signal wakes the [`Waiter`].
static SELF_PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_signal(_signal: c_int) {
    // SAFETY: `write` may be called from a signal handler, and the byte outlives the call.
    unsafe { libc::write(SELF_PIPE.load(Ordering::Relaxed), b"!".as_ptr().cast(), 1) };
}

/// Lets the launcher sleep until a child ends or the tool does.
pub struct Waiter(UnixStream);

impl Waiter {
    pub fn new() -> io::Result<Self> {
        system::adopt_orphans();
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        SELF_PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
        // Unlike ignoring a signal, handling it is not inherited by the programs that are run.
        for signal in [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the handler only writes to a socket that is never closed.
            unsafe {
                libc::signal(signal, on_signal as extern "C" fn(c_int) as libc::sighandler_t)
            };
        }
        Ok(Waiter(reader))
    }

    /// Sleeps until a child ends, for `at_most`. Returns `false` once the tool has gone.
    pub fn pause(&self, _children: &[&Process], at_most: Duration) -> bool {
        let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        let mut watched = [watch(libc::STDIN_FILENO), watch(self.0.as_raw_fd())];
        // SAFETY: the array holds the two entries stated.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, at_most.as_millis() as c_int) };
        let _ = (&self.0).read(&mut [0; 256]);
        // The tool sends nothing during a run, so stdin becomes readable only when the tool has ended.
        watched[0].revents == 0
    }
}

/// The type of `RLIMIT_STACK` differs between C libraries.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
type Resource = libc::__rlimit_resource_t;
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
type Resource = c_int;

/// The program gets these limits, and dumps no core.
fn restrict(command: &mut Command, mut caps: Vec<(Resource, u64)>) {
    caps.push((libc::RLIMIT_CORE, 0));
    let apply = move || {
        for &(resource, cap) in &caps {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both calls are given a valid `rlimit`.
            unsafe {
                libc::getrlimit(resource, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(cap as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
        Ok(())
    };
    // SAFETY: the closure makes system calls only, and allocates nothing.
    unsafe { command.pre_exec(apply) };
}

pub fn set_stack(command: &mut Command, bytes: u64) {
    restrict(command, vec![(libc::RLIMIT_STACK, bytes)]);
}

pub fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) => Ending { status: 128 + signal, killed_by: Some(describe(signal)) },
        None => Ending { status: status.code().unwrap_or(1), killed_by: None },
    }
}

/// Replaces this process, so that Ctrl-C is the program's alone to handle.
pub fn become_program(mut command: Command) -> io::Result<i32> {
    Err(command.exec())
}

/// The leader of a process group. Dropping it ends the group.
pub struct Process {
    id: pid_t,
    reaped: bool,
}

impl Process {
    pub fn spawn(mut command: Command, limits: Limits) -> io::Result<Self> {
        restrict(
            &mut command,
            vec![(libc::RLIMIT_STACK, limits.stack), (libc::RLIMIT_FSIZE, limits.output + 1)],
        );
        system::die_with_parent(&mut command);
        let child = command.process_group(0).spawn()?;
        Ok(Process { id: child.id() as pid_t, reaped: false })
    }

    /// It is not reaped here, so its id cannot pass to another process before [`Self::end`].
    pub fn has_ended(&self) -> bool {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only fills it in.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, options);
            info.si_pid() != 0
        }
    }

    /// Its CPU time so far and its memory now.
    pub fn usage(&self) -> Option<Usage> {
        system::usage(self.id)
    }

    pub fn activity(&self) -> SideActivity {
        system::activity(self.id)
    }

    /// Kills whatever is left of the group, and gives the leader's exit and its totals.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        self.reaped = true;
        let mut status = 0;
        // SAFETY: the id is that of an unreaped child, and all zeros is a valid `rusage`.
        let totals = unsafe {
            libc::killpg(self.id, libc::SIGKILL);
            libc::kill(self.id, libc::SIGKILL);
            let mut totals: libc::rusage = mem::zeroed();
            if libc::wait4(self.id, &mut status, 0, ptr::from_mut(&mut totals)) < 0 {
                return Err(io::Error::last_os_error());
            }
            totals
        };
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let kernel = time(totals.ru_stime);
        let cpu = time(totals.ru_utime) + kernel;
        let exit = match libc::WIFSIGNALED(status) {
            true => Exit::Killed(describe(libc::WTERMSIG(status))),
            false => Exit::Status(libc::WEXITSTATUS(status)),
        };
        let memory = totals.ru_maxrss as u64 * system::MAXRSS_UNIT;
        Ok((exit, Usage { cpu, system: kernel, memory }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.end();
        }
    }
}

fn describe(signal: c_int) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGFPE => "SIGFPE (arithmetic error)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGXFSZ => "SIGXFSZ (file too large)",
        libc::SIGPIPE => "SIGPIPE (broken pipe)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGHUP => "SIGHUP",
        libc::SIGQUIT => "SIGQUIT",
        libc::SIGALRM => "SIGALRM",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}
