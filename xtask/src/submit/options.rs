//! What the user asks of `submit`, and how long it waits.

use std::time::Duration;

use crate::prepare::BundleStyle;

/// How long a submission may wait in a site's queue.
pub const QUEUE_LIMIT: Duration = Duration::from_secs(15 * 60);
const USUAL_PATIENCE: Duration = Duration::from_secs(180);
const USUAL_CPH_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct SubmitOptions {
    pub style: BundleStyle,
    /// Whether to warn of what would otherwise be refused, and go on.
    pub force: bool,
    pub route: Route,
    /// Whether to wait for the site's verdict.
    pub follows: bool,
    /// Whether to keep each case's whole output in a file.
    pub keeps_outputs: bool,
    /// In place of the usual time for each wait.
    pub wait: Option<Duration>,
}

/// How the bundle gets to the site.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    /// The form is opened, and ladle's extension fills it where it can.
    Browser,
    /// The user is given the form's address.
    AddressOnly,
    /// The cph-submit extension fills the form and presses Submit.
    Cph,
}

impl SubmitOptions {
    /// How long the user, or the site, may take over each step.
    pub fn patience(&self) -> Duration {
        self.wait.unwrap_or(USUAL_PATIENCE)
    }

    /// How long cph-submit may take to ask for the job.
    pub fn cph_patience(&self) -> Duration {
        self.wait.unwrap_or(USUAL_CPH_PATIENCE)
    }
}
