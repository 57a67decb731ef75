//! Compiles a bundle as its site would.
