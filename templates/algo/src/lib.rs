//! Shared helpers for contest solutions. A bundle holds only the items that its solution uses.
//!
//! Standard library only, on Rust 1.75 or later, under edition 2021 or 2024. For disjoint sets,
//! segment trees, modular integers, convolution and flows, use ac-library-rs.

pub mod binomial;
pub mod bitset;
pub mod checker;
pub mod compress;
mod debug;
pub mod geometry;
pub mod graph;
pub mod grid;
pub mod hash;
pub mod integer;
pub mod io;
pub mod kmp;
pub mod leetcode;
pub mod matrix;
pub mod multiset;
pub mod number;
pub mod prefix;
pub mod prelude;
pub mod primes;
pub mod probability;
pub mod random;
pub mod rolling_hash;
pub mod search;
pub mod sparse_table;
pub mod stack;
