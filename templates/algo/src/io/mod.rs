//! Typed input and buffered output.
//!
//! ```
//! use algo::io::{fixed, Io};
//!
//! let mut io = Io::from_text("2 0.5\r\n10 20\r\n"); // a solution calls `Io::stdio()`
//! let (count, rate): (usize, f64) = io.read();
//! let prices: Vec<i64> = io.vec(count);
//! assert_eq!(prices, [10, 20]);
//! io.print_row(&prices);
//! io.println(fixed(rate, 3));
//! writeln!(io, "{count} prices");
//! ```

mod digits;
mod input;
mod open;
mod output;
pub(crate) mod rounding;
#[cfg(test)]
mod tests;

pub use input::Readable;
pub use rounding::{fixed, fixed_half_up, DecimalDigits};

use std::io::{stdin, stdout, BufWriter, Read, Write};

// Nearly every bundle holds what follows: keep it small. The bundler keeps what a name may
// mean, so `stdio` does not call `new`, nor `println` `writeln!`.

/// An input and an output, both buffered.
///
/// Output is flushed before every wait for input and on drop, so an interactive problem needs no
/// flush of its own. Only `std::process::exit` skips that. Memory is about 1 MiB plus the longest
/// token or line asked for, and each method takes time linear in the text that it handles.
pub struct Io {
    source: Box<dyn Read>,
    sink: BufWriter<Box<dyn Write>>,
    /// Input from one byte before `at` onwards. That byte tells whether a line has just ended.
    text: Vec<u8>,
    at: usize,
}

impl Io {
    /// Reads stdin and prints to stdout. Make only one: each reads ahead.
    pub fn stdio() -> Io {
        let sink = BufWriter::with_capacity(1 << 18, Box::new(stdout()) as _);
        Io { source: Box::new(stdin()), sink, text: vec![b'\n'], at: 1 }
    }

    /// Reads `source` and prints to `sink`.
    pub fn new(source: impl Read + 'static, sink: impl Write + 'static) -> Io {
        let mut io = Io::stdio();
        io.source = Box::new(source);
        *io.sink.get_mut() = Box::new(sink);
        io
    }

    /// Prints `value` and ends the line.
    pub fn println(&mut self, value: impl std::fmt::Display) {
        self.sink.write_fmt(format_args!("{value}\n")).unwrap();
    }

    /// Sends what has been printed so far.
    pub fn flush(&mut self) {
        self.sink.flush().unwrap();
    }

    /// Waits for more input, and says whether any came.
    fn fill(&mut self) -> bool {
        self.sink.flush().unwrap();
        // A little more than the last read, so that an interactor's short replies stay cheap.
        let mut new = vec![0; self.text.len().min(1 << 18) + 8192];
        self.text.drain(..self.at - 1);
        self.at = 1;
        let len = self.source.read(&mut new).unwrap();
        self.text.extend(&new[..len]);
        len > 0
    }

    /// Consumes bytes while `keep` holds, and waits for just one byte past them.
    fn span(&mut self, keep: fn(u8) -> bool) -> &[u8] {
        let mut len = 0;
        while (self.at + len < self.text.len() || self.fill()) && keep(self.text[self.at + len]) {
            len += 1;
        }
        self.at += len;
        &self.text[self.at - len..self.at]
    }

    /// The next run of non-blank bytes; empty at the end of input.
    fn token(&mut self) -> &[u8] {
        self.span(|byte| byte <= b' ');
        self.span(|byte| byte > b' ')
    }
}
