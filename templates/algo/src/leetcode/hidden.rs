//! The site's functions that answer questions about a hidden number.

use std::cell::Cell;

thread_local!(static HIDDEN: Cell<i32> = const { Cell::new(0) });

/// Sets the number that [`guess`] and [`VersionControl`] know.
pub fn hide(number: i32) {
    HIDDEN.set(number);
}

/// -1 if `num` is above the hidden number, 1 if it is below, and 0 if it is that number.
///
/// # Safety
/// Every call is safe. The site declares its own `unsafe`, and this one must be called alike.
pub unsafe fn guess(num: i32) -> i32 {
    HIDDEN.get().cmp(&num) as i32
}

/// Gives `Solution` the method that the site gives it in First Bad Version.
pub trait VersionControl {
    /// Whether `version` is the hidden one or a later one.
    #[allow(non_snake_case)]
    fn isBadVersion(&self, version: i32) -> bool {
        version >= HIDDEN.get()
    }
}

impl<T> VersionControl for T {}
