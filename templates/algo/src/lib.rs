//! Shared helpers for contest solutions.

pub mod leetcode;
