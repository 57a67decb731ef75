//! Tunes the allocator for a short run that makes many small values.

/// On any thread but the first, glibc grows the heap a page at a time, with a system call for each.
/// That would be a fifth of the time of a bundle.
pub fn grow_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` only sets a number that `malloc` reads.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, 16 << 20);
    }
}
