//! Moves the places that a running program prints from the bundle to the original files, as they
//! come.

use std::collections::HashMap;

use memchr::memmem;

use super::diagnostics::{FILE, relocate};
use crate::bundle::Bundle;

pub(crate) struct Relocator<'b> {
    bundle: &'b Bundle,
    /// The start of a line that names the bundle. `eprintln!` writes a line in pieces.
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
        let last_line = memchr::memrchr(b'\n', &text).map_or(0, |newline| newline + 1);
        if let Some(found) = memmem::rfind(&text[last_line..], FILE.as_bytes()) {
            let after = &text[last_line + found + FILE.len()..];
            if place_length(after) == after.len() {
                self.pending = text.split_off(last_line);
            }
        }
        self.relocated(&text)
    }

    /// The rest, once the program has ended.
    pub fn finish(mut self) -> Vec<u8> {
        let text = std::mem::take(&mut self.pending);
        self.relocated(&text)
    }

    fn relocated(&mut self, text: &[u8]) -> Vec<u8> {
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

/// The length of the `:12:5` that `text` starts with.
fn place_length(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b':' || byte.is_ascii_digit()).count()
}
