//! Lists of the ways in which statements word one thing.

use std::sync::LazyLock;

use regex_lite::Regex;

pub type Phrases = LazyLock<Regex>;

/// Any of these patterns. Their `\b`, `\d` and `\w` know only ASCII.
macro_rules! phrases {
    ($($pattern:expr),+ $(,)?) => {
        std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($pattern),+].join("|")).expect("the patterns are valid")
        })
    };
}
pub(super) use phrases;
