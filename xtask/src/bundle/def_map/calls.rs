//! Macro calls, and what became of them.

use super::{BufferId, Code, DefId, Position};
use crate::syntax::{Path, Span};

#[derive(Clone)]
pub struct MacroInvocation {
    pub path: Path,
    /// All of it, from its first attribute. Only an item has its `;`.
    pub whole: Code,
    /// What is between its brackets, or one entry of that.
    pub arguments: Code,
    pub role: CallRole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CallRole {
    Item(DefId),
    /// It starts a statement, and so may make items.
    Statement,
    /// An expression, a type or a pattern.
    Fragment,
}

pub struct UnexpandedCall {
    pub call: MacroInvocation,
    /// The definition that it is, or is in.
    pub owner: DefId,
    pub position: Position,
}

/// The call that a buffer came out of. One call has several if it is split into entries, or if
/// `cfg` chooses its macro.
pub struct Expansion {
    pub buffer: BufferId,
    /// `None` for a `thread_local!`, whose buffer is a copy of its arguments.
    pub callee: Option<DefId>,
    /// This field and those below it are as in [`MacroInvocation`] and [`UnexpandedCall`].
    pub whole: Code,
    pub arguments: Code,
    pub role: CallRole,
    pub owner: DefId,
    pub position: Position,
}

/// An option of a `cfg` predicate, as one call of a macro tests it.
pub struct TestedOption {
    pub name: Span,
    /// Cargo sets it for the crate of that call.
    pub is_set: bool,
    /// The definition that the call is, or is in.
    pub owner: DefId,
}
