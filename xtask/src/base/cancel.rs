//! Ends work that nobody waits for any more, such as a compilation of code that has been saved
//! anew.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::base::lock::locked;

/// Clones share their state. The default one is never cancelled, as nobody else holds it.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<Mutex<CancellationState>>);

#[derive(Default)]
struct CancellationState {
    is_cancelled: bool,
    hooks: HashMap<u64, Box<dyn FnOnce() + Send>>,
    next_hook: u64,
}

/// Dropping it takes the hook off.
#[must_use]
pub struct Hook(Cancellation, u64);

impl Cancellation {
    fn state(&self) -> MutexGuard<'_, CancellationState> {
        locked(&self.0)
    }

    pub fn cancel(&self) {
        let hooks = {
            let mut state = self.state();
            state.is_cancelled = true;
            std::mem::take(&mut state.hooks)
        };
        hooks.into_values().for_each(|hook| hook());
    }

    pub fn is_cancelled(&self) -> bool {
        self.state().is_cancelled
    }

    /// Fails once it is cancelled.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.is_cancelled(), "cancelled");
        Ok(())
    }

    /// Waits for `time`, and fails as soon as it is cancelled.
    pub fn sleep(&self, time: Duration) -> Result<()> {
        let (wake, woken) = mpsc::channel::<()>();
        let _hook = self.on_cancel(move || drop(wake));
        let _ = woken.recv_timeout(time);
        self.check()
    }

    /// Calls `stop` on cancellation, or at once if that has come already.
    pub fn on_cancel(&self, stop: impl FnOnce() + Send + 'static) -> Hook {
        let mut state = self.state();
        state.next_hook += 1;
        let id = state.next_hook;
        if state.is_cancelled {
            drop(state);
            stop();
        } else {
            state.hooks.insert(id, Box::new(stop));
        }
        Hook(self.clone(), id)
    }

    /// One that is cancelled with this one for as long as the hook lives, and may be cancelled
    /// alone.
    pub fn child(&self) -> (Cancellation, Hook) {
        let child = Cancellation::default();
        let shared = child.clone();
        (child, self.on_cancel(move || shared.cancel()))
    }
}

impl fmt::Debug for Cancellation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Cancellation").field("is_cancelled", &self.is_cancelled()).finish()
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        self.0.state().hooks.remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sleep_that_is_cancelled_fails() {
        let cancellation = Cancellation::default();
        assert!(cancellation.sleep(Duration::from_millis(1)).is_ok());
        std::thread::scope(|scope| {
            scope.spawn(|| cancellation.cancel());
            assert!(cancellation.sleep(Duration::MAX).is_err());
        });
    }

    #[test]
    fn a_child_follows_its_parent_while_it_is_hooked_and_never_leads_it() {
        let parent = Cancellation::default();
        let [(early, _early), (hooked, _hooked), (loose, hook)] = [(); 3].map(|()| parent.child());
        drop(hook);
        early.cancel();
        assert!(parent.check().is_ok());
        parent.cancel();
        let late = parent.child().0;
        assert_eq!([hooked, loose, late].map(|it| it.is_cancelled()), [true, false, true]);
    }
}
