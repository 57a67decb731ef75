//! Compares an output with the expected answer.
