//! Tells a fault of the solution from a fault of the command or the set-up.

use std::fmt;

/// An error that is the solution's own: it does not parse, does not compile, or is too large.
///
/// It gives exit status 1 and the verdict `CE`. Every other error gives status 2.
#[derive(Debug)]
pub struct Rejected(pub String);

impl Rejected {
    /// Whether the solution is to blame for `error`, under whatever context was added to it.
    pub fn caused(error: &anyhow::Error) -> bool {
        error.downcast_ref::<Self>().is_some()
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}
