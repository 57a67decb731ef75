//! Parses a file once, however many times in a row it is asked for.
//!
//! The exported `Problem` and `Workspace` cannot gain fields, so what they have no room for is
//! asked for again by each part that needs it.

use std::sync::Mutex;

use anyhow::Result;

use crate::lock::locked;

/// The last text that was parsed with no error, and its value.
pub struct LastParsed<T>(Mutex<Option<(String, T)>>);

impl<T: Clone> LastParsed<T> {
    pub const fn new() -> Self {
        LastParsed(Mutex::new(None))
    }

    /// What `parse` gives, which must depend on nothing but `text`.
    pub fn get(&self, text: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let mut last = locked(&self.0);
        match &*last {
            Some((known, value)) if known == text => Ok(value.clone()),
            _ => Ok(last.insert((text.to_owned(), parse(text)?)).1.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_parsed_again_only_after_another_or_an_error() {
        let (last, mut parses) = (LastParsed::<u8>::new(), 0);
        let values = ["1", "1", "2", "x", "x", "2"].map(|text| {
            let parse = |text: &str| {
                parses += 1;
                Ok(text.parse()?)
            };
            last.get(text, parse).ok()
        });
        assert_eq!((values, parses), ([Some(1), Some(1), Some(2), None, None, Some(2)], 4));
    }
}
