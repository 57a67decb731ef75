//! Kills ladle's process trees when ladle itself is killed.
//!
//! No code of ladle's runs after a SIGKILL. So before its first tree it starts a copy of its own
//! executable, and tells that of each tree through a socket. The system closes the socket however
//! ladle ends. The copy then kills the trees that are left, and exits.

use std::collections::HashMap;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{self, Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use libc::pid_t;

use super::{detach, kill_tree, own_executable, wait_briefly_until};

const FLAG: &str = "--internal-watchdog";

/// In a message, it stands for the root's id once the tree needs no more watching.
const RELEASED: u32 = 0;

/// While it lives, the watchdog knows of the process that a command has started.
pub struct Registration {
    /// Names it in messages. A process id would not do, since a failed start gives ladle none.
    ticket: u32,
}

impl Registration {
    /// The child reports itself before its `exec`, so there is no moment at which it runs unknown.
    pub fn of(command: &mut Command) -> Self {
        static NEXT_TICKET: AtomicU32 = AtomicU32::new(0);
        let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
        if let Some(socket) = socket() {
            // SAFETY: the closure makes system calls only, and allocates nothing.
            unsafe {
                command.pre_exec(move || {
                    send(socket, ticket, process::id());
                    Ok(())
                })
            };
        }
        Registration { ticket }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(socket) = socket() {
            send(socket, self.ticket, RELEASED);
        }
    }
}

/// Starts the watchdog on first use. Where that fails, builds go on without one.
fn socket() -> Option<&'static UnixStream> {
    static SOCKET: OnceLock<Option<UnixStream>> = OnceLock::new();
    SOCKET.get_or_init(|| start().ok()).as_ref()
}

fn start() -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(own_executable()?);
    command.arg(FLAG).stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
    detach(&mut command);
    command.spawn()?;
    Ok(ours)
}

fn send(socket: &UnixStream, ticket: u32, root: u32) {
    let message = [ticket, root];
    let (bytes, length) = (message.as_ptr().cast(), size_of_val(&message));
    // SAFETY: the pointer and the length are those of the message.
    unsafe { libc::send(socket.as_raw_fd(), bytes, length, libc::MSG_NOSIGNAL) };
}

/// If this process was started as the watchdog, serves until ladle has gone, and returns `true`.
pub fn serve_as_watchdog_if_asked() -> bool {
    if std::env::args_os().nth(1).is_none_or(|first| first != FLAG) {
        return false;
    }
    // `killall ladle` reaches this process too.
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: no handler is involved.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    let (ladle, mut roots) = (parent_id(), HashMap::new());
    while let (Ok(ticket), Ok(root)) = (read_number(), read_number()) {
        match root {
            RELEASED => roots.remove(&ticket),
            _ => roots.insert(ticket, root as pid_t),
        };
    }
    // The socket closes a moment before ladle has ended. If a process of its group were stopped by
    // then, the system would take the group for an abandoned job, and send all of it SIGHUP.
    wait_briefly_until(|| roots.is_empty() || parent_id() != ladle);
    roots.into_values().for_each(kill_tree);
    true
}

fn read_number() -> io::Result<u32> {
    let mut bytes = [0; size_of::<u32>()];
    io::stdin().read_exact(&mut bytes)?;
    Ok(u32::from_ne_bytes(bytes))
}
