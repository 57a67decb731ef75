//! ladle's side of its browser extension, whose own code is in `xtask/extension/`.
//!
//! [`folder`] writes the extension out, with the key of [`pairing`]. A click on its button brings
//! [`problems`] to `listen`, and `submit` offers it a [`job`].

pub mod folder;
pub mod job;
pub mod pairing;
pub mod problems;
