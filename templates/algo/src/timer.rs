//! A stopwatch, for a search that runs until time is nearly up.
//!
//! ```
//! let timer = algo::timer::Timer::start();
//! while timer.within(0.001) {
//!     // Try one more move.
//! }
//! assert!(timer.seconds() >= 0.001 && timer.millis() >= 1);
//! ```

use std::time::Instant;

/// Measures wall-clock time. A reading takes tens of nanoseconds, so in a tight loop take one every
/// few hundred rounds.
#[derive(Clone, Copy, Debug)]
pub struct Timer(Instant);

impl Timer {
    /// A timer that starts now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The seconds since the start.
    pub fn seconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    /// The whole milliseconds since the start.
    pub fn millis(&self) -> u64 {
        self.0.elapsed().as_millis() as u64
    }

    /// Whether fewer than `seconds` have passed.
    pub fn within(&self, seconds: f64) -> bool {
        self.seconds() < seconds
    }
}
