//! A Rust panic, and how it is read out of what the runtime writes to stderr.

use std::fmt;

use crate::base::text::clipped;

const BACKTRACE_NOTE: &str = "note: run with `RUST_BACKTRACE";

/// A place in a source file. Lines and characters count from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct CodePlace {
    /// As messages show it. For a place in std, it is the compiler's own path.
    pub file: String,
    pub line: usize,
    pub column: Option<usize>,
}

impl CodePlace {
    /// Reads `file:line:column` or `file:line`, as the runtime prints them.
    pub fn parse(text: &str) -> Option<Self> {
        fn last_number(text: &str) -> Option<(&str, usize)> {
            let (before, digits) = text.rsplit_once(':')?;
            Some((before, digits.parse().ok()?))
        }
        let (before, last) = last_number(text)?;
        Some(match last_number(before) {
            Some((file, line)) => CodePlace { file: file.to_owned(), line, column: Some(last) },
            None => CodePlace { file: before.to_owned(), line: last, column: None },
        })
    }

    pub fn is_in_std(&self) -> bool {
        self.file.contains("/rustc/")
    }
}

impl fmt::Display for CodePlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Panic {
    pub place: CodePlace,
    pub message: String,
}

impl Panic {
    /// Takes the first panic out of `stderr`. Later ones only pass it on from a thread.
    pub fn take_from(stderr: &mut String) -> Option<Self> {
        let lines: Vec<&str> = stderr.lines().collect();
        let (start, place) = lines.iter().enumerate().find_map(|(index, line)| {
            let (_, place) = line.strip_prefix("thread '")?.split_once(" panicked at ")?;
            Some((index, CodePlace::parse(place.strip_suffix(':')?)?))
        })?;
        let after = &lines[start + 1..];
        let is_note = |line: &&str| line.starts_with(BACKTRACE_NOTE);
        let length = after.iter().position(is_note).unwrap_or(1).min(after.len());
        let message: Vec<String> =
            after[..length].iter().take(4).map(|line| clipped(line, 200)).collect();
        let others = lines[..start].iter().chain(&after[length..]).filter(|line| !is_note(line));
        *stderr = others.copied().collect::<Vec<_>>().join("\n");
        Some(Panic { place, message: message.join("\n") })
    }

    /// Whether the runtime has offered a backtrace, as it does on the first panic. A program that
    /// only prints the words of a panic has none to give.
    pub fn is_backtrace_offered(stderr: &str) -> bool {
        stderr.lines().any(|line| line.starts_with(BACKTRACE_NOTE))
    }

    /// Whether it has the message that the compiler gives its overflow checks.
    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to ") && self.message.ends_with(" with overflow")
    }
}

/// A panic in a build that has the checks which sites leave off.
#[derive(Debug, Clone, PartialEq)]
pub struct CheckedPanic {
    pub panic: Panic,
    /// The solution's own line on the way to a panic elsewhere.
    pub caller: Option<CodePlace>,
    /// The build had `debug!` on, whose arguments the site never evaluates.
    pub with_prints: bool,
    /// The bundle has a `debug_assert!`.
    pub with_asserts: bool,
}

impl CheckedPanic {
    /// Whether it is an overflow that happens on the site too, where it wraps.
    pub fn is_overflow(&self) -> bool {
        self.panic.is_overflow() && !self.with_prints
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_reads_back_as_it_is_printed() {
        for (text, file, line, column) in [
            (r"C:\풀이 1\main.rs:3:9", r"C:\풀이 1\main.rs", 3, Some(9)),
            ("a:b.rs:12", "a:b.rs", 12, None),
        ] {
            let place = CodePlace::parse(text).unwrap();
            assert_eq!(place, CodePlace { file: file.to_owned(), line, column });
            assert_eq!(place.to_string(), text);
        }
        assert_eq!(CodePlace::parse("the disco"), None);
    }
}
