//! Finds the cases of a problem.
