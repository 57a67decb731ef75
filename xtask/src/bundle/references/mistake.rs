//! Errors that count only if the code that has them is live.

use anyhow::Error;

use crate::base::fault::{Diagnostic, Fault};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::ScopeId;
use crate::bundle::source::Sources;
use crate::syntax::{Span, Symbol};

/// Something in the code that rules out a bundle, as the code stands.
#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// It uses the procedural macro `name` of `krate`, which has not been expanded.
    MissingProcMacro {
        krate: CrateId,
        name: Symbol,
        span: Span,
    },
    /// It looks in this scope for a name that nothing declares, unless a procedural macro does.
    Undeclared {
        scope: ScopeId,
        name: Symbol,
        /// A glob of something that is not read, such as `std::collections::*`, may offer it.
        may_be_foreign: bool,
    },
    At(Span, String),
    /// A message that has its place already.
    Located(String, Vec<Diagnostic>),
}

impl Mistake {
    /// What to report, once all the procedural macros that can be expanded have been.
    pub fn error(&self, sources: &Sources) -> Option<Error> {
        match *self {
            Mistake::At(span, ref message) => Some(sources.error(span, message)),
            Mistake::Located(ref message, ref diagnostics) => {
                Some(Fault::in_solution(message.clone()).at(diagnostics.clone()).into())
            }
            Mistake::MissingProcMacro { krate, name, span } => {
                let message = format!(
                    "`{name}` is a procedural macro from {}, and cannot be expanded here: it is not of the kind \
                     that can stand here, or is inside a call that ladle cannot expand; call it outside that \
                     call, or write out what it makes",
                    sources.crates[krate].package
                );
                Some(sources.error(span, message))
            }
            // Any other unknown name is left for the compiler to report.
            Mistake::Undeclared { .. } => None,
        }
    }
}
