//! Runs one program under limits, and measures it.
