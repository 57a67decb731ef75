//! The policy of building, tested with no bundler and no compiler.

mod fallback;
mod findings;
mod recipe;
mod values;
