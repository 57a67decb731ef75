//! The two files in which users state things: `problem.toml` and `ladle.toml`.

mod config;
mod problem;
mod toml;
mod units;

pub use config::{Config, SiteOverrides};
pub use problem::{Compare, Protocol, Settings};
pub use units::{Edition, RustVersion, Size, Time};
