//! Edits to a bundle's text for the builds that look for a bug. No verdict of `AC` comes of them.
//!
//! Turning on debug assertions would also turn on all `#[cfg(debug_assertions)]` code, such as the
//! reading of a local file. So assertions and prints are turned on one by one, in the text. Each
//! function edits `text`, which starts with the bytes of `code`.

use std::ops::Range;

use crate::syntax::{Lexed, Tokens};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Instrumented {
    /// Optimised, with overflow checks, `debug_assert!` and line tables.
    Checked,
    /// Unoptimised, with the same checks. It compiles in a third of the time. A backtrace needs the
    /// line tables.
    Debug { prints: bool, line_tables: bool },
    /// Unoptimised, and each `BufWriter` passes on at once what it is given. See
    /// [`super::buffers`].
    Unbuffered,
}

const STDERR_MACROS: [&str; 3] = ["eprint", "eprintln", "dbg"];
/// Code with one of these words may do more than talk on stderr.
const ACTING: [&str; 11] = [
    "File",
    "fs",
    "include_str",
    "include_bytes",
    "stdin",
    "stdout",
    "print",
    "println",
    "return",
    "exit",
    "env",
];

/// Makes each `debug_assert!` an `assert!`. No column moves.
pub fn enable_debug_asserts(code: &Lexed, text: &mut String) {
    for index in 0..code.tokens.len() {
        if let name @ ("debug_assert" | "debug_assert_eq" | "debug_assert_ne") = code.at(index)
            && code.call_at(index).is_some()
            && !is_redefined(code, name)
        {
            overwrite(code, index, name.trim_start_matches("debug_"), text);
        }
    }
}

/// Makes `debug_assertions` true where it only guards printing on stderr. No column moves.
pub fn enable_debug_prints(code: &Lexed, text: &mut String) {
    for index in print_guards(code) {
        overwrite(code, index, "all()", text);
    }
}

pub fn has_debug_prints(bundle: &str) -> bool {
    bundle.contains("debug_assertions")
        && Lexed::new(bundle.to_owned()).is_ok_and(|code| !print_guards(&code).is_empty())
}

pub(super) fn is_redefined(code: &Lexed, name: &str) -> bool {
    (0..code.tokens.len()).any(|at| code.reads(at, &["macro_rules", "!", name]))
}

fn overwrite(code: &Lexed, index: usize, with: &str, text: &mut String) {
    text.replace_range(code.bytes(index), &format!("{with:0$}", code.at(index).len()));
}

/// Each `debug_assertions` in or on a macro that only prints, or before prints alone:
///
/// ```text
/// #[cfg(not(debug_assertions))] macro_rules! log { ($($all:tt)*) => {} }
/// if cfg!(debug_assertions) { eprintln!("{n}"); }
/// #[cfg(debug_assertions)] for row in &grid { eprintln!("{row:?}"); }
/// ```
fn print_guards(code: &Lexed) -> Vec<usize> {
    let definitions = macro_definitions(code);
    let mentions = |name: &str, words: &[&str]| {
        let mut own = definitions.iter().filter(|(defined, _)| *defined == name);
        own.any(|(_, tokens)| tokens.clone().any(|at| words.contains(&code.at(at))))
    };
    let only_prints = |name: &str| {
        (mentions(name, &STDERR_MACROS) || mentions(name, &["stderr"])) && !mentions(name, &ACTING)
    };
    let is_print = |name: &str| STDERR_MACROS.contains(&name) || only_prints(name);
    let guards_prints = |&index: &usize| {
        if let Some((name, _)) = definitions.iter().find(|(_, tokens)| tokens.contains(&index)) {
            return only_prints(name);
        }
        let before = index.wrapping_sub(4);
        if code.reads(before, &["if", "cfg", "!", "(", "debug_assertions", ")", "{"]) {
            end_of_prints(code, index + 2, &is_print).is_some_and(|end| code.at(end) != "else")
        } else {
            code.reads(before, &["#", "[", "cfg", "(", "debug_assertions", ")", "]"])
                && end_of_prints(code, index + 3, &is_print).is_some()
        }
    };
    (0..code.tokens.len())
        .filter(|&at| code.at(at) == "debug_assertions")
        .filter(guards_prints)
        .collect()
}

/// The name of each `macro_rules!`, and its tokens from its attributes on.
fn macro_definitions(code: &Lexed) -> Vec<(&'static str, Range<usize>)> {
    let starts = (0..code.tokens.len()).filter(|&at| code.reads(at, &["macro_rules", "!"]));
    let definition = |keyword: usize| {
        let mut start = keyword;
        while code.before(start) == "]" && code.before(code.partner(start - 1)) == "#" {
            start = code.partner(start - 1) - 1;
        }
        (code.at(keyword + 2), start..code.after(keyword + 3))
    };
    starts.map(definition).collect()
}

/// The end of the statement at `start`, if it is a print, or a block or a loop of nothing else.
fn end_of_prints(code: &Lexed, mut start: usize, is_print: &dyn Fn(&str) -> bool) -> Option<usize> {
    if code.at(start) == "for" {
        let mut head = std::iter::successors(Some(start), |&at| Some(code.after(at)));
        start = head.find(|&at| matches!(code.at(at), "{" | ""))?;
    }
    let end = if code.at(start) == "{" {
        let mut next = start + 1;
        while next < code.partner(start) {
            next = end_of_prints(code, next, is_print)?;
        }
        code.after(start)
    } else {
        while code.at(start + 1) == "::" {
            start += 2;
        }
        code.after(code.call_at(start).filter(|_| is_print(code.at(start)))?)
    };
    Some(end + usize::from(code.at(end) == ";"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(edit: fn(&Lexed, &mut String), code: &str) -> String {
        let mut text = code.to_owned();
        edit(&Lexed::new(text.clone()).ok().unwrap(), &mut text);
        text
    }

    #[test]
    fn only_prints_are_turned_on() {
        // `ON` is to be turned on, and `OFF` is not.
        for code in [
            r#"macro_rules! debug { ($x:expr) => { if cfg!(ON) { let s = $x; eprintln!("{s}"); } } }"#,
            "#[cfg(ON)] #[macro_export] macro_rules! log { () => { dbg!() } }
             #[cfg(not(ON))] macro_rules! log { () => {} }
             fn f() { #[cfg(ON)] crate::log!(); }",
            "fn f() { if cfg!(ON) { eprint!(); dbg!(1) } #[cfg(ON)] for x in [1] { eprintln!(); } }",
            r#"fn f() { let n = if cfg!(OFF) { dbg!(1) } else { 2 }; #[cfg(OFF)] println!(); }"#,
            "fn f() { if cfg!(OFF) { eprintln!(); n = 1; } if cfg!(OFF) && a { eprintln!(); } }",
            r#"macro_rules! open { () => { if cfg!(OFF) { eprintln!(); File::open("a") } } }"#,
            "#[cfg(OFF)] const N: usize = 1; #[cfg(not(OFF))] const N: usize = 9; #[cfg(OFF)] for",
        ] {
            let with = |on| code.replace("ON", on).replace("OFF", "debug_assertions");
            assert_eq!(
                edited(enable_debug_prints, &with("debug_assertions")),
                with("all()           ")
            );
        }
    }
}
