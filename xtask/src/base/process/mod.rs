//! Starts programs so that they can be ended with all that they started, and never outlive ladle.
//!
//! A [`ProcessTree`] shares ladle's terminal and process group. So Ctrl-C and Ctrl-Z reach it as
//! they reach ladle, and it can ask for a password. If ladle alone is killed, Windows ends the tree
//! with its job object, and on Unix a watchdog process does.

mod priority;
mod schedule;
mod tree;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

#[cfg(windows)]
pub use platform::JobObject;
#[cfg(all(unix, not(target_os = "macos")))]
pub use platform::children_of;
pub use platform::{detach, own_executable, serve_as_watchdog_if_asked, stdout_is_closed};
pub use priority::Priority;
pub use schedule::Schedule;
pub use tree::ProcessTree;
