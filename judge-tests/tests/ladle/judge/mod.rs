//! `judge` and `stress`.
