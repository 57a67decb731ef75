//! End-to-end tests, in one binary so that they are linked once.

mod bundle;
mod by_hand;
mod cache;
mod check;
mod contest;
mod json;
mod judge;
mod layers;
mod leetcode;
mod library;
mod manual;
mod releases;
mod workspace;
