//! Errors that count only if the code that has them is live.

use crate::bundle::cargo::CrateId;
use crate::bundle::syntax::{Span, Symbol};

/// Something in the code that rules out a bundle.
#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// It uses the procedural macro `name` of `krate`, which the site does not provide.
    MissingProcMacro {
        krate: CrateId,
        name: Symbol,
        span: Span,
    },
    At(Span, String),
    /// A message that has its place already.
    Located(String),
}
