//! Starts a problem: from a name, an address, Competitive Companion or LeetCode.
//!
//! Each source gives a [`draft::Draft`], and [`store`] puts that into the workspace.

pub mod companion;
pub mod draft;
pub mod leetcode;
pub mod listener;
pub(crate) mod manifest;
pub mod name;
pub(crate) mod own_settings;
mod phrases;
mod placeholders;
pub(crate) mod problem_file;
pub mod samples;
pub mod starter;
pub mod store;
pub(crate) mod tolerance;
mod transcripts;
