//! Starts a problem: from a name, an address, Competitive Companion or LeetCode.

pub mod draft;
pub mod leetcode;
