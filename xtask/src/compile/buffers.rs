//! Finds a bundle's output buffers and the calls that pass them by, and edits it for
//! [`Instrumented::Unbuffered`](super::instrument::Instrumented::Unbuffered).

use std::ops::Range;

use super::instrument::is_redefined;
use crate::base::sort;
use crate::syntax::{Lexed, TokenClass, Tokens};

/// A call that takes no notice of what waits in a buffer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bypass {
    /// Std's `print!` or `println!`.
    Print,
    /// `process::exit`.
    Exit,
}

/// What a bundle's text has that bears on its output.
pub struct OutputOutline {
    /// How many places make a `BufWriter`.
    pub buffers: usize,
    /// It has a struct called `Io`, as `algo`'s.
    pub has_io: bool,
    /// Each with its offset.
    calls: Vec<(Bypass, usize)>,
}

impl OutputOutline {
    /// `None` if it has neither a buffer nor an exit.
    pub fn of(bundle: &str) -> Option<Self> {
        let code = Lexed::new(bundle.to_owned()).ok()?;
        let calls = calls(&code).into_iter().map(|(bypass, bytes)| (bypass, bytes.start)).collect();
        let has_io = (0..code.tokens.len()).any(|at| code.reads(at, &["struct", "Io"]));
        let outline = OutputOutline { buffers: emptied_buffers(&code).len(), has_io, calls };
        (outline.buffers > 0 || outline.first(Bypass::Exit).is_some()).then_some(outline)
    }

    /// The offset of the first such call.
    pub fn first(&self, bypass: Bypass) -> Option<usize> {
        self.offsets(bypass).next()
    }

    /// The offset of such a call that was made by a run of the edited bundle, which wrote `stderr`.
    pub fn reached(&self, bypass: Bypass, stderr: &str) -> Option<usize> {
        self.offsets(bypass).find(|&offset| stderr.contains(&mark(offset)))
    }

    fn offsets(&self, bypass: Bypass) -> impl Iterator<Item = usize> {
        self.calls.iter().filter(move |(kind, _)| *kind == bypass).map(|&(_, offset)| offset)
    }
}

/// Gives each `BufWriter` a capacity of 0, and makes each [`Bypass`] say on stderr when it is first
/// reached. `text` starts with the bytes of `code`.
pub fn remove(code: &Lexed, text: &mut String) {
    let mut edits = emptied_buffers(code);
    for (_, Range { start, end }) in calls(code) {
        let once = "static LADLE_ONCE: ::std::sync::Once = ::std::sync::Once::new()";
        let say = format!("LADLE_ONCE.call_once(|| ::std::eprintln!({:?}))", mark(start));
        edits.push((start..start, format!("{{ {once}; {say}; ")));
        edits.push((end..end, " }".to_owned()));
    }
    sort::by_key(&mut edits, |(bytes, _)| bytes.start);
    for (bytes, with) in edits.into_iter().rev() {
        text.replace_range(bytes, &with);
    }
}

fn mark(offset: usize) -> String {
    format!("[ladle reached {offset}]")
}

/// For each buffer, the bytes to replace and their replacement.
fn emptied_buffers(code: &Lexed) -> Vec<(Range<usize>, String)> {
    let emptied = |index: usize| {
        let (method, open) = (index + 2, index + 3);
        let with = match (code.at(method), code.is(open, TokenClass::Open)) {
            ("new", true) => "with_capacity(0, ",
            ("with_capacity", true) => "with_capacity(0 * ",
            _ => return None,
        };
        Some((code.bytes(method).start..code.bytes(open).end, with.to_owned()))
    };
    let paths = (0..code.tokens.len()).filter(|&at| code.reads(at, &["BufWriter", "::"]));
    paths.filter_map(emptied).collect()
}

/// The bytes of each call, from the start of its path.
fn calls(code: &Lexed) -> Vec<(Bypass, Range<usize>)> {
    let prints =
        Vec::from_iter(["print", "println"].into_iter().filter(|name| !is_redefined(code, name)));
    let has_own_exit = (0..code.tokens.len()).any(|at| code.reads(at, &["fn", "exit"]));
    let is_exit = |at: usize| {
        let is_bare = !has_own_exit && !matches!(code.before(at), "." | "::");
        code.reads(at, &["exit", "("])
            && (is_bare || code.reads(at.wrapping_sub(2), &["process", "::"]))
    };
    let call = |at: usize| {
        let (bypass, open) = match prints.contains(&code.at(at)) {
            true => (Bypass::Print, code.call_at(at)?),
            false => (Bypass::Exit, is_exit(at).then_some(at + 1)?),
        };
        let mut start = at;
        while code.before(start) == "::" {
            start -= if code.starts_path(start - 1) { 1 } else { 2 };
        }
        Some((bypass, code.bytes(start).start..code.bytes(code.partner(open)).end))
    };
    (0..code.tokens.len()).filter_map(call).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lexed(code: &str) -> Lexed {
        Lexed::new(code.to_owned()).ok().unwrap()
    }

    #[test]
    fn each_buffer_is_emptied() {
        let mut text = "io::BufWriter::new(BufWriter::with_capacity(1 << 9, w))".to_owned();
        remove(&lexed(&text), &mut text);
        assert_eq!(
            text,
            "io::BufWriter::with_capacity(0, BufWriter::with_capacity(0 * 1 << 9, w))"
        );
    }

    #[test]
    fn only_the_calls_of_std_are_found() {
        let found = |code: &'static str| {
            Vec::from_iter(calls(&lexed(code)).into_iter().map(|(_, bytes)| &code[bytes]))
        };
        assert_eq!(
            found(
                "fn f() { io.println(1); std::print!(); a.exit(); exit(0); return ::std::process::exit(1) }"
            ),
            ["std::print!()", "exit(0)", "::std::process::exit(1)"]
        );
        assert_eq!(
            found(
                "macro_rules! println { () => {} } fn exit() { println!(); exit(); process::exit(0) }"
            ),
            ["process::exit(0)"]
        );
    }

    #[test]
    fn io_is_told_from_a_longer_name_and_from_a_comment() {
        let has_io =
            |code| OutputOutline::of(&format!("fn f() {{ exit(0) }} {code}")).unwrap().has_io;
        assert!(has_io("pub struct Io{}"));
        assert!(!has_io("struct IoBuffer; // struct Io"));
    }
}
