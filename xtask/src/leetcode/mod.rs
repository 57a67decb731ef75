//! Runs a function or a class, as LeetCode does, in place of a program.
//!
//! A [`Signature`] is read from the solution. It makes a stand-in for the site's driver, and turns
//! the site's text into a [`TypedCase`]: checked tokens for that driver, and a way to judge its answer.

mod answer;
mod case;
mod checker;
mod difference;
mod driver;
mod entry;
mod items;
mod json;
mod method;
mod module;
mod parse;
mod routine;
mod signature;
mod starter_signature;
#[cfg(test)]
mod tests;
mod types;
mod value;

pub use case::TypedCase;
pub use difference::DEFAULT_TOLERANCE;
pub use driver::{declaration, driver_arguments, with_stand_in};
pub use entry::{is_class_without_main, snake_case};
pub use items::{is_imported, mentions};
pub use method::spelled;
pub use module::is_declared_module;
pub use parse::parse_source;
pub use signature::Signature;
pub use starter_signature::read as read_starter_signature;
pub use types::Type;
