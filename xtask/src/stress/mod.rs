//! Searches for an input that breaks a solution.
