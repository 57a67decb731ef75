//! The kinds of code to which editions give different rules, as `spots` finds them.

use std::ops::Range;

/// Indices are into the tokens that were parsed.
pub enum SpotCandidate {
    IfLet(IfLet),
    Tail(Tail),
    Closure(Closure),
    IntoIter(IntoIter),
    /// A macro call whose arguments could not be parsed, and so may hold any of the above.
    Unread(Range<usize>),
    /// Syntax that older editions lack, with the first one that has it.
    NewerSyntax(usize, u16),
}

/// One whose scrutinee may make a temporary, and after which more code runs in the same statement.
pub struct IfLet {
    pub tokens: Range<usize>,
    pub equals: usize,
    pub then: Range<usize>,
}

/// The last expression of a block, if it may make a temporary.
pub struct Tail {
    pub tokens: Range<usize>,
    pub block: Range<usize>,
    /// The block is part of a larger expression, which runs on after it.
    pub is_operand: bool,
    /// The block is no more than braces around a value, and parentheses would do as well.
    pub is_bare_value: bool,
    /// For `&f().g(a)[b]`, these are `f()`, `a` and `b`. Empty unless the expression has that shape,
    /// and the block has no other statements than items that may be declared twice.
    pub operands: Vec<Range<usize>>,
}

pub struct Closure {
    pub start: usize,
    pub body: Range<usize>,
    /// What makes it capture whole variables.
    pub statement: Option<String>,
    pub takes_a_part: bool,
    pub has_unknown_uses: bool,
}

pub struct IntoIter {
    pub receiver: Range<usize>,
    pub name: usize,
    pub may_be_array: bool,
}
