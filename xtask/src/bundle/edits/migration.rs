//! The edits that `editions` asks for, so that code keeps its meaning in the bundle's edition.

use crate::bundle::def_map::ScopeId;
use crate::syntax::Span;

#[derive(Default)]
pub struct Migration {
    pub replacements: Vec<(Span, String)>,
    /// Text to go before a token.
    pub prefixes: Vec<(Span, String)>,
    /// The path of each trait that a scope has to import, and the name to give it.
    pub imports: Vec<(ScopeId, &'static str, &'static str)>,
}
