//! What Linux does its own way: `/proc`, and adopting orphans.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, ptr};

use libc::pid_t;

use crate::run::job::Usage;

pub const MAXRSS_UNIT: u64 = 1024;

/// This path works even after Cargo has replaced the file, as it may during `--watch`.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes this process the parent of every descendant whose own parent has died.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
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
    known.then_some(Usage { cpu, memory: pages * page_size as u64 })
}

/// Kills and reaps the adopted processes, a generation at a time.
pub fn end_strays() {
    // SAFETY: `waitpid` accepts a null status. It fails once there are no children.
    while let reaped @ 0.. = unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) } {
        if reaped > 0 {
            continue;
        }
        let mut killed = children();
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

fn children() -> Vec<pid_t> {
    let own = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        // The form is `id (name) state parent ...`, and the name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let after_name = &stat[memchr::memrchr(b')', &stat)?..];
        (after_name.split(|&byte| byte == b' ').nth(2)? == own.as_bytes()).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
