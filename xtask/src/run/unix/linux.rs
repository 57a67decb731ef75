//! What Linux does its own way: `/proc`, and adopting orphans.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{fs, ptr};

use libc::pid_t;

use crate::base::process::children_of;
use crate::run::job::Usage;
use crate::run::turns::SideActivity;

pub const MAXRSS_UNIT: u64 = 1024;

/// Makes this process the parent of every descendant whose own parent has died.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// Has the program killed if the launcher is.
pub fn die_with_parent(command: &mut Command) {
    // SAFETY: the closure makes one system call, whose option takes one integer.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        })
    };
}

pub fn usage(id: pid_t) -> Option<Usage> {
    let statm = fs::read_to_string(format!("/proc/{id}/statm")).ok()?;
    let pages: u64 = statm.split(' ').nth(1)?.parse().ok()?;
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only through the valid reference that it is given.
    let (known, page_size) = unsafe {
        let known = libc::clock_getcpuclockid(id, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        (known, libc::sysconf(libc::_SC_PAGESIZE))
    };
    let cpu = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
    known.then_some(Usage { cpu, memory: pages * page_size as u64, ..Usage::default() })
}

/// What the process is doing, by the system calls that its threads are in.
pub fn activity(id: pid_t) -> SideActivity {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let calls = threads.map(|thread| fs::read_to_string(thread.path().join("syscall")));
    let all: Vec<SideActivity> =
        calls.filter_map(|call| thread_activity(id, &call.unwrap_or_default())).collect();
    match all[..] {
        _ if all.contains(&SideActivity::Busy) => SideActivity::Busy,
        [first, ..] if all.iter().all(|&other| other == first) => first,
        _ => SideActivity::Unknown,
    }
}

/// Reads `running`, or a call's number and its arguments: `0 0x0 0x7f… 0x2000 …`. Gives nothing for
/// a thread that only waits for another.
fn thread_activity(id: pid_t, call: &str) -> Option<SideActivity> {
    let mut words = call.split_whitespace();
    let number = match words.next() {
        Some("running") => return Some(SideActivity::Busy),
        word => word.and_then(|word| word.parse().ok()).unwrap_or(-1),
    };
    let arguments: Vec<u64> =
        words.flat_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16)).collect();
    // `/dev/stdin` is the same pipe under another number.
    let file = |descriptor: u64| fs::read_link(format!("/proc/{id}/fd/{descriptor}")).ok();
    Some(match (number, &arguments[..]) {
        (libc::SYS_read | libc::SYS_readv, &[from, ..]) if file(from) == file(0) => {
            SideActivity::Reading
        }
        (libc::SYS_write | libc::SYS_writev, &[to, ..]) if file(to) == file(1) => {
            SideActivity::Writing
        }
        (libc::SYS_futex, [_, _, _, 0, ..]) => return None,
        (libc::SYS_nanosleep | libc::SYS_clock_nanosleep, _) | (libc::SYS_pselect6, [0, ..]) => {
            SideActivity::Busy
        }
        _ => SideActivity::Unknown,
    })
}

/// Kills and reaps the adopted processes, a generation at a time.
pub fn kill_orphans() {
    // SAFETY: `waitpid` accepts a null status. It fails once there are no children.
    while let reaped @ 0.. = unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) } {
        if reaped > 0 {
            continue;
        }
        let mut killed = children_of(&[std::process::id() as pid_t]);
        // SAFETY: each id is that of an unreaped child, so it names no other process.
        killed.retain(|&id| unsafe { libc::kill(id, libc::SIGKILL) } == 0);
        if killed.is_empty() {
            return;
        }
        for id in killed {
            // SAFETY: as above.
            unsafe { libc::waitpid(id, ptr::null_mut(), 0) };
        }
    }
}
