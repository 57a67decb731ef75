//! Printing.

use super::Io;
use std::fmt::{Arguments, Display};
use std::io::Write;

/// These panic if the output cannot be written.
impl Io {
    /// Prints `value` with nothing after it.
    pub fn print(&mut self, value: impl Display) {
        write!(self, "{value}");
    }

    /// Prints `values` on one line, with spaces between them.
    pub fn print_row(&mut self, values: impl IntoIterator<Item = impl Display>) {
        self.print_joined(values, " ");
    }

    /// Prints each of `values` on a line of its own.
    pub fn print_lines(&mut self, values: impl IntoIterator<Item = impl Display>) {
        for value in values {
            self.println(value);
        }
    }

    /// Prints `values` with `separator` between them, and ends the line.
    pub fn print_joined(
        &mut self,
        values: impl IntoIterator<Item = impl Display>,
        separator: &str,
    ) {
        let mut before = "";
        for value in values {
            write!(self, "{before}{value}");
            before = separator;
        }
        self.println("");
    }

    /// Prints `text`, such as a row of [`byte_grid`](Self::byte_grid), and ends the line.
    pub fn println_bytes(&mut self, text: &[u8]) {
        self.sink.write_all(text).unwrap();
        self.println("");
    }

    /// Prints a line of `Yes` or `No`.
    pub fn yes_no(&mut self, answer: bool) {
        self.println(if answer { "Yes" } else { "No" });
    }

    /// Prints a line of `YES` or `NO`.
    pub fn yes_no_upper(&mut self, answer: bool) {
        self.println(if answer { "YES" } else { "NO" });
    }

    /// Makes `write!(io, …)` and `writeln!(io, …)` work with no import and no `unwrap`.
    pub fn write_fmt(&mut self, text: Arguments) {
        self.sink.write_fmt(text).unwrap();
    }
}
