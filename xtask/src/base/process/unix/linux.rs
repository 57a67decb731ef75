//! What Linux tells through `/proc`.

use std::path::PathBuf;
use std::{fs, io};

use libc::pid_t;

/// This path works even after Cargo has replaced the file, as it may during `--watch`.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// The processes whose parent is one of `parents`.
pub fn children_of(parents: &[pid_t]) -> Vec<pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|&id| parent_of(id).is_some_and(|parent| parents.contains(&parent))).collect()
}

/// Whether the process is using a core, or waiting for one.
pub fn is_running(id: pid_t) -> bool {
    status_field(id, 0).is_some_and(|state| state == "R")
}

fn parent_of(id: pid_t) -> Option<pid_t> {
    status_field(id, 1)?.parse().ok()
}

/// One of the fields after the name in `id (name) state parent ...`. The name may hold anything.
fn status_field(id: pid_t, index: usize) -> Option<String> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let after_name = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
    after_name.split_whitespace().nth(index).map(str::to_owned)
}
