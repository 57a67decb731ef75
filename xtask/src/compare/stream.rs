//! A window that slides over a file.

use std::io::{self, Read, Seek, SeekFrom};

/// A token up to this long is seen whole. A longer one is matched in pieces.
pub const LOOKAHEAD: usize = 4 << 10;

const CAPACITY: u64 = 128 << 10;

/// Whitespace as C's `isspace` has it, and so as checkers do.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

/// The length of the start of `bytes` that is `wanted` throughout.
#[inline]
pub fn run_length(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !wanted(byte)).unwrap_or(bytes.len())
}

pub struct Stream<'s> {
    source: &'s mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// How far into the file the window starts.
    pub offset: u64,
    pub length: u64,
}

impl<'s> Stream<'s> {
    pub fn new(source: &'s mut (impl Read + Seek)) -> io::Result<Self> {
        let length = source.seek(SeekFrom::End(0))?;
        source.rewind()?;
        let buffer = vec![0; (length as usize + 1).clamp(LOOKAHEAD, CAPACITY as usize)];
        Ok(Stream { source, buffer, start: 0, end: 0, exhausted: false, offset: 0, length })
    }

    /// The bytes ahead: at least [`LOOKAHEAD`] of them, or else all that are left.
    pub fn window(&mut self) -> io::Result<&[u8]> {
        if self.end - self.start < LOOKAHEAD && !self.exhausted {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            while self.end < LOOKAHEAD && !self.exhausted {
                let count = self.source.read(&mut self.buffer[self.end..])?;
                self.end += count;
                self.exhausted = count == 0;
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.window()?.first().copied())
    }

    pub fn advance(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u64;
    }

    /// Moves past the bytes that are `wanted`, and hands them to `take` in pieces.
    pub fn take_while(
        &mut self,
        wanted: impl Fn(u8) -> bool,
        mut take: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let window = self.window()?;
            let count = run_length(window, &wanted);
            let is_last = count < window.len() || window.is_empty();
            take(&window[..count]);
            self.advance(count);
            if is_last {
                return Ok(());
            }
        }
    }

    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        self.take_while(wanted, |_| {})
    }
}
