//! Deep recursion on any site.
//!
//! ```
//! fn depth(n: u64) -> u64 {
//!     if n == 0 { 0 } else { 1 + depth(n - 1) }
//! }
//! assert_eq!(algo::stack::with_stack(256, || depth(1_000_000)), 1_000_000);
//! ```

use std::{panic::resume_unwind, thread};

/// Runs `work` on a stack of `mebibytes`, and passes on its result or its panic. Only the part that
/// is touched uses memory. Make the [`Io`](crate::io::Io) inside `work`, as it cannot change threads.
pub fn with_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(mebibytes << 20);
        let worker = builder.spawn_scoped(scope, work).expect("no room for that stack");
        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
