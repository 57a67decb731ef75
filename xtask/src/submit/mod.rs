//! Hands a solution in. The browser does the submitting: ladle holds no password or cookie.
//!
//! [`run`] takes the steps, and reports each as an [`HandInEvent`]. Words are the front end's.

mod admission;
pub mod clipboard;
mod codeforces;
pub mod copy;
mod cph;
mod event;
mod failed_test;
pub mod form;
mod hand_in;
mod handover;
pub mod launch;
mod options;
mod outcome;
pub mod queue;
mod steps;

pub use event::{
    Awaited, BundleSummary, Clipboard, HandInEvent, FilledForm, ManualStep, RemainingSteps, Step, Warning,
};
pub use options::{SubmitOptions, Route};
pub use outcome::{NoVerdict, SubmitOutcome, Refusal, Setback, SetbackCause, Untested};
pub use steps::run;
