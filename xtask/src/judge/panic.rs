//! Reads a Rust panic out of stderr.

use crate::text::clipped;

const BACKTRACE_NOTE: &str = "note: run with `RUST_BACKTRACE";

pub struct Panic {
    /// `file:line:column`.
    pub place: String,
    pub message: String,
}

impl Panic {
    /// Takes the first panic out of `stderr`. Later ones only pass it on from a thread.
    pub fn take_from(stderr: &mut String) -> Option<Self> {
        let lines: Vec<&str> = stderr.lines().collect();
        let (start, place) = lines.iter().enumerate().find_map(|(index, line)| {
            let (_, place) = line.strip_prefix("thread '")?.split_once(" panicked at ")?;
            Some((index, place.strip_suffix(':')?.to_owned()))
        })?;
        let after = &lines[start + 1..];
        let is_note = |line: &&str| line.starts_with(BACKTRACE_NOTE);
        let length = after.iter().position(is_note).unwrap_or(1).min(after.len());
        let message: Vec<String> =
            after[..length].iter().take(4).map(|l| clipped(l, 200)).collect();
        let others = lines[..start].iter().chain(&after[length..]).filter(|line| !is_note(line));
        *stderr = others.copied().collect::<Vec<_>>().join("\n");
        Some(Panic { place, message: message.join("\n") })
    }

    /// Whether the runtime has offered a backtrace, as it does on the first panic. A program that
    /// only prints the words of a panic has none to give.
    pub fn is_backtrace_offered(stderr: &str) -> bool {
        stderr.lines().any(|line| line.starts_with(BACKTRACE_NOTE))
    }

    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to ") && self.message.ends_with(" with overflow")
    }
}
