//! Shared helpers for contest solutions. A bundle holds only the items that its solution uses.

pub mod integer;
pub mod io;
pub mod leetcode;
pub mod random;
