//! Shared helpers for contest solutions. A bundle holds only the items that its solution uses.
//!
//! Standard library only, on Rust 1.75 or later, under edition 2021 or 2024. For plain disjoint
//! sets, segment trees, modular integers, convolution and flows, use ac-library-rs.

// ladle sets `ladle_generator`, for `random`.
#![allow(unexpected_cfgs)]

pub mod aho_corasick;
pub mod binomial;
pub mod bitset;
pub mod bitwise;
pub mod checker;
pub mod compress;
mod debug;
pub mod extremes;
pub mod geometry;
pub mod graph;
pub mod grid;
pub mod hash;
pub mod integer;
pub mod io;
pub mod kmp;
pub mod leetcode;
pub mod li_chao;
mod machine;
pub mod manacher;
pub mod matrix;
pub mod mo;
#[cfg(feature = "ac-library-rs")]
mod modint;
pub mod modular;
pub mod multiset;
mod ntt;
pub mod number;
pub mod potential_dsu;
pub mod prefix;
pub mod prelude;
pub mod primes;
pub mod probability;
pub mod random;
mod recursive;
pub mod rollback_dsu;
pub mod rolling_hash;
pub mod search;
pub mod sequence;
pub mod series;
pub mod sliding_fold;
pub mod sorted_list;
pub mod sparse_table;
pub mod stack;
pub mod timer;
pub mod trie;
pub mod wavelet;
mod wide;
pub mod xor_basis;
