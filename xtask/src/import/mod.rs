//! Starts a problem: from a name, an address, Competitive Companion or LeetCode.
//!
//! Each source gives a [`draft::ProblemDraft`], and [`store`] puts that into the workspace.

pub mod answer_rules;
mod collected;
pub mod companion;
pub mod draft;
pub mod extras;
pub mod generator;
pub mod hiding;
pub mod leetcode;
pub mod manifest;
pub mod multi_test;
pub mod name;
pub mod new;
pub mod opened;
mod own_settings;
mod phrases;
mod placeholders;
mod problem_file;
pub mod restart;
pub mod samples;
mod siblings;
pub mod started;
pub mod starter;
pub mod store;
pub mod target;
pub mod tolerance;
mod transcripts;
mod untouched;
