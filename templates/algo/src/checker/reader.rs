//! Reading an output that may be wrong in any way.

use super::Token;
use crate::io::Io;
use std::fmt::{Arguments, Debug, Display};
use std::ops::RangeBounds;

/// The contestant's output, or the answer file. Where it is not as expected, a method prints why on
/// stderr and exits: with testlib's status for a wrong answer, or for a broken answer file.
pub struct Reader {
    io: Io,
    is_answer: bool,
    /// How many tokens have been asked for.
    count: usize,
}

impl Reader {
    /// Reads the contestant's output from `io`, and talks to the contestant through it.
    pub fn new(io: Io) -> Reader {
        Reader { io, is_answer: false, count: 0 }
    }

    pub(super) fn of_answer(io: Io) -> Reader {
        Reader { is_answer: true, ..Reader::new(io) }
    }

    /// Reads an integer, a float, a word or a one-character word.
    pub fn read<T: Token>(&mut self) -> T {
        self.next(T::NAME, T::from_word)
    }

    /// Reads a value that lies in `range`.
    pub fn range<T: Token + PartialOrd>(&mut self, range: impl RangeBounds<T> + Debug) -> T {
        let within = |word: &str| T::from_word(word).filter(|value| range.contains(value));
        self.next(format_args!("{} in {range:?}", T::NAME), within)
    }

    /// Reads `len` values that lie in `range`.
    pub fn vec<T: Token + PartialOrd>(
        &mut self,
        len: usize,
        range: impl RangeBounds<T> + Debug + Clone,
    ) -> Vec<T> {
        (0..len).map(|_| self.range(range.clone())).collect()
    }

    /// Reads a position from 1 to `len`, and returns it 0-based.
    pub fn index(&mut self, len: usize) -> usize {
        self.range(1..=len) - 1
    }

    /// Reads each of 1 to `len` once, in any order, and returns them 0-based.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let (mut order, mut is_taken) = (Vec::new(), vec![false; len]);
        for _ in 0..len {
            let index = self.index(len);
            if std::mem::replace(&mut is_taken[index], true) {
                self.reject(format!("token {}: {} comes twice", self.count, index + 1));
            }
            order.push(index);
        }
        order
    }

    /// Reads one of `words`.
    pub fn one_of<'w>(&mut self, words: &[&'w str]) -> &'w str {
        let find = |found: &str| words.iter().copied().find(|&word| word == found);
        self.next(format_args!("one of {words:?}"), find)
    }

    /// Reads `YES` or `NO`, in any letter case.
    pub fn yes_no(&mut self) -> bool {
        self.next("YES or NO", |word| match word.to_ascii_uppercase().as_str() {
            "YES" => Some(true),
            "NO" => Some(false),
            _ => None,
        })
    }

    /// Reads the rest of the line, or else the next, as [`Io::line`] does.
    pub fn line(&mut self) -> String {
        let Some(line) = self.io.try_line() else { self.reject("expected a line, but it ended") };
        self.count += line.split_ascii_whitespace().count();
        line
    }

    /// Whether only blanks are left.
    pub fn at_end(&mut self) -> bool {
        self.io.only_blanks_left()
    }

    /// Rejects the text unless only blanks are left.
    pub fn end(&mut self) {
        if !self.at_end() {
            self.next("nothing more", |_| None::<()>);
        }
    }

    /// Rejects the text unless `holds`.
    pub fn require(&mut self, holds: bool, why: impl Display) {
        if !holds {
            self.reject(why);
        }
    }

    /// Ends the program, and lays the blame on this text.
    pub fn reject(&mut self, why: impl Display) -> ! {
        // An interactor may have a last `-1` to send.
        self.flush();
        let (blame, status) = if self.is_answer { ("in the answer file, ", 3) } else { ("", 1) };
        eprintln!("{blame}{why}");
        std::process::exit(status)
    }

    /// Sends the solution a line. It is flushed before the next wait for a reply.
    pub fn println(&mut self, value: impl Display) {
        self.io.println(value);
    }

    /// Makes `write!(solution, …)` and `writeln!(solution, …)` work.
    pub fn write_fmt(&mut self, text: Arguments) {
        self.io.write_fmt(text);
    }

    pub(super) fn flush(&mut self) {
        self.io.flush();
    }

    fn next<T>(&mut self, expected: impl Display, parse: impl FnOnce(&str) -> Option<T>) -> T {
        self.count += 1;
        let count = self.count;
        if self.at_end() {
            self.reject(format!("token {count}: expected {expected}, but it ended"));
        }
        let word = self.io.bytes();
        if let Some(value) = std::str::from_utf8(&word).ok().and_then(parse) {
            return value;
        }
        let found: String = String::from_utf8_lossy(&word).chars().take(40).collect();
        self.reject(format!("token {count}: expected {expected}, found {found:?}"))
    }
}
