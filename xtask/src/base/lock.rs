//! Locking a mutex. What ours guard stays usable after a panic in another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
