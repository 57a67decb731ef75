//! Moves the places that a running program prints from the bundle to the original files, as they
//! come.

use std::collections::HashMap;

use memchr::memmem;

use super::diagnostics::{FILE, relocate};
use crate::bundle::Bundle;

/// No `:line:column` is longer than this.
const LONGEST_PLACE: usize = 24;
const MOST_KNOWN: usize = 10_000;

pub struct Relocator<'b> {
    bundle: &'b Bundle,
    /// A place that may be unfinished. `eprintln!` writes a line in pieces.
    pending: Vec<u8>,
    /// `debug!` in a loop names one place very many times.
    known: HashMap<Vec<u8>, String>,
}

impl<'b> Relocator<'b> {
    pub fn new(bundle: &'b Bundle) -> Self {
        Relocator { bundle, pending: Vec::new(), known: HashMap::new() }
    }

    /// What can be shown once `bytes` have come. A prompt with no line feed is shown at once.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut text = std::mem::take(&mut self.pending);
        text.extend_from_slice(bytes);
        self.pending = text.split_off(unfinished_place(&text).unwrap_or(text.len()));
        self.relocated(&text)
    }

    /// The rest, once the program has ended.
    pub fn finish(mut self) -> Vec<u8> {
        let text = std::mem::take(&mut self.pending);
        self.relocated(&text)
    }

    fn relocated(&mut self, text: &[u8]) -> Vec<u8> {
        if self.known.len() > MOST_KNOWN {
            self.known.clear();
        }
        let (mut moved, mut copied) = (Vec::with_capacity(text.len()), 0);
        for start in memmem::find_iter(text, FILE) {
            let end = start + FILE.len() + place_length(&text[start + FILE.len()..]);
            moved.extend_from_slice(&text[copied..start]);
            let place = &text[start..end];
            let original = || relocate(&String::from_utf8_lossy(place), self.bundle);
            moved.extend(self.known.entry(place.to_owned()).or_insert_with(original).bytes());
            copied = end;
        }
        moved.extend_from_slice(&text[copied..]);
        moved
    }
}

/// Where the place starts that `text` ends with, if more of it may come.
fn unfinished_place(text: &[u8]) -> Option<usize> {
    let window = text.len().saturating_sub(FILE.len() + LONGEST_PLACE);
    let start = window + memmem::rfind(&text[window..], FILE.as_bytes())?;
    let after = &text[start + FILE.len()..];
    (place_length(after) == after.len()).then_some(start)
}

/// The length of the `:12:5` that `text` starts with.
fn place_length(text: &[u8]) -> usize {
    let is_of_place = |byte: &&u8| **byte == b':' || byte.is_ascii_digit();
    text.iter().take(LONGEST_PLACE).take_while(is_of_place).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_an_endless_line_no_more_than_one_place_is_held_back() {
        let held = |text: &str| unfinished_place(text.as_bytes()).map(|at| text[at..].to_owned());
        let place = format!("{FILE}:12");
        assert_eq!(held(&place.repeat(1000)), Some(place.clone()));
        assert_eq!(held(&format!("[{FILE}")), Some(FILE.to_owned()));
        assert_eq!(held(&format!("{place}] ")), None);
        assert_eq!(held(&(place + &"0".repeat(1000))), None);
    }
}
