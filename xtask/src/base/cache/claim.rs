//! Keeps two threads from making the same entry at once.
//!
//! Other processes are not waited for, since one may have been suspended with Ctrl-Z. Each
//! publishes its result in one step, so the worst outcome is work done twice.

use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

use anyhow::Result;

use crate::base::lock::locked;
use crate::base::process::{Priority, Schedule};

/// The entries that are being made, and at what priority.
static CLAIMED: Mutex<Vec<(PathBuf, Option<Priority>)>> = Mutex::new(Vec::new());
static CHANGED: Condvar = Condvar::new();

/// The right to make an entry. Dropping it wakes those who wait for that entry.
pub struct Claim((PathBuf, Option<Priority>));

impl Claim {
    /// Waits for any other thread that is making `entry`, unless that one has a lower priority: on
    /// a busy machine it may hardly move.
    pub fn take(entry: &Path, schedule: &Schedule) -> Result<Self> {
        let _wake_on_cancel = schedule.cancellation.on_cancel(|| {
            let _claimed = locked(&CLAIMED);
            CHANGED.notify_all();
        });
        let is_worth_waiting_for = |(path, priority): &(PathBuf, Option<Priority>)| {
            let yields_more = *priority > schedule.priority;
            path == entry && !yields_more
        };
        let mut claimed = locked(&CLAIMED);
        while claimed.iter().any(is_worth_waiting_for) {
            schedule.cancellation.check()?;
            claimed = CHANGED.wait(claimed).unwrap_or_else(PoisonError::into_inner);
        }
        let claim = (entry.to_owned(), schedule.priority);
        claimed.push(claim.clone());
        Ok(Claim(claim))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        locked(&CLAIMED).retain(|claim| *claim != self.0);
        CHANGED.notify_all();
    }
}
