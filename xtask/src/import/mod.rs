//! Starts a problem: from a name, an address, Competitive Companion or LeetCode.
//!
//! Each source gives a [`draft::Draft`], and [`store`] puts that into the workspace.

pub mod companion;
pub mod draft;
pub mod leetcode;
pub mod manifest;
pub mod name;
pub mod own_settings;
mod phrases;
mod placeholders;
pub mod problem_file;
pub mod samples;
pub mod starter;
pub mod store;
pub mod tolerance;
mod transcripts;
