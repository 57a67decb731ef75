//! Hands a solution in. The browser does the submitting: ladle holds no password or cookie.

pub mod clipboard;
pub mod codeforces;
pub mod cph;
pub mod form;
pub(crate) mod handover;
pub mod launch;
pub(crate) mod queue;

use std::time::Duration;

/// How long a submission may wait in a site's queue.
const QUEUE_LIMIT: Duration = Duration::from_secs(15 * 60);

/// The queue for cph-submit, under the names by which it is exported.
pub mod desk {
    pub use super::queue::{
        EnqueueRequest as Offer, GREETING, PATH, Payload as Job, Queue as Desk, TAKEN, UNCLAIMED,
        supported_problem as served, supports as serves,
    };
}
