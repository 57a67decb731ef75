//! Cuts files and texts of any size down to a few lines.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::text::{clipped, grouped};
use crate::workspace::case_text;

const PREVIEW_BYTES: usize = 8 << 10;

/// The first few lines of a file, and its size where there is more.
pub fn preview(path: &Path) -> String {
    let mut bytes = Vec::new();
    let read = |file: File| {
        (&file).take(PREVIEW_BYTES as u64).read_to_end(&mut bytes).and(file.metadata())
    };
    let size = File::open(path).and_then(read).map_or(0, |metadata| metadata.len());
    first_lines(&bytes, size)
}

/// As [`preview`], of a case's file in whatever encoding it was saved.
pub fn preview_of_case(path: &Path) -> String {
    let read = || -> io::Result<String> {
        let file = File::open(path)?;
        let mut start = Vec::new();
        case_text::rewrite((&file).take(PREVIEW_BYTES as u64), &mut start)?;
        Ok(first_lines(&start, file.metadata()?.len()))
    };
    read().unwrap_or_default()
}

/// As [`preview`], of a text.
pub fn preview_of(text: &str) -> String {
    first_lines(&text.as_bytes()[..text.len().min(PREVIEW_BYTES)], text.len() as u64)
}

fn first_lines(start: &[u8], size: u64) -> String {
    const LINES: usize = 10;
    let start = String::from_utf8_lossy(start);
    let mut lines: Vec<String> = start.lines().take(LINES).map(|line| clipped(line, 100)).collect();
    if size > PREVIEW_BYTES as u64 || start.lines().count() > LINES {
        lines.push(format!("… {} bytes in all", grouped(size)));
    }
    lines.join("\n")
}
