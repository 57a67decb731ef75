//! End-to-end tests, in one binary so that they are linked once.

mod bundle;
mod cache;
mod check;
mod contest;
mod exported;
mod judge;
mod leetcode;
mod library;
mod manual;
