//! Gives recursive code, such as syn's parser, room for deeply nested input.

use anyhow::{Context, Result};

/// Enough for the deepest nesting that the limits allow. Only what is touched takes memory.
const STACK: usize = 256 << 20;

pub fn on_large_stack<T: Send>(job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // Not generic, so that the code for threads is compiled once.
    fn run(job: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
        std::thread::scope(|scope| {
            let running = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job);
            let ended = running.context("cannot start a thread for bundling")?.join();
            ended.map_err(|panic| std::panic::resume_unwind(panic))
        })
    }
    let mut result = None;
    run(Box::new(|| result = Some(job())))?;
    result.expect("the job has run")
}
