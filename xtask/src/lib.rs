//! ladle
