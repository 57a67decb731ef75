//! Hands a solution in. The browser does the submitting: ladle holds no password or cookie.

pub mod clipboard;
pub mod codeforces;
pub mod cph;
pub mod form;
pub(crate) mod handover;
pub mod launch;
pub(crate) mod queue;

/// The queue for cph-submit, under the names by which it is exported.
pub mod desk {
    pub use super::queue::{
        EnqueueRequest as Offer, GREETING, PATH, Payload as Job, Queue as Desk, TAKEN, UNCLAIMED,
        supported_problem as served, supports as serves,
    };
}
