//! What macOS tells through `libproc`.

use libc::{c_int, pid_t};

pub use std::env::current_exe as own_executable;

/// Far more than a compiler has.
const MOST_CHILDREN: usize = 4096;

/// The processes whose parent is one of `parents`.
pub fn children_of(parents: &[pid_t]) -> Vec<pid_t> {
    let children = |&parent: &pid_t| {
        let mut ids: Vec<pid_t> = vec![0; MOST_CHILDREN];
        let size = size_of_val(ids.as_slice()) as c_int;
        // SAFETY: it is told the buffer's size in bytes.
        unsafe { libc::proc_listchildpids(parent, ids.as_mut_ptr().cast(), size) };
        ids.into_iter().filter(|&id| id > 0)
    };
    parents.iter().flat_map(children).collect()
}

/// It is not asked here, so a child that is forked in the very moment of a kill may be missed.
pub fn is_running(_: pid_t) -> bool {
    false
}
